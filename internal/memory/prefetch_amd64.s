//go:build !purego

#include "textflag.h"

// func Prefetch(long, short unsafe.Pointer)
TEXT ·Prefetch(SB), NOSPLIT, $0-16
	MOVQ       long+0(FP), AX
	MOVQ       short+8(FP), BX
	PREFETCHT0 (AX)
	PREFETCHT0 64(AX)
	PREFETCHT0 128(AX)
	PREFETCHT0 192(AX)
	PREFETCHT0 256(AX)
	PREFETCHT0 320(AX)
	PREFETCHT0 (BX)
	PREFETCHT0 64(BX)
	RET

// func PrefetchLine(at unsafe.Pointer)
TEXT ·PrefetchLine(SB), NOSPLIT, $0-8
	MOVQ       at+0(FP), AX
	PREFETCHT0 (AX)
	RET

// func prefetchEach(list unsafe.Pointer, stride int, indices unsafe.Pointer, count int)
TEXT ·prefetchEach(SB), NOSPLIT, $0-32
	MOVQ list+0(FP), AX
	MOVQ stride+8(FP), DX
	MOVQ indices+16(FP), SI
	MOVQ count+24(FP), CX
	JMP  next

item:
	MOVLQSX    (SI), BX
	IMULQ      DX, BX
	PREFETCHT0 (AX)(BX*1)
	ADDQ       $4, SI

next:
	DECQ CX
	JGE  item
	RET
