#include "support.h"

void fail(const char *file, int line, const char *what) {
  fprintf(stderr, "%s:%d: expected %s; the last error was \"%s\"\n", file, line, what, amble_last_error());
  exit(1);
}

bool read_part(part *into) {
  static uint8_t *room;
  if (fread(&into->size, sizeof into->size, 1, stdin) != 1) return false;
  into->data = room = realloc(room, into->size + 1);
  EXPECT(fread(room, 1, into->size, stdin) == into->size);
  return true;
}

void write_part(const void *data, uint32_t size) {
  fwrite(&size, sizeof size, 1, stdout);
  fwrite(data, 1, size, stdout);
}

amble_engine new_engine(void) {
  amble_engine engine;
  MUST(amble_engine_new(AMBLE_DIGEST, &engine));
  return engine;
}

amble_handle new_floor(amble_engine engine, double half_width) {
  amble_handle mesh, level;
  MUST(amble_mesh_new(engine, &mesh));
  MUST(amble_mesh_add_box(engine, mesh, VEC(-half_width, -1, -half_width), VEC(half_width, 0, half_width), 2, "grass"));
  MUST(amble_level_new(engine, mesh, &level));
  MUST(amble_dispose(engine, mesh));
  return level;
}

int main(int count, char **arguments) {
  EXPECT(count == 2);
  const char *job = arguments[1];
  if (strcmp(job, "behaviour") == 0) behaviour();
  else if (strcmp(job, "misuse") == 0) misuse();
  else if (strcmp(job, "golden") == 0) golden();
  else if (strcmp(job, "lockstep") == 0) lockstep();
  else if (strcmp(job, "crowd") == 0) crowd(true);
  else if (strcmp(job, "crowd-singly") == 0) crowd(false);
  else EXPECT(!"a known job");
  return 0;
}
