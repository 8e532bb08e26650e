//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "sieve_amd64.h"

// For eight triangles at a time, siftWide tries two directions: the way to the nearest point of
// the outline, and the normal. The gap along the better one is the distance. It is measured to
// the corners, so it is a sound bound however rough the direction is.
//
// It measures from the capsule's axis, made longer by Rise at each end.

#define ONE Y13
#define LENGTH Y14
#define ZERO Y15

// The frame is aligned, at R13. It holds eight copies of each of these:
#define START_X 0(R13) // of the longer axis, from the sieve's origin
#define START_Y 32(R13)
#define START_Z 64(R13)
#define BASE_X 96(R13) // these five are the finder's
#define BASE_Y 128(R13)
#define BASE_Z 160(R13)
#define RISE 192(R13)
#define REACH 224(R13)
#define SLOP 256(R13) // of all of the above
#define TINY 288(R13)
#define SIGN 320(R13)

// Then come the fields of the bounds, each in a row with a place for every triangle.
#define BOUNDS 352
#define ROW (4*const_sieveSize)

// NARROW spreads a float64 over the lanes of a register, as float32.
#define NARROW(from, out) \
	VCVTSD2SS    from, X15, X0; \
	VBROADCASTSS X0, out

// START is NARROW for a coordinate of the finder's Base, from the sieve's origin.
#define START(axis, out) \
	VMOVSD (8*axis)(R12), X0;                  \
	VSUBSD (sieve_origin+8*axis)(R10), X0, X0; \
	VADDSD (Finder_Base+8*axis)(R11), X0, X0;  \
	NARROW(X0, out)

// KEEP stores a register, and adds its square to Y12.
#define KEEP(x, place) \
	VMOVAPS     x, place; \
	VFMADD231PS x, x, Y12

#define CLAMP(x, limit) \
	VMAXPS ZERO, x, x; \
	VMINPS limit, x, x

// EDGE is one turn of the loop in nearestOnEdges. It leaves the way
// from the axis to the edge in x, y and z, and its square in squared.
#define EDGE(from, to, x, y, z, squared) \
	VMOVUPS      (from)(SI), x;       \
	VMOVUPS      (from+32)(SI), y;    \
	VMOVUPS      (from+64)(SI), z;    \
	VSUBPS       (to)(SI), x, Y8;     \
	VSUBPS       (to+32)(SI), y, Y9;  \
	VSUBPS       (to+64)(SI), z, Y10; \
	VSUBPS       START_X, x, x;       \
	VSUBPS       START_Y, y, y;       \
	VSUBPS       START_Z, z, z;       \
	VMOVAPS      TINY, Y11;           \
	VFMADD231PS  Y8, Y8, Y11;         \
	VFMADD231PS  Y10, Y10, Y11;       \
	VMULPS       x, Y8, Y12;          \
	VFMADD231PS  z, Y10, Y12;         \
	VDIVPS       Y11, Y12, squared;   \
	CLAMP(squared, ONE);              \
	VFNMADD213PS y, Y9, squared;      \
	CLAMP(squared, LENGTH);           \
	VSUBPS       squared, y, squared; \
	VFMADD231PS  squared, Y9, Y12;    \
	VFMADD231PS  Y9, Y9, Y11;         \
	VDIVPS       Y11, Y12, Y12;       \
	CLAMP(Y12, ONE);                  \
	VFNMADD231PS Y8, Y12, x;          \
	VFNMADD231PS Y9, Y12, y;          \
	VFNMADD231PS Y10, Y12, z;         \
	VMAXPS       ZERO, y, Y11;        \
	VMINPS       LENGTH, Y11, Y11;    \
	VSUBPS       Y11, y, y;           \
	VMULPS       x, x, squared;       \
	VFMADD231PS  z, z, squared;       \
	VFMADD231PS  y, y, squared

// TAKE replaces Y0 to Y3 with Y4 to Y7 where a is less than b.
#define TAKE(a, b) \
	VSUBPS    b, a, Y8;       \
	VBLENDVPS Y8, Y4, Y0, Y0; \
	VBLENDVPS Y8, Y5, Y1, Y1; \
	VBLENDVPS Y8, Y6, Y2, Y2; \
	VBLENDVPS Y8, Y7, Y3, Y3

