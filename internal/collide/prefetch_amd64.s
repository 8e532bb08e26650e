//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func Prefetch(next, after *Cache, before uintptr)
TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVQ after+8(FP), SI
	LEAQ (Cache_frame+Frame_x+63)(SI), CX
	SUBQ before+16(FP), SI

head:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	CMPQ       SI, CX
	JCS        head

	MOVQ  next+0(FP), SI
	MOVL  Cache_count(SI), CX
	MOVQ  Cache_renewed(SI), DX
	MOVQ  Cache_blocks(SI), SI
	TESTL CX, CX
	JLE   done

	// Corners are fetched only for a block that needed them last time. Any other asks for its planes twice, which spares a branch.
block:
	LEAQ       320(SI), AX
	SHRQ       $1, DX
	CMOVQCC    SI, AX
	PREFETCHT0 0(SI)
	PREFETCHT0 64(SI)
	PREFETCHT0 128(SI)
	PREFETCHT0 192(SI)
	PREFETCHT0 256(SI)
	PREFETCHT1 0(AX)
	PREFETCHT1 64(AX)
	PREFETCHT1 128(AX)
	PREFETCHT1 192(AX)
	PREFETCHT1 256(AX)
	ADDQ       $block__size, SI
	SUBL       $8, CX
	JGT        block

done:
	RET
