// Makes every call of the header with bad handles, null pointers and short buffers.

#include "support.h"

enum { ROOM = 1 << 16, CANARY = 0x5a };

/** The arguments of one try. Whatever it does not name is zero. */
typedef struct probe {
  amble_engine engine;
  amble_handle handles[4];
  uint32_t id;
  int null_at; // which of the call's pointers is null
  size_t capacity, count, item_size;
  double zeros[256], result[256];
  uint8_t *buffer;
} probe;

typedef struct call {
  const char *name;
  amble_status (*make)(probe *);
  int handles, pointers;
  bool makes; // an object
} call;

// From `go run ./bridge/internal/generate -probes`.
#include "probes.h"

typedef struct furniture {
  amble_engine engine;
  amble_handle objects[128];
  size_t count;
} furniture;

#define ADD(make, ...) (MUST(make(__VA_ARGS__, &f.objects[f.count])), f.objects[f.count++])

// Keeps what a call makes from the first object that it takes, so that a new kind of object is tried unasked.
static void add_result(furniture *f, const call *c) {
  for (size_t i = 0; c->makes && i < f->count; i++) {
    probe p = {f->engine, {f->objects[i]}, .id = 1, .null_at = -1};
    if (c->make(&p) == AMBLE_OK) {
      EXPECT(f->count < LENGTH(f->objects));
      memcpy(&f->objects[f->count++], p.result, sizeof(amble_handle));
      return;
    }
  }
}

// Objects of each kind, the first of them in a state in which they have something to list.
static furniture furnish(void) {
  furniture f = {.engine = new_engine()};
  amble_engine e = f.engine;
  amble_handle level = f.objects[f.count++] = new_floor(e, 2);
  amble_handle world = ADD(amble_world_new, e, level, NULL), journal = ADD(amble_journal_new, e, world);
  uint32_t id, count;
  MUST(amble_character_spawn(e, world, VEC(0, 0, 0), 0, NULL, &id));
  amble_handle loop = ADD(amble_loop_new, e, world, id), client = ADD(amble_client_new, e, NULL, 0, 0, 0);
  amble_handle early = ADD(amble_snapshot_new, e), late = ADD(amble_snapshot_new, e);
  MUST(amble_world_save(e, world, early));
  MUST(amble_character_teleport(e, world, id, VEC(1, 0, 0)));
  MUST(amble_world_add_platform(e, world, level, "{\"pose\": {\"position\": [0, 9, 0]}}", &id));
  MUST(amble_loop_step(e, loop));
  MUST(amble_world_save(e, world, late));
  MUST(amble_journal_take(e, journal));
  MUST(amble_client_flush(e, client, &count));
  amble_landing landing;
  amble_handle teleporter = ADD(amble_teleporter_new, e, loop, NULL);
  MUST(amble_teleporter_update(e, teleporter, AMBLE_INTERACTOR_STATE_HOVER, (amble_vec2){0, 0}, AMBLE_REFUSAL_ACCEPTED, &landing));
  ADD(amble_blend_space_new, e, "{\"type\": \"1d\", \"points\": [[0, 0], [1, 0]]}");
  for (const call *c = calls; c < calls + LENGTH(calls); c++) add_result(&f, c);
  return f;
}

static const call *trying;

#define HOLDS(condition) ((condition) ? (void)0 : fail(trying->name, __LINE__, #condition))

static amble_status attempt(probe p) {
  amble_status status = trying->make(&p);
  HOLDS(status != AMBLE_PANIC && (status == AMBLE_OK || amble_last_error()[0] != 0));
  return status;
}

// Reports whether the call had anything to put in a buffer.
static bool try_short_buffers(probe p) {
  p.capacity = ROOM / 256;
  amble_status status = trying->make(&p);
  HOLDS(status != AMBLE_PANIC);
  if (p.item_size == 0 || p.count == 0 || (status != AMBLE_OK && status != AMBLE_SHORT_BUFFER)) return false;
  size_t needed = p.count;
  HOLDS((needed + 1) * p.item_size < ROOM);
  for (int i = 0; i < 2; i++) {
    memset(p.buffer, CANARY, ROOM);
    p.capacity = i == 0 ? 0 : needed - 1;
    p.count = 0;
    HOLDS(trying->make(&p) == AMBLE_SHORT_BUFFER && p.count == needed);
    for (size_t at = 0; at < ROOM; at++) HOLDS(p.buffer[at] == CANARY);
  }
  p.capacity = needed + 1;
  HOLDS(trying->make(&p) == AMBLE_OK && p.count == needed && p.buffer[p.capacity * p.item_size] == CANARY);
  return true;
}

// Reports whether the call was tried with too short a buffer.
static bool try_call(const furniture *other, amble_engine gone) {
  static double room[ROOM / sizeof(double)];
  furniture f = furnish();
  bool was_short = false;
  amble_handle stale = new_floor(f.engine, 2);
  MUST(amble_dispose(f.engine, stale));
  new_floor(f.engine, 2); // takes its slot

  size_t firsts = trying->handles > 0 ? f.count : 1, seconds = trying->handles > 1 ? f.count : 1;
  for (size_t i = 0; i < firsts * seconds; i++) {
    amble_handle first = f.objects[i / seconds], second = f.objects[i % seconds];
    probe good = {f.engine, {first, second, second, second}, .id = 1, .null_at = -1, .capacity = 1, .buffer = (uint8_t *)room};

    amble_engine engines[] = {0, gone, first, UINT64_MAX, other->engine};
    for (size_t j = 0; j < LENGTH(engines) - (trying->handles == 0); j++) {
      probe p = good;
      p.engine = engines[j];
      HOLDS(attempt(p) == AMBLE_BAD_HANDLE);
    }
    for (int at = 0; at < trying->handles; at++) {
      amble_handle handles[] = {0, stale, other->objects[at == 0 ? i / seconds : i % seconds], f.engine, UINT64_MAX};
      for (size_t j = 0; j < LENGTH(handles); j++) {
        probe p = good;
        p.handles[at] = handles[j];
        amble_status status = attempt(p);
        HOLDS(status == AMBLE_BAD_HANDLE || (at > 0 && status == AMBLE_REFUSED)); // as the first may be refused
      }
    }
    for (int at = 0; at < trying->pointers; at++) {
      probe p = good;
      p.null_at = at;
      HOLDS(attempt(p) != AMBLE_OK);
    }
    was_short |= try_short_buffers(good);
  }
  MUST(amble_engine_dispose(f.engine));
  return was_short;
}

void misuse(void) {
  furniture other = furnish();
  amble_engine gone = new_engine();
  amble_handle shared;
  MUST(amble_engine_dispose(gone));
  EXPECT(amble_engine_dispose(gone) == AMBLE_BAD_HANDLE && amble_engine_dispose(0) == AMBLE_BAD_HANDLE);
  EXPECT(amble_engine_new(AMBLE_DIGEST, NULL) == AMBLE_REFUSED);
  EXPECT(amble_level_share(other.engine, other.objects[0], gone, &shared) == AMBLE_BAD_HANDLE);
  EXPECT(amble_level_share(other.engine, 0, other.engine, &shared) == AMBLE_BAD_HANDLE);
  EXPECT(amble_level_share(other.engine, other.objects[0], other.engine, NULL) == AMBLE_REFUSED);

  int short_buffers = 0;
  for (trying = calls; trying < calls + LENGTH(calls); trying++) short_buffers += try_call(&other, gone);
  printf("%zu calls, %d with short buffers\n", LENGTH(calls), short_buffers);
  EXPECT(short_buffers >= 18);
}
