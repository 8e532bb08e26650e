// What is particular to C. What each call does is tested through the npm package.

#include "support.h"

#include <amble_unreal.h>
#include <math.h>
#include <pthread.h>

#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(amble_last_error(), words))

static bool near(amble_vec3 a, amble_vec3 b) { return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z) < 1e-3; }

typedef struct game {
  amble_engine engine;
  amble_handle level, world;
  uint32_t hero;
  uint64_t hash;
} game;

static game new_game(amble_engine engine, amble_handle level, double height, const char *settings) {
  game g = {engine, level, 0, 0, 0};
  MUST(amble_world_new(engine, level, NULL, &g.world));
  MUST(amble_character_spawn(engine, g.world, VEC(0, height, 0), 0, settings, &g.hero));
  return g;
}

static amble_character_state drive(game *g, int ticks, amble_input input) {
  for (int i = 0; i < ticks; i++) {
    MUST(amble_character_set_input(g->engine, g->world, g->hero, &input));
    MUST(amble_world_step(g->engine, g->world));
  }
  amble_character_state state;
  MUST(amble_character_read(g->engine, g->world, g->hero, &state));
  return state;
}

static void settings_and_arguments(amble_engine e, amble_handle level) {
  game g = new_game(e, level, 0, "{\"walk_speed\": 3, \"acceleration\": 1e999}");
  amble_character_state state = drive(&g, 60, (amble_input){.move = {0, 1}, .has_yaw = true, .yaw = 90});
  EXPECT(near(state.position, VEC(3, state.position.y, 0)) && state.grounded && !strcmp(state.ground.surface, "grass"));
  EXPECT(!drive(&g, 1, (amble_input){.events = "[{\"action\": \"jump\"}]"}).grounded);

  char text[8192];
  size_t length;
  MUST(amble_character_settings(e, g.world, g.hero, text, sizeof text, &length));
  EXPECT(length == strlen(text) && strstr(text, "\"acceleration\":1e999"));
  MUST(amble_character_configure(e, g.world, g.hero, text));

  FAILS(amble_character_configure(e, g.world, g.hero, "{\"walk_sped\": 3}"), AMBLE_REFUSED, "did you mean walk_speed?");
  FAILS(amble_character_configure(e, g.world, g.hero, "walk_speed = 3"), AMBLE_REFUSED, "settings: is not JSON");
  FAILS(amble_character_teleport(e, g.world, g.hero, VEC(0, NAN, 0)), AMBLE_REFUSED, "position: is not finite");
  FAILS(amble_character_teleport(e, g.world, 99, VEC(0, 0, 0)), AMBLE_REFUSED, "99");
  FAILS(amble_world_step(e, level), AMBLE_BAD_HANDLE, "world: is the wrong kind of object");
  FAILS(amble_world_play(e, g.world, (const uint8_t *)text, (size_t)-1), AMBLE_REFUSED, "journal_count");
  FAILS(amble_engine_new(AMBLE_DIGEST + 1, &e), AMBLE_REFUSED, "same version");
  memset(text, 'x', sizeof text - 1);
  text[sizeof text - 1] = 0;
  FAILS(amble_character_set_preset(e, g.world, g.hero, text, true), AMBLE_REFUSED, "xxx");
}

static void abilities_of_its_own(amble_engine e, amble_handle level) {
  game g = new_game(e, level, 10, "{\"ability\": [{\"type\": \"glide\", \"fall_speed\": 0.5}]}");
  EXPECT(near(drive(&g, 60, (amble_input){.held = AMBLE_BUTTON_JUMP}).velocity, VEC(0, -0.5, 0)));

  amble_handle saved;
  MUST(amble_snapshot_new(e, &saved));
  MUST(amble_world_save(e, g.world, saved));
  MUST(amble_character_configure(e, g.world, g.hero, "{\"ability\": [{\"type\": \"faulty\", \"fault\": \"nil\"}]}"));
  FAILS(amble_world_step(e, g.world), AMBLE_PANIC, "nil pointer");
  MUST(amble_world_restore(e, g.world, saved));
  MUST(amble_world_step(e, g.world));

  // On one of Go's own threads too.
  uint32_t id;
  for (int i = 0; i < 999; i++) {
    const char *settings = i % 100 == 99 ? "{\"ability\": [{\"type\": \"faulty\", \"fault\": \"index\"}]}" : NULL;
    MUST(amble_character_spawn(e, g.world, VEC(0, 0, 0), 0, settings, &id));
  }
  MUST(amble_world_set_threads(e, g.world, 4));
  FAILS(amble_world_step(e, g.world), AMBLE_PANIC, "out of range");
}

