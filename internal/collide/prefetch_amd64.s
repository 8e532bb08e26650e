//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func Prefetch(next, after *Cache)
TEXT ·Prefetch(SB), NOSPLIT, $0-16
	MOVQ       after+8(FP), SI
	PREFETCHT0 -32(SI)
	PREFETCHT0 32(SI)
	PREFETCHT0 Cache_frame(SI)

	MOVQ  next+0(FP), SI
	MOVL  Cache_count(SI), CX
	MOVQ  Cache_blocks(SI), SI
	TESTL CX, CX
	JLE   done

block:
	PREFETCHT0 (SI)
	PREFETCHT0 64(SI)
	PREFETCHT0 128(SI)
	PREFETCHT0 192(SI)
	PREFETCHT0 256(SI)
	ADDQ       $block__size, SI
	SUBL       $8, CX
	JGT        block

done:
	RET
