//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Eight triangles at a time. Y0 to Y8 hold their corners, relative to the base of
// the axis, and Y9 the least squared distance so far. The frame holds eight
// copies of each of these:
#define ZERO 0(SP)
#define ONE 32(SP)
#define TINY 64(SP)
#define LENGTH 96(SP)
#define REACH 128(SP)

// A NaN in x becomes 0.
#define CLAMP(x, limit) \
	VMAXPS ZERO, x, x; \
	VMINPS limit, x, x

// EDGE is one turn of the loop in nearestOnEdges.
#define EDGE(ax, ay, az, bx, by, bz) \
	VSUBPS       bx, ax, Y10;    \
	VSUBPS       by, ay, Y11;    \
	VSUBPS       bz, az, Y12;    \
	VMOVUPS      TINY, Y13;      \
	VFMADD231PS  Y10, Y10, Y13;  \
	VFMADD231PS  Y12, Y12, Y13;  \
	VMULPS       ax, Y10, Y14;   \
	VFMADD231PS  az, Y12, Y14;   \
	VDIVPS       Y13, Y14, Y15;  \
	CLAMP(Y15, ONE);             \
	VFNMADD213PS ay, Y11, Y15;   \
	CLAMP(Y15, LENGTH);          \
	VSUBPS       Y15, ay, Y15;   \
	VFMADD231PS  Y15, Y11, Y14;  \
	VFMADD231PS  Y11, Y11, Y13;  \
	VDIVPS       Y13, Y14, Y14;  \
	CLAMP(Y14, ONE);             \
	VFNMADD213PS ax, Y14, Y10;   \
	VFNMADD213PS ay, Y14, Y11;   \
	VFNMADD213PS az, Y14, Y12;   \
	VMAXPS       ZERO, Y11, Y15; \
	VMINPS       LENGTH, Y15, Y15; \
	VSUBPS       Y15, Y11, Y11;  \
	VMULPS       Y10, Y10, Y10;  \
	VFMADD231PS  Y12, Y12, Y10;  \
	VFMADD231PS  Y11, Y11, Y10;  \
	VMINPS       Y10, Y9, Y9

#define NX 288(SI)
#define NY 320(SI)
#define NZ 352(SI)

// CROSS sets Y10 to Y12 to the normal crossed with a corner.
#define CROSS(x, y, z) \
	VMULPS       NY, z, Y10; \
	VFNMADD231PS NZ, y, Y10; \
	VMULPS       NZ, x, Y11; \
	VFNMADD231PS NX, z, Y11; \
	VMULPS       NX, y, Y12; \
	VFNMADD231PS NY, x, Y12

#define DOT(ax, ay, az, bx, by, bz, out) \
	VMULPS      ax, bx, out; \
	VFMADD231PS ay, by, out; \
	VFMADD231PS az, bz, out

#define CORNER(at, x, y, z) \
	VMOVUPS at+0(SI), x;  \
	VMOVUPS at+32(SI), y; \
	VMOVUPS at+64(SI), z; \
	VSUBPS  Y10, x, x;    \
	VSUBPS  Y11, y, y;    \
	VSUBPS  Y12, z, z

// func sieveBlocks(blocks *block, count int, x, y, z, length, reachSquared float32) uint32
TEXT ·sieveBlocks(SB), NOSPLIT, $160-44
	MOVQ         blocks+0(FP), SI
	MOVQ         count+8(FP), DX
	VXORPS       Y0, Y0, Y0
	VMOVUPS      Y0, ZERO
	VBROADCASTSS one<>(SB), Y0
	VMOVUPS      Y0, ONE
	VBROADCASTSS tiny<>(SB), Y0
	VMOVUPS      Y0, TINY
	VBROADCASTSS length+28(FP), Y0
	VMOVUPS      Y0, LENGTH
	VBROADCASTSS reachSquared+32(FP), Y0
	VMOVUPS      Y0, REACH
	XORL         AX, AX
	XORL         CX, CX

