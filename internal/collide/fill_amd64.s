//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "sieve_amd64.h"

// The frame holds four rows (three corners and a normal) of eight points in float32.
// A row's points are in the order 0, 4, 1, 5, 2, 6, 3, 7, which COLUMNS undoes.

#define CORNER(row, at) \
	MOVL       (face_corners+4*row)(AX), BX; \
	LEAQ       (BX)(BX*2), BX;               \
	VADDPD     (R9)(BX*8), Y15, Y0;          \
	VCVTPD2PSY Y0, X0;                       \
	VMOVUPS    X0, (128*row+at)(SP)

// What follows a normal in memory is no number, and slow to convert.
#define TRIANGLE(lane, at) \
	MOVL       (4*lane)(SI), AX;             \
	IMULQ      $face__size, AX;              \
	ADDQ       R8, AX;                       \
	CORNER(0, at);                           \
	CORNER(1, at);                           \
	CORNER(2, at);                           \
	VBLENDPD   $7, face_normal(AX), Y15, Y0; \
	VCVTPD2PSY Y0, X0;                       \
	VMOVUPS    X0, (384+at)(SP)

#define FETCH(corner) \
	MOVL       (face_corners+4*corner)(R8)(AX*1), BX; \
	LEAQ       (BX)(BX*2), BX;                        \
	PREFETCHT0 16(R9)(BX*8)

// COLUMNS turns a row into its X, Y and Z in Y0 to Y2, and stores them in the block.
#define COLUMNS(row) \
	VMOVUPS   (128*row)(SP), Y3;        \
	VMOVUPS   (128*row+64)(SP), Y4;     \
	VUNPCKLPS (128*row+32)(SP), Y3, Y5; \
	VUNPCKLPS (128*row+96)(SP), Y4, Y6; \
	VUNPCKHPS (128*row+32)(SP), Y3, Y3; \
	VUNPCKHPS (128*row+96)(SP), Y4, Y4; \
	VUNPCKLPD Y6, Y5, Y0;               \
	VUNPCKHPD Y6, Y5, Y1;               \
	VUNPCKLPD Y4, Y3, Y2;               \
	VMOVUPS   Y0, (96*row)(DI);         \
	VMOVUPS   Y1, (96*row+32)(DI);      \
	VMOVUPS   Y2, (96*row+64)(DI)

#define ADD_SQUARES \
	VFMADD231PS Y0, Y0, Y7; \
	VFMADD231PS Y1, Y1, Y7; \
	VFMADD231PS Y2, Y2, Y7

// func fillWide(s *sieve, t *Tree, slots *uint32)
TEXT ·fillWide(SB), NOSPLIT, $512-24
	MOVQ         s+0(FP), DI
	MOVQ         t+8(FP), AX
	MOVQ         slots+16(FP), SI
	MOVQ         Tree_faces(AX), R8
	MOVQ         Tree_vertices(AX), R9
	MOVQ         sieve_count(DI), CX
	VXORPD       Y15, Y15, Y15
	VEC3(sieve_origin, DI, X0, Y0, X1)
	VSUBPD       Y0, Y15, Y15
	VBROADCASTSS slop<>(SB), Y14

	// In a large level corners come from main memory, so ask for all of them at once.
	MOVQ CX, DX

fetch:
	MOVL  -4(SI)(DX*4), AX
	IMULQ $face__size, AX
	FETCH(0)
	FETCH(1)
	FETCH(2)
	DECQ  DX
	JNE   fetch

block:
	TRIANGLE(0, 0)
	TRIANGLE(1, 32)
	TRIANGLE(2, 64)
	TRIANGLE(3, 96)
	TRIANGLE(4, 16)
	TRIANGLE(5, 48)
	TRIANGLE(6, 80)
	TRIANGLE(7, 112)
	VXORPS  Y7, Y7, Y7
	COLUMNS(0)
	ADD_SQUARES
	COLUMNS(1)
	ADD_SQUARES
	COLUMNS(2)
	ADD_SQUARES
	COLUMNS(3)
	VSQRTPS Y7, Y7
	VMULPS  Y14, Y7, Y7
	VMOVUPS Y7, block_slop(DI)
	ADDQ    $block__size, DI
	ADDQ    $32, SI
	SUBQ    $8, CX
	JGT     block

	VZEROUPPER
	RET
