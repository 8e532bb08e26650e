// What the parts of the test program share. bindings_test.go runs it, and the C# program does the same jobs.

#include <amble.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define MUST(call) EXPECT((call) == AMBLE_OK)
#define VEC(x, y, z) ((amble_vec3){x, y, z})
#define LENGTH(array) (sizeof(array) / sizeof *(array))

void fail(const char *file, int line, const char *what);

typedef struct part {
  const uint8_t *data;
  uint32_t size;
} part;

/** Reads a length and that many bytes from standard input, which are good until the next read. */
bool read_part(part *into);
void write_part(const void *data, uint32_t size);

amble_engine new_engine(void);
/** Returns a level of one box of grass, whose top is at 0. */
amble_handle new_floor(amble_engine engine, double half_width);

void behaviour(void);
void misuse(void);
void golden(void);
void lockstep(void);
void crowd(bool batched);