#define DOT(x, y, z, corner, out) \
	VMULPS      (corner)(SI), x, out;    \
	VFMADD231PS (corner+32)(SI), y, out; \
	VFMADD231PS (corner+64)(SI), z, out

#define LESS_START(x, y, z, out) \
	VFNMADD231PS START_X, x, out; \
	VFNMADD231PS START_Y, y, out; \
	VFNMADD231PS START_Z, z, out

// LESS_TOP takes from a gap what the top of the axis gains on its start, in a direction with this y.
#define LESS_TOP(y, gap) \
	VMAXPS       ZERO, y, Y8; \
	VFNMADD231PS LENGTH, Y8, gap

// CORNER loads a corner of the face at AX, less the origin in Y14. What is stored next covers its fourth lane.
#define CORNER(i, field, out) \
	MOVL    (face_corners+4*i)(AX), BX; \
	LEAQ    (BX)(BX*2), BX;             \
	VMOVUPD (R9)(BX*8), out;            \
	VSUBPD  Y14, out, out;              \
	VMOVUPD out, field(DI)

// func siftWide(s *sieve, t *Tree, f *Finder, origin *geom.Vec3)
TEXT ·siftWide(SB), 0, $896-32
	MOVQ s+0(FP), R10
	MOVQ f+16(FP), R11
	MOVQ origin+24(FP), R12
	LEAQ 31(SP), R13
	ANDQ $-32, R13

	VXORPS       ZERO, ZERO, ZERO
	VBROADCASTSS one<>(SB), ONE
	VBROADCASTSS tiny<>(SB), Y1
	VBROADCASTSS sign<>(SB), Y2
	VMOVAPS      Y1, TINY
	VMOVAPS      Y2, SIGN
	NARROW(Finder_Length(R11), LENGTH)
	NARROW(Finder_Rise(R11), Y7)
	VMOVAPS      Y7, RISE
	VADDPS       Y7, LENGTH, LENGTH
	VADDPS       Y7, LENGTH, LENGTH
	VMULPS       LENGTH, LENGTH, Y12
	NARROW(Finder_Reach(R11), Y1)
	KEEP(Y1, REACH)
	NARROW(Finder_Base(R11), Y1)
	KEEP(Y1, BASE_X)
	NARROW((Finder_Base+8)(R11), Y1)
	KEEP(Y1, BASE_Y)
	NARROW((Finder_Base+16)(R11), Y1)
	KEEP(Y1, BASE_Z)
	START(0, Y1)
	KEEP(Y1, START_X)
	START(1, Y1)
	VSUBPS       Y7, Y1, Y1
	KEEP(Y1, START_Y)
	START(2, Y1)
	KEEP(Y1, START_Z)
	VSQRTPS      Y12, Y12
	VBROADCASTSS slop<>(SB), Y1
	VMULPS       Y1, Y12, Y12
	VMOVAPS      Y12, SLOP

	MOVQ R10, SI
	XORL CX, CX
	XORL DX, DX // a bit for each triangle within reach

