//go:build cgo

#include "_cgo_export.h"
#include "host.h"

char *amble_error_room(void) {
  static __thread char room[ERROR_ROOM];
  return room;
}

AMBLE_EXPORT const char *amble_last_error(void) { return amble_error_room(); }

AMBLE_EXPORT amble_status amble_engine_new(uint32_t digest, amble_engine *result) {
  CROSS(ambleGoEngineNew(digest, result));
}

AMBLE_EXPORT amble_status amble_engine_dispose(amble_engine engine) { CROSS(ambleGoEngineDispose(engine)); }

AMBLE_EXPORT amble_status amble_level_share(amble_engine engine, amble_handle level, amble_engine other,
                                            amble_handle *result) {
  CROSS(ambleGoLevelShare(engine, level, other, result));
}
