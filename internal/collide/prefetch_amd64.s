//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define BLOCKS (Cache_storage+storage_blocks)

// LIKELY sets DX to the likely picks of the cache at SI, if they are of a large tree. It
// then points DI to that tree, R8 to its faces, and SI to the blocks.
#define LIKELY(none) \
	MOVQ  Cache_only(SI), DI;                      \
	TESTQ DI, DI;                                  \
	JEQ   none;                                    \
	CMPQ  (Tree_faces+8)(DI), $const_largeTree;    \
	JLT   none;                                    \
	MOVL  Cache_count(SI), CX;                     \
	BZHIL CX, Cache_soon(SI), DX;                  \
	JEQ   none;                                    \
	MOVQ  BLOCKS(SI), SI;                          \
	MOVQ  Tree_faces(DI), R8

// FIRST_FACE points AX to the face of the first of those.
#define FIRST_FACE \
	TZCNTL DX, AX;                   \
	MOVL   AX, BX;                   \
	SHRL   $3, AX;                   \
	ANDL   $7, BX;                   \
	IMULL  $block__size, AX;         \
	ADDQ   SI, AX;                   \
	MOVL   block_tags(AX)(BX*4), AX; \
	IMULQ  $face__size, AX;          \
	ADDQ   R8, AX

#define CORNER(i) \
	MOVL       (face_corners+4*i)(AX), BX; \
	LEAQ       (BX)(BX*2), BX;             \
	PREFETCHT0 (R9)(BX*8);                 \
	PREFETCHT0 31(R9)(BX*8)

// func prefetchWide(first, second, third, last *Cache, before uintptr)
TEXT ·prefetchWide(SB), NOSPLIT, $0-40
	MOVQ first+0(FP), SI
	LIKELY(faces)
	MOVQ Tree_vertices(DI), R9

corners:
	FIRST_FACE
	CORNER(0)
	CORNER(1)
	CORNER(2)
	BLSRL DX, DX
	JNE   corners

faces:
	MOVQ second+8(FP), SI
	LIKELY(header)

face:
	FIRST_FACE
	PREFETCHT0 (AX)
	PREFETCHT0 (face__size-1)(AX)
	BLSRL      DX, DX
	JNE        face

header:
	MOVQ last+24(FP), SI
	LEAQ (Cache_frame+Frame_x+63)(SI), CX
	SUBQ before+32(FP), SI

line:
	PREFETCHT1 (SI)
	ADDQ       $64, SI
	CMPQ       SI, CX
	JCS        line

	MOVQ  third+16(FP), SI
	MOVL  Cache_count(SI), CX
	MOVQ  BLOCKS(SI), SI
	TESTL CX, CX
	JLE   done

	// Only its planes and tags. Fetching the corners ahead gains nothing.
block:
	PREFETCHT1 0(SI)
	PREFETCHT1 64(SI)
	PREFETCHT1 128(SI)
	PREFETCHT1 192(SI)
	PREFETCHT1 256(SI)
	ADDQ       $block__size, SI
	SUBL       $8, CX
	JGT        block

done:
	RET
