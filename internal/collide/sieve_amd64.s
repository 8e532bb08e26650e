//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "wide_amd64.h"
#include "load_amd64.h"

CONSTANT(sign, 0x80000000)
CONSTANT(slop, 2e-6)
CONSTANT(level, 2.5e-6) // unnoticed / 4
CONSTANT(tiny, 1e-30)
CONSTANT(small, 1e-20)
CONSTANT(one, 1.0)
CONSTANT(half, 0.5)
CONSTANT(short, 0.9999997) // keeps a rounded direction no longer than 1

#define MIDDLE_X Y15
#define MIDDLE_Y Y14
#define MIDDLE_Z Y13
#define HALF_X Y12
#define HALF_Y Y11
#define HALF_Z Y10
#define RISE Y9
#define REACH Y8
#define SIGN Y7

// The frame holds the middle, half the move and the rise, the reach, the reach less the give, and the level.
#define SPREAD \
	VBROADCASTSS 0(SP), MIDDLE_X; \
	VBROADCASTSS 4(SP), MIDDLE_Y; \
	VBROADCASTSS 8(SP), MIDDLE_Z; \
	VBROADCASTSS 16(SP), HALF_X;  \
	VBROADCASTSS 20(SP), HALF_Y;  \
	VBROADCASTSS 24(SP), HALF_Z;  \
	VBROADCASTSS 28(SP), RISE;    \
	VBROADCASTSS 32(SP), REACH;   \
	VBROADCASTSS sign<>(SB), SIGN

// PLANES sets Y0 to how far some planes lie beyond the middle, Y1 to what half the move takes
// from that, and Y2 to the most that the move and the axis take from it together.
#define PLANES(row) \
	VMOVUPS      row(0)(SI), Y3;   \
	VMOVUPS      row(1)(SI), Y4;   \
	VMOVUPS      row(2)(SI), Y5;   \
	VMOVUPS      row(3)(SI), Y0;   \
	VFNMADD231PS MIDDLE_X, Y3, Y0; \
	VFNMADD231PS MIDDLE_Y, Y4, Y0; \
	VFNMADD231PS MIDDLE_Z, Y5, Y0; \
	VMULPS       HALF_X, Y3, Y1;   \
	VFMADD231PS  HALF_Y, Y4, Y1;   \
	VFMADD231PS  HALF_Z, Y5, Y1;   \
	VANDNPS      Y1, SIGN, Y2;     \
	VANDNPS      Y4, SIGN, Y4;     \
	VFMADD231PS  RISE, Y4, Y2

// UNPARTED clears the bits in AX of the triangles that their bounds part from the probe. Of the
// lanes that are negative in Y6, it leaves so in Y0 those that they would not part a move later.
#define UNPARTED \
	PLANES(BOUND);           \
	VSUBPS    REACH, Y0, Y0; \
	VSUBPS    Y2, Y0, Y0;    \
	VMOVMSKPS Y0, BX;        \
	ANDL      BX, AX;        \
	VADDPS    Y1, Y1, Y1;    \
	VSUBPS    Y1, Y0, Y0;    \
	VANDPS    Y6, Y0, Y0

// EDGE is one turn of the loop in nearestOnEdgesNarrow, measured from the middle of the axis.
// It leaves the way from the axis to the edge in x, y and z, and its square in squared.
#define EDGE(from, to, x, y, z, squared) \
	VMOVUPS      (from)(SI), x;         \
	VMOVUPS      (from+32)(SI), y;      \
	VMOVUPS      (from+64)(SI), z;      \
	VSUBPS       (to)(SI), x, Y8;       \
	VSUBPS       (to+32)(SI), y, Y9;    \
	VSUBPS       (to+64)(SI), z, Y10;   \
	VSUBPS       MIDDLE_X, x, x;        \
	VSUBPS       MIDDLE_Y, y, y;        \
	VSUBPS       MIDDLE_Z, z, z;        \
	VBROADCASTSS small<>(SB), Y11;      \
	VFMADD231PS  Y8, Y8, Y11;           \
	VFMADD231PS  Y10, Y10, Y11;         \
	VMULPS       x, Y8, Y12;            \
	VFMADD231PS  z, Y10, Y12;           \
	VDIVPS       Y11, Y12, squared;     \
	SHARE(squared);                     \
	VFNMADD213PS y, Y9, squared;        \
	ON_AXIS(squared, squared);          \
	VSUBPS       squared, y, squared;   \
	VFMADD231PS  squared, Y9, Y12;      \
	VFMADD231PS  Y9, Y9, Y11;           \
	VDIVPS       Y11, Y12, Y12;         \
	SHARE(Y12);                         \
	VFNMADD231PS Y8, Y12, x;            \
	VFNMADD231PS Y9, Y12, y;            \
	VFNMADD231PS Y10, Y12, z;           \
	ON_AXIS(y, Y11);                    \
	VSUBPS       Y11, y, y;             \
	VMULPS       x, x, squared;         \
	VFMADD231PS  z, z, squared;         \
	VFMADD231PS  y, y, squared

