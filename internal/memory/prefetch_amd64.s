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
