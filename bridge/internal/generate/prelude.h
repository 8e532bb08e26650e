/**
 * amble, a deterministic character controller: the C library. It is C99, and C++ too.
 *
 * Engines. Everything lives in an engine. Make any number, and call any of them from any thread. Calls on one engine
 * take turns, so give each thread that steps a world an engine of its own.
 *
 * Handles. An object is a handle, which is good until amble_dispose and in its own engine alone. One that is null,
 * disposed, foreign or of the wrong kind is an error, and never comes to stand for another object.
 *
 * Errors. Each call returns a status, and amble_last_error then names the cause. Results are written only on success.
 * No pointer is kept past a call, and none may be null unless that is said.
 *
 * Buffers. A list or text is written into the caller's buffer of some capacity, and *count is set to its length. Text
 * takes one more for its terminator. If it does not fit, the status is AMBLE_SHORT_BUFFER, *count is set all the same,
 * and nothing has changed, so call again with more room. A buffer or a list of no length may be null.
 *
 * Text is UTF-8.
 *
 * Settings are JSON, with the keys of a scenario file: {"walk_speed": 5}. A key that is left out keeps its value, and
 * null for the text leaves out all. Write 1e999 for infinity.
 *
 * Units are metres, seconds and degrees. The axes are right-handed with +Y up; a yaw of 0 faces -Z, and 90 faces +X.
 *
 * The library has Go's runtime in it, which cannot be unloaded: never call dlclose or FreeLibrary on it.
 */

#ifndef AMBLE_H
#define AMBLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Changes with any call's signature. */
#define AMBLE_DIGEST {{digest}}u

typedef int32_t amble_status;
enum {
  AMBLE_OK = 0,
  /** An argument is not acceptable, or the call cannot be made now. */
  AMBLE_REFUSED = 1,
  /** An engine or an object is null, disposed, of another engine or of the wrong kind. */
  AMBLE_BAD_HANDLE = 2,
  AMBLE_SHORT_BUFFER = 3,
  /** A bug in amble, or in an ability of your own. The engine lives on. */
  AMBLE_PANIC = 4
};

typedef uint64_t amble_engine;
typedef uint64_t amble_handle;

/** A name within a result, such as a surface's. It is never null, and good for as long as the process lives. */
typedef const char *amble_name;

typedef struct amble_vec2 {
  double x, y;
} amble_vec2;

typedef struct amble_vec3 {
  double x, y, z;
} amble_vec3;

typedef struct amble_quat {
  double x, y, z, w;
} amble_quat;

typedef struct amble_pose {
  amble_vec3 position;
  amble_quat rotation;
} amble_pose;

/** A set of buttons. The game's own are AMBLE_BUTTON_GAME << 0 to 23, which settings name "game0" to "game23". */
typedef uint32_t amble_buttons;
enum { AMBLE_BUTTON_JUMP = 1, AMBLE_BUTTON_CROUCH = 2, AMBLE_BUTTON_RUN = 4 };
#define AMBLE_BUTTON_GAME 256u

/** Makes an engine. Pass AMBLE_DIGEST, and a library that does not match this header is refused. */
amble_status amble_engine_new(uint32_t digest, amble_engine *result);

/** Frees an engine and all its objects. */
amble_status amble_engine_dispose(amble_engine engine);

/** Gives another engine a handle to a level, with no copy. */
amble_status amble_level_share(amble_engine engine, amble_handle level, amble_engine other, amble_handle *result);

/** Says why the last call that failed on this thread did. The text is good until the next failure there. */
const char *amble_last_error(void);