// R13 points to eight copies each of 0, 1, and the bottom and top of the axis.
#define SHARE(x) \
	VMAXPS (R13), x, x; \
	VMINPS 32(R13), x, x

#define ON_AXIS(x, out) \
	VMAXPS 64(R13), x, out; \
	VMINPS 96(R13), out, out

// NEARER replaces Y0 to Y3 with Y4 to Y7 where Y7 is less than Y3.
#define NEARER \
	VSUBPS    Y3, Y7, Y8;     \
	VBLENDVPS Y8, Y4, Y0, Y0; \
	VBLENDVPS Y8, Y5, Y1, Y1; \
	VBLENDVPS Y8, Y6, Y2, Y2; \
	VMINPS    Y7, Y3, Y3

#define DOT(corner, out) \
	VMULPS      (corner)(SI), Y0, out;    \
	VFMADD231PS (corner+32)(SI), Y1, out; \
	VFMADD231PS (corner+64)(SI), Y2, out

// func siftWide(f *Finder) (count int)
//
// It is siftNarrow with corners in place of boxes: a triangle is picked unless its plane or its bound parts it from the probe.
TEXT ·siftWide(SB), NOSPLIT, $240-16
	MOVQ f+0(FP), R8
	MOVQ Finder_cache(R8), R10

	// The middle goes in X0, half the move and the rise in X1, the reach and the give in X2, the region in X3.
	VEC3(Probe_Base, R8, X0, Y0, X5)
	VEC3(Finder_shift, R8, X1, Y1, X5)
	VADDPD      Y1, Y0, Y0
	VMOVSD      Probe_Travel(R8), X1
	VMOVHPD     (Probe_Travel+8)(R8), X1, X1
	VMOVSD      (Probe_Travel+16)(R8), X5
	VMOVHPD     Probe_Length(R8), X5, X5
	VINSERTF128 $1, X5, Y1, Y1
	VMOVSD      Probe_Reach(R8), X2
	VMOVHPD     Probe_Give(R8), X2, X2
	VCVTPD2PSY  Y0, X0
	VCVTPD2PSY  Y1, X1
	VBROADCASTSS half<>(SB), X5
	VMULPS      X5, X1, X1
	VINSERTPS   $0xdd, X1, X1, X5 // the rise in Y alone
	VADDPS      X1, X0, X0
	VADDPS      X5, X0, X0
	VCVTPD2PSX  X2, X2
	VCVTPD2PSY  Cache_region(R10), X3
	VCVTSD2SS   (Cache_region+region_size)(R10), X2, X4
	VMULSS      slop<>(SB), X4, X4
	VADDSS      X4, X2, X8

	// The probe must lie inside the region.
	VBROADCASTSS sign<>(SB), X7
	VANDNPS      X1, X7, X9
	VANDNPS      X0, X7, X6
	VADDPS       X9, X5, X5
	VADDPS       X6, X5, X5
	VPERMILPS    $0xff, X3, X6
	VSUBSS       X6, X8, X6
	VMAXSS       X4, X6, X6
	VBROADCASTSS X6, X6
	VSUBPS       X6, X3, X3
	VSUBPS       X5, X3, X3
	VMOVMSKPS    X3, DX
	TESTL        $7, DX
	JNE          beyondCore

inside:
	XORL         DX, DX
	MOVL         Cache_count(R10), CX
	TESTL        CX, CX
	JLE          none

	VMOVUPS   X0, 0(SP)
	VMOVUPS   X1, 16(SP)
	VMOVSS    X8, 32(SP)
	VMOVSHDUP X2, X2
	VSUBSS    X2, X8, X8
	VMOVSS    X8, 36(SP)
	VMOVSHDUP X9, X0
	VUNPCKHPS X9, X9, X1
	VADDSS    X0, X9, X9
	VADDSS    X1, X9, X9
	VMULSS    level<>(SB), X9, X9
	VSUBSS    tiny<>(SB), X9, X9
	VMOVSS    X9, 40(SP)
	SPREAD
	MOVQ      (Cache_storage+storage_blocks)(R10), SI
	MOVQ      Finder_tags(R8), DI
	MOVQ      Finder_entries(R8), R11
	LEAQ      ·setBits(SB), R9
	XORL      R12, R12 // the block's first entry

block:
	// A face's plane is cut if the gap is less than the reach: by more than the give, unless the move closes on it.
	PLANES(FACE)
	VANDPS       Y0, SIGN, Y3
	VXORPS       Y3, Y0, Y0
	VXORPS       Y3, Y1, Y1
	VBROADCASTSS 40(SP), Y3
	VBROADCASTSS 36(SP), Y4
	VSUBPS       Y1, Y3, Y1
	VBLENDVPS    Y1, REACH, Y4, Y4
	VSUBPS       Y2, Y0, Y0
	VSUBPS       Y4, Y0, Y0
	VMOVMSKPS    Y0, AX
	VADDPS       Y1, Y1, Y1
	VADDPS       Y1, Y0, Y6
	MOVL         $8, BX
	CMPL         CX, BX
	CMOVLLT      CX, BX
	BZHIL        BX, AX, AX
	MOVL         AX, R14
	UNPARTED
	MOVL         PICKED(SI), BX
	ANDNL        AX, BX, BX
	JNE          renew

