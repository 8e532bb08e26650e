// The jobs that Go feeds through standard input.

#include "support.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

static amble_handle read_world(amble_engine engine) {
  part file;
  amble_handle level, world;
  EXPECT(read_part(&file));
  MUST(amble_level_decode(engine, file.data, file.size, &level));
  MUST(amble_world_new(engine, level, NULL, &world));
  return world;
}

void golden(void) {
  amble_engine engine = new_engine();
  amble_handle world = read_world(engine), start;
  part next;
  EXPECT(read_part(&next));
  MUST(amble_snapshot_decode(engine, next.data, next.size, &start));
  MUST(amble_world_restore(engine, world, start));
  for (uint8_t threads = 0; read_part(&next); threads++) {
    uint64_t hash;
    MUST(amble_world_set_threads(engine, world, 1 + threads % 3));
    MUST(amble_world_play(engine, world, next.data, next.size));
    MUST(amble_world_hash(engine, world, &hash));
    printf("%016" PRIx64 "\n", hash);
  }
}

// An empty part ends each frame's packets, both ways.
void lockstep(void) {
  amble_engine engine = new_engine();
  amble_handle client;
  MUST(amble_client_new(engine, (const uint8_t *)"sesame", 6, 0, 0, &client));
  part packet;
  for (int frame = 0; read_part(&packet);) {
    uint32_t count;
    if (packet.size > 0) {
      MUST(amble_client_receive(engine, client, packet.data, packet.size, &count));
      continue;
    }
    amble_sample sample = {.move = {sin(frame / 50.0), 0.8}, .turn = {2 * cos(frame / 170.0), 0}};
    sample.held = (frame % 97 < 20 ? AMBLE_BUTTON_JUMP : 0) | (frame % 600 < 300 ? AMBLE_BUTTON_RUN : 0);
    sample.pressed = frame++ % 211 == 0 ? AMBLE_BUTTON_GAME : 0;
    MUST(amble_client_sample(engine, client, &sample));
    MUST(amble_client_advance(engine, client, 1 / 60.0));
    MUST(amble_client_flush(engine, client, &count));
    for (uint32_t i = 0; i < count; i++) {
      uint8_t data[1200];
      size_t size;
      MUST(amble_client_packet(engine, client, i, data, sizeof data, &size));
      write_part(data, (uint32_t)size);
    }
    write_part("", 0);
    fflush(stdout);
  }
  amble_client_stats stats;
  MUST(amble_client_measure(engine, client, &stats));
  printf("%" PRIu32 " corrections\n", stats.corrections);
}

static double yaw_of(uint32_t character, uint32_t leg) {
  uint32_t x = character * 0x9e3779b1 + leg * 0x85ebca6b;
  x = (x ^ x >> 16) * 0x7feb352d;
  x = (x ^ x >> 15) * 0x846ca68b;
  return 360.0 * (uint16_t)(x ^ x >> 16) / 65536 + 90;
}

// The workload of crowd_test.go.
void crowd(bool batched) {
  enum { TICKS = 1200, MOST = 4096 };
  static uint32_t ids[MOST];
  static amble_input inputs[MOST];
  static amble_placement homes[MOST], places[MOST];
  static amble_world_event events[4 * MOST];
  amble_engine engine = new_engine();
  amble_handle world = read_world(engine), start;
  part saved;
  size_t size, count;
  EXPECT(read_part(&saved));
  MUST(amble_snapshot_decode(engine, saved.data, saved.size, &start));
  MUST(amble_world_restore(engine, world, start));
  MUST(amble_world_characters(engine, world, ids, MOST, &size));
  MUST(amble_world_placements(engine, world, homes, MOST, &size));

  uint64_t grounded = 0, hash;
  clock_t began = clock();
  for (uint32_t tick = 0; tick < TICKS; tick++) {
    for (uint32_t i = 0; i < size; i++) {
      if (tick % 90 == 0) inputs[i] = (amble_input){.move = {0, 1}, .has_yaw = true, .yaw = yaw_of(i, tick / 90)};
      inputs[i].pressed = (tick + 7 * i) % 240 == 0 ? AMBLE_BUTTON_JUMP : 0;
      if (!batched) MUST(amble_character_set_input(engine, world, ids[i], &inputs[i]));
    }
    if (batched) MUST(amble_world_set_inputs(engine, world, ids, size, inputs, size));
    MUST(amble_world_step(engine, world));
    MUST(amble_world_placements(engine, world, places, MOST, &count));
    for (size_t i = 0; i < count; i++) grounded += places[i].grounded;
    MUST(amble_world_events(engine, world, events, LENGTH(events), &count));
    for (size_t i = 0; i < count; i++) {
      if (events[i].kind != AMBLE_EVENT_KIND_OUT_OF_BOUNDS) continue;
      MUST(amble_character_teleport(engine, world, events[i].character, homes[events[i].character - ids[0]].position));
    }
  }
  double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
  MUST(amble_world_hash(engine, world, &hash));
  printf("%f %" PRIu64 " %" PRIu64 "\n", seconds, hash, grounded);
}
