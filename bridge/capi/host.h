// What the library needs of the program that loads it, and that Go cannot say.

#ifndef AMBLE_HOST_H
#define AMBLE_HOST_H

#include "amble.h"

#ifdef _WIN32
#define AMBLE_EXPORT __declspec(dllexport)
#else
#define AMBLE_EXPORT
#endif

enum { ERROR_ROOM = 1024 };

/** Returns this thread's own, for amble_last_error. */
char *amble_error_room(void);

#ifdef __linux__
#include <signal.h>

typedef struct held_signals {
  bool any;
  sigset_t before;
} held_signals;

void amble_hold_signals(held_signals *held);
void amble_release_signals(const held_signals *held);

/** The body of each public function, which makes a call into Go. */
#define CROSS(call)             \
  held_signals held;            \
  amble_hold_signals(&held);    \
  amble_status status = call;   \
  amble_release_signals(&held); \
  return status
#else
#define CROSS(call) return call
#endif

#endif