block:
	VBROADCASTSS x+16(FP), Y10
	VBROADCASTSS y+20(FP), Y11
	VBROADCASTSS z+24(FP), Y12
	CORNER(0, Y0, Y1, Y2)
	CORNER(96, Y3, Y4, Y5)
	CORNER(192, Y6, Y7, Y8)
	VMOVUPS      REACH, Y9
	EDGE(Y0, Y1, Y2, Y3, Y4, Y5)
	EDGE(Y3, Y4, Y5, Y6, Y7, Y8)
	EDGE(Y6, Y7, Y8, Y0, Y1, Y2)
	VSUBPS       REACH, Y9, Y9 // negative where an edge is in reach

	// Move to the point of the axis that is nearest the plane.
	DOT(NX, NY, NZ, Y0, Y1, Y2, Y13)
	VDIVPS       NY, Y13, Y14
	CLAMP(Y14, LENGTH)
	VFNMADD231PS NY, Y14, Y13
	VFMSUB213PS  REACH, Y13, Y13 // negative where the plane is in reach
	VSUBPS       Y14, Y1, Y1
	VSUBPS       Y14, Y4, Y4
	VSUBPS       Y14, Y7, Y7

	// Keep that sign only where the point is over the face, as in covers.
	CROSS(Y0, Y1, Y2)
	DOT(Y10, Y11, Y12, Y3, Y4, Y5, Y14)
	VANDNPS Y13, Y14, Y13
	DOT(Y10, Y11, Y12, Y6, Y7, Y8, Y14)
	VANDPS  Y13, Y14, Y13
	CROSS(Y3, Y4, Y5)
	DOT(Y10, Y11, Y12, Y6, Y7, Y8, Y14)
	VANDNPS Y13, Y14, Y13

	VORPS     Y13, Y9, Y9
	VMOVMSKPS Y9, BX
	SHLL      CX, BX
	ORL       BX, AX
	ADDQ      $384, SI
	ADDL      $8, CX
	CMPQ      CX, DX
	JLT       block

	VZEROUPPER
	MOVL AX, ret+40(FP)
	RET

DATA one<>+0(SB)/4, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $4
DATA tiny<>+0(SB)/4, $1e-20
GLOBL tiny<>(SB), RODATA|NOPTR, $4

#define FOUR_LINES(at) \
	PREFETCHT0 (at+0)(SI);   \
	PREFETCHT0 (at+64)(SI);  \
	PREFETCHT0 (at+128)(SI); \
	PREFETCHT0 (at+192)(SI)

#define EXPECTED(i) \
	MOVQ       (sieve_expected+8*(i))(SI), AX; \
	PREFETCHT0 (AX)

#define TRIANGLE(i) EXPECTED(4*i); EXPECTED(4*i+1); EXPECTED(4*i+2); EXPECTED(4*i+3)

// func Prefetch(c *Cache)
TEXT ·Prefetch(SB), NOSPLIT, $0-8
	MOVQ c+0(FP), SI // its sieve comes first

	// These lines of the following cache are the ones that the next call reads.
	FOUR_LINES(Cache__size+sieve_expected)
	MOVL  Cache_count(SI), CX
	TESTL CX, CX
	JEQ   done
	FOUR_LINES(Cache_Axes+64)
	PREFETCHT0 (Cache_slots+64)(SI)
	CMPB  Cache_sieved(SI), $0
	JEQ   done
	TRIANGLE(0)
	TRIANGLE(1)
	TRIANGLE(2)
	TRIANGLE(3)

block:
	FOUR_LINES(0)
	PREFETCHT0 256(SI)
	PREFETCHT0 320(SI)
	ADDQ       $384, SI
	SUBL       $8, CX
	JGT        block

done:
	RET

// func hasFMA() bool
TEXT ·hasFMA(SB), NOSPLIT, $0-1
	MOVB  $0, ret+0(FP)
	MOVL  $1, AX
	CPUID
	NOTL  CX
	TESTL $(1<<12 | 1<<27 | 1<<28), CX // FMA, XGETBV and AVX
	JNE   done
	XORL  CX, CX
	XGETBV
	NOTL  AX
	TESTL $6, AX                       // the system saves the wide registers
	SETEQ ret+0(FP)

done:
	RET
