//go:build cgo

// As Go's runtime loads, it moves all of the program's signal handlers onto the small alternate stack, since a
// goroutine's stack has no room for one. Those of .NET do not fit there: a collection or a division by zero then
// crashes the program, on any thread. And a collector that stops threads by a signal scans the wrong stack.
//
// So the handlers that such runtimes need are put back as they were. A fault of these kinds never happens in Go's
// code, and a collector's signal is held for the length of each call. A program with no such handler pays nothing.

#include "host.h"

#include <pthread.h>

static struct sigaction original[NSIG];
static sigset_t collectors;
static bool any_collector;

static bool is_fault(int signal) {
  return signal == SIGFPE || signal == SIGILL || signal == SIGTRAP || signal == SIGBUS;
}

// .NET and Mono use real-time signals, and Boehm's collector, which Unity has, the other two.
static bool stops_threads(int signal) { return signal >= SIGRTMIN || signal == SIGPWR || signal == SIGXCPU; }

static bool has_handler(int signal) {
  return original[signal].sa_handler != SIG_DFL && original[signal].sa_handler != SIG_IGN;
}

// One with a priority runs before Go's.
__attribute__((constructor(101))) static void note_handlers(void) {
  for (int signal = 1; signal < NSIG; signal++) {
    if (is_fault(signal) || stops_threads(signal) || signal == SIGSEGV) sigaction(signal, NULL, &original[signal]);
  }
}

// Go keeps SIGSEGV, and passes on what is not its own, but with every signal blocked. A handler that throws an
// exception never returns to unblock them. So it is given the program's mask, and Go's own two signals.
static void narrow_mask(int signal) {
  struct sigaction go;
  sigaction(signal, NULL, &go);
  go.sa_mask = original[signal].sa_mask;
  sigaddset(&go.sa_mask, SIGURG);
  sigaddset(&go.sa_mask, SIGPROF);
  sigaction(signal, &go, NULL);
}

// One without runs after Go's, whose object file is linked first.
__attribute__((constructor)) static void restore_handlers(void) {
  sigemptyset(&collectors);
  if (has_handler(SIGSEGV)) narrow_mask(SIGSEGV);
  for (int signal = 1; signal < NSIG; signal++) {
    if (signal == SIGSEGV || !has_handler(signal) || original[signal].sa_flags & SA_ONSTACK) continue;
    sigaction(signal, &original[signal], NULL);
    if (stops_threads(signal)) {
      sigaddset(&collectors, signal);
      any_collector = true;
    }
  }
}

void amble_hold_signals(held_signals *held) {
  held->any = any_collector && pthread_sigmask(SIG_BLOCK, &collectors, &held->before) == 0;
}

void amble_release_signals(const held_signals *held) {
  if (held->any) pthread_sigmask(SIG_SETMASK, &held->before, NULL);
}
