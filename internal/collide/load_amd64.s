//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "wide_amd64.h"
#include "load_amd64.h"

#define FETCH(corner) \
	MOVL       (face_corners+4*corner)(R8)(AX*1), BX; \
	LEAQ       (BX)(BX*2), BX;                        \
	PREFETCHT0 16(R9)(BX*8)

// func loadWide(t *Tree, triangles []Triangle, slots []uint32, frame *Frame, owner int32)
TEXT ·loadWide(SB), NOSPLIT, $0-68
	MOVQ t+0(FP), AX
	MOVQ triangles_base+8(FP), DI
	MOVQ slots_base+32(FP), SI
	MOVQ slots_len+40(FP), CX
	MOVQ frame+56(FP), DX
	MOVL owner+64(FP), R10
	AXES(many)

many:
	// In a large level corners come from main memory, so ask for all of them at once.
	CMPQ CX, $8
	JLE  next
	MOVQ CX, DX

fetch:
	MOVL  -4(SI)(DX*4), AX
	IMULQ $face__size, AX
	FETCH(0)
	FETCH(1)
	FETCH(2)
	DECQ  DX
	JNE   fetch
	JMP   next

triangle:
	MOVL (SI), R12
	LOAD(store)
	MOVL R10, Triangle_Owner(DI)
	MOVQ R12, Triangle_slot(DI) // and clears entry
	ADDQ $Triangle__size, DI
	ADDQ $4, SI

next:
	DECQ CX
	JGE  triangle
	VZEROUPPER
	RET