list:
	VMOVMSKPS    Y0, BX
	SHLXL        R12, BX, BX
	ORL          BX, Cache_soon(R10)
	VPMOVZXBD    (R9)(AX*8), Y0
	VPERMD       block_tags(SI), Y0, Y1
	VMOVD        R12, X2
	VPBROADCASTD X2, Y2
	VPADDD       Y2, Y0, Y0
	VMOVDQU      Y1, (DI)(DX*4)
	VMOVDQU      Y0, (R11)(DX*4)
	POPCNTL      AX, AX
	ADDL         AX, DX
	ADDQ         $block__size, SI
	ADDL         $8, R12
	SUBL         $8, CX
	JGT          block

	// Those of a plain tree are loaded here, if Near has room.
	TESTL  DX, DX
	JEQ    done
	MOVQ   Cache_only(R10), AX
	TESTQ  AX, AX
	JEQ    done
	MOVQ   (Finder_Near+8)(R8), BX
	LEAQ   (BX)(DX*1), CX
	CMPQ   CX, (Finder_Near+16)(R8)
	JGT    done
	MOVQ   CX, (Finder_Near+8)(R8)
	MOVQ   DI, SI
	MOVQ   R11, R10
	IMUL3Q $Triangle__size, BX, DI
	ADDQ   Finder_Near(R8), DI
	MOVQ   DX, R13
	XORL   CX, CX
	MOVQ   Finder_frame(R8), DX
	AXES(load)

load:
	MOVL (SI)(CX*4), R12
	LOAD(store)
	MOVL $-1, Triangle_Owner(DI)
	MOVL R12, Triangle_slot(DI)
	MOVL (R10)(CX*4), AX
	INCL AX
	MOVL AX, Triangle_entry(DI)
	ADDQ $Triangle__size, DI
	INCL CX
	CMPL CX, R13
	JLT  load
	XORL DX, DX

done:
	MOVQ DX, count+8(FP)
	VZEROUPPER
	RET

none:
	JEQ  done
	MOVQ $const_Crowded, DX
	JMP  done

beyondCore:
	// A thin probe may leave the core by as much as it is thinner than the region.
	VXORPS    X10, X10, X10
	VMINPS    X10, X3, X3
	VDPPS     $0x71, X3, X3, X3
	VSQRTSS   X3, X3, X3
	VADDSS    X8, X3, X3
	VCVTSD2SS (Cache_region+region_radius)(R10), X10, X10
	VUCOMISS  X3, X10
	JHI       inside
	CMPB      Probe_Kind(R8), $const_Glance
	JEQ       inside
	MOVQ      $const_Outside, DX
	JMP       done

renew:
	// Each bound turns to the nearest point of the outline. It is measured to the
	// corners, so it is sound however rough that direction is.
	CMPB         Probe_Kind(R8), $const_Around
	JLT          list
	VMOVUPS      Y6, 208(SP)
	LEAQ         79(SP), R13
	ANDQ         $-32, R13
	VXORPS       Y0, Y0, Y0
	VBROADCASTSS one<>(SB), Y1
	VXORPS       SIGN, RISE, Y2
	VMOVAPS      Y0, (R13)
	VMOVAPS      Y1, 32(R13)
	VMOVAPS      Y2, 64(R13)
	VMOVAPS      RISE, 96(R13)
	EDGE(A, B, Y0, Y1, Y2, Y3)
	EDGE(B, C, Y4, Y5, Y6, Y7)
	NEARER
	EDGE(C, A, Y4, Y5, Y6, Y7)
	NEARER
	VBROADCASTSS small<>(SB), Y4
	VBROADCASTSS short<>(SB), Y7
	VADDPS       Y4, Y3, Y3
	VSQRTPS      Y3, Y3
	VDIVPS       Y3, Y7, Y7
	DOT(A, Y3)
	DOT(B, Y4)
	DOT(C, Y5)
	VMINPS       Y4, Y3, Y3
	VMINPS       Y5, Y3, Y3
	VFMSUB213PS  SLOP(SI), Y7, Y3
	VMULPS       Y7, Y0, Y0
	VMULPS       Y7, Y1, Y1
	VMULPS       Y7, Y2, Y2
	VMOVUPS      Y0, BOUND(0)(SI)
	VMOVUPS      Y1, BOUND(1)(SI)
	VMOVUPS      Y2, BOUND(2)(SI)
	VMOVUPS      Y3, BOUND(3)(SI)
	SPREAD
	VMOVUPS      208(SP), Y6
	MOVL         R14, AX
	UNPARTED
	MOVL         AX, PICKED(SI)
	JMP          list