static void *play_alone(void *argument) {
  game *g = argument;
  *g = new_game(g->engine, g->level, 1, NULL);
  for (int i = 0; i < 300; i++) {
    char missing[32];
    snprintf(missing, sizeof missing, "%p", argument);
    drive(g, 3, (amble_input){.move = {0.5, 1}, .has_yaw = true, .yaw = 7 * i, .pressed = AMBLE_BUTTON_JUMP});
    FAILS(amble_character_set_preset(g->engine, g->world, g->hero, missing, true), AMBLE_REFUSED, missing);
  }
  MUST(amble_world_hash(g->engine, g->world, &g->hash));
  return NULL;
}

// Half of the threads share one engine, and the others have their own.
static void threads(amble_engine e, amble_handle level) {
  pthread_t running[8];
  game games[LENGTH(running)];
  for (size_t i = 0; i < LENGTH(running); i++) {
    games[i].engine = i % 2 ? e : new_engine();
    MUST(amble_level_share(e, level, games[i].engine, &games[i].level));
    EXPECT(pthread_create(&running[i], NULL, play_alone, &games[i]) == 0);
  }
  for (size_t i = 0; i < LENGTH(running); i++) {
    EXPECT(pthread_join(running[i], NULL) == 0 && games[i].hash == games[0].hash);
  }
}

static amble_vec3 cross(amble_vec3 a, amble_vec3 b) {
  return VEC(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static amble_vec3 rotate(amble_quat q, amble_vec3 v) {
  amble_vec3 axis = {q.x, q.y, q.z}, once = cross(axis, v), twice = cross(axis, once);
  return VEC(v.x + 2 * (q.w * once.x + twice.x), v.y + 2 * (q.w * once.y + twice.y), v.z + 2 * (q.w * once.z + twice.z));
}

static void unreal_axes(amble_engine e, amble_handle level) {
  EXPECT(near(amble_vec3_to_unreal(VEC(1, 2, -3)), VEC(300, 100, 200)));

  // In Unreal a yaw of 90 faces +Y, and a pitch of 30 a half up.
  game g = new_game(e, level, 0, NULL);
  amble_handle loop;
  amble_pose eyes;
  MUST(amble_loop_new(e, g.world, g.hero, &loop));
  MUST(amble_player_set_look(e, loop, 90, 30));
  MUST(amble_player_eyes(e, loop, &eyes));
  EXPECT(near(rotate(amble_pose_to_unreal(eyes).rotation, VEC(1, 0, 0)), VEC(0, sqrt(0.75), 0.5)));

  amble_pose any = {{1, 2, 3}, {0.1, 0.5, -0.7, 0.5}}, there = amble_pose_to_unreal(any), back = amble_pose_from_unreal(there);
  EXPECT(near(rotate(there.rotation, there.position), amble_vec3_to_unreal(rotate(any.rotation, any.position))));
  EXPECT(near(back.position, any.position) && !memcmp(&back.rotation, &any.rotation, sizeof any.rotation));
}

static void finding_a_way(amble_engine e, amble_handle level) {
  game g = new_game(e, level, 0, NULL);
  amble_handle mesh, agent;
  const char *settings = "{\"bounds\": [[-9, -9, -9], [9, 9, 9]], \"costs\": [{\"surface\": \"grass\", \"cost\": 2}]}";
  MUST(amble_nav_mesh_build(e, g.world, g.hero, settings, &mesh));
  MUST(amble_agent_new(e, mesh, g.hero, &agent));
  MUST(amble_agent_go_to(e, agent, VEC(6, 0, -3), 0, false));
  amble_agent_status status;
  do {
    MUST(amble_agent_steer(e, agent, &status));
    MUST(amble_world_step(e, g.world));
  } while (status == AMBLE_AGENT_STATUS_MOVING);
  EXPECT(status == AMBLE_AGENT_STATUS_ARRIVED && fabs(drive(&g, 0, (amble_input){.held = 0}).position.x - 6) < 0.1);
}

void behaviour(void) {
  amble_engine engine = new_engine();
  amble_handle level = new_floor(engine, 50);
  settings_and_arguments(engine, level);
  abilities_of_its_own(engine, level);
  threads(engine, level);
  unreal_axes(engine, level);
  finding_a_way(engine, level);
}
