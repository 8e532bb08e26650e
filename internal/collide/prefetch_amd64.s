//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define TWO_LINES(at) \
	PREFETCHT0 (at)(SI); \
	PREFETCHT0 (at+64)(SI)

#define VERTEX(at) \
	MOVL       (sieve_expected+at)(SI), AX; \
	LEAQ       (AX)(AX*2), AX;              \
	PREFETCHT0 16(R9)(AX*8)

#define EXPECTED(i) \
	VERTEX(16*i);                                \
	VERTEX(16*i+4);                              \
	VERTEX(16*i+8);                              \
	MOVL       (sieve_expected+16*i+12)(SI), AX; \
	IMULQ      $face__size, AX;                  \
	PREFETCHT0 face_corners(R8)(AX*1)

// func PrefetchSieve(next *Cache)
TEXT ·PrefetchSieve(SB), NOSPLIT, $0-8
	MOVQ  next+0(FP), SI
	MOVQ  sieve_count(SI), CX
	TESTQ CX, CX
	JEQ   done

block:
	TWO_LINES(0)
	TWO_LINES(128)
	TWO_LINES(256)
	PREFETCHT0 384(SI)
	ADDQ       $block__size, SI
	SUBQ       $8, CX
	JGT        block

done:
	RET

// func PrefetchTriangles(t *Tree, next, after *Cache)
TEXT ·PrefetchTriangles(SB), NOSPLIT, $0-24
	MOVQ       after+16(FP), SI
	TWO_LINES(sieve_expected)
	TWO_LINES(sieve_expected+128)
	PREFETCHT0 Cache_crowded(SI)

	MOVQ next+8(FP), SI
	CMPQ sieve_count(SI), $0
	JEQ  done
	MOVQ t+0(FP), AX
	MOVQ Tree_faces(AX), R8
	MOVQ Tree_vertices(AX), R9
	EXPECTED(0)
	EXPECTED(1)
	EXPECTED(2)
	EXPECTED(3)

done:
	RET