block:
	EDGE(block_a, block_b, Y0, Y1, Y2, Y3)
	EDGE(block_b, block_c, Y4, Y5, Y6, Y7)
	TAKE(Y7, Y3)
	EDGE(block_c, block_a, Y4, Y5, Y6, Y7)
	TAKE(Y7, Y3)

	// The direction of the outline goes in Y0 to Y2, and the gap in Y3.
	VADDPS  TINY, Y3, Y3
	VSQRTPS Y3, Y3
	VDIVPS  Y3, ONE, Y4
	DOT(Y0, Y1, Y2, block_a, Y3)
	DOT(Y0, Y1, Y2, block_b, Y5)
	DOT(Y0, Y1, Y2, block_c, Y6)
	VMINPS  Y5, Y3, Y3
	VMINPS  Y6, Y3, Y3
	LESS_START(Y0, Y1, Y2, Y3)
	LESS_TOP(Y1, Y3)
	VMULPS  Y4, Y0, Y0
	VMULPS  Y4, Y1, Y1
	VMULPS  Y4, Y2, Y2
	VMULPS  Y4, Y3, Y3

	// The normal, turned toward the plane, goes in Y4 to Y6, and the gap in Y7.
	VMOVUPS (block_normal)(SI), Y4
	VMOVUPS (block_normal+32)(SI), Y5
	VMOVUPS (block_normal+64)(SI), Y6
	DOT(Y4, Y5, Y6, block_a, Y7)
	LESS_START(Y4, Y5, Y6, Y7)
	VANDPS  SIGN, Y7, Y8
	VXORPS  Y8, Y4, Y4
	VXORPS  Y8, Y5, Y5
	VXORPS  Y8, Y6, Y6
	VXORPS  Y8, Y7, Y7
	LESS_TOP(Y5, Y7)
	TAKE(Y3, Y7)

	VSUBPS    block_slop(SI), Y3, Y3
	VSUBPS    SLOP, Y3, Y3
	VSUBPS    REACH, Y3, Y4
	VMOVMSKPS Y4, AX
	SHLXL     CX, AX, AX
	ORL       AX, DX

	// A bound's limit is the gap for the capsule's own axis, with its base at the frame's origin.
	VMOVAPS     SIGN, Y4
	VANDNPS     Y1, Y4, Y4
	VFMADD231PS RISE, Y4, Y3
	VFMADD231PS BASE_X, Y0, Y3
	VFMADD231PS BASE_Y, Y1, Y3
	VFMADD231PS BASE_Z, Y2, Y3
	VMOVAPS     Y0, BOUNDS(R13)(CX*4)
	VMOVAPS     Y1, (BOUNDS+ROW)(R13)(CX*4)
	VMOVAPS     Y2, (BOUNDS+2*ROW)(R13)(CX*4)
	VMOVAPS     Y3, (BOUNDS+3*ROW)(R13)(CX*4)

	ADDQ $block__size, SI
	ADDL $8, CX
	CMPQ CX, sieve_count(R10)
	JLT  block

	// The rest is Tree.Load for the triangles in DX, to the same bits.
	MOVQ    sieve_count(R10), CX
	BZHIL   CX, DX, DX
	POPCNTL DX, AX
	JEQ     done
	MOVQ    (Finder_Near+8)(R11), DI
	ADDQ    AX, (Finder_Near+8)(R11)
	IMULQ   $Triangle__size, DI
	ADDQ    Finder_Near(R11), DI
	MOVL    Finder_Owner(R11), R11
	MOVQ    t+8(FP), AX
	MOVQ    Tree_faces(AX), R8
	MOVQ    Tree_vertices(AX), R9
	VEC3(0, R12, X14, Y14, X0)
	XORL    R12, R12                 // the place in expected

load:
	TZCNTL       DX, CX
	MOVL         sieve_slots(R10)(CX*4), SI
	IMUL3Q       $face__size, SI, AX
	ADDQ         R8, AX
	CORNER(0, Triangle_A, Y0)
	CORNER(1, Triangle_B, Y1)
	CORNER(2, Triangle_C, Y1)
	VBLENDPD     $7, face_normal(AX), ZERO, Y1
	VMOVUPD      Y1, Triangle_Normal(DI)
	VMULPD       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VHADDPD      X0, X0, X0
	VADDSD       X1, X0, X0
	VMOVSD       X0, Triangle_offset(DI)
	MOVL         face_index(AX), BX
	MOVL         BX, Triangle_Index(DI)
	MOVL         R11, Triangle_Owner(DI)

	VMOVSS    BOUNDS(R13)(CX*4), X0
	VINSERTPS $0x10, (BOUNDS+ROW)(R13)(CX*4), X0, X0
	VINSERTPS $0x20, (BOUNDS+2*ROW)(R13)(CX*4), X0, X0
	VINSERTPS $0x30, (BOUNDS+3*ROW)(R13)(CX*4), X0, X0
	VCVTPS2PD X0, Y0
	VMOVUPD   Y0, Triangle_bound(DI)

	VMOVDQU face_corners(AX), X0
	VPINSRD $3, SI, X0, X0
	VMOVDQU X0, sieve_expected(R10)(R12*1)
	ADDL    $16, R12
	ANDL    $48, R12

	ADDQ  $Triangle__size, DI
	BLSRL DX, DX
	JNE   load

done:
	VZEROUPPER
	RET

DATA one<>+0(SB)/4, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $4
DATA tiny<>+0(SB)/4, $1e-20
GLOBL tiny<>(SB), RODATA|NOPTR, $4
DATA sign<>+0(SB)/4, $0x80000000
GLOBL sign<>(SB), RODATA|NOPTR, $4
