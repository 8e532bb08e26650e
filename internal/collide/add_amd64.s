//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "wide_amd64.h"

CONSTANT(sign, 0x80000000)
CONSTANT(exact, 0.5e-6) // slop / 4
CONSTANT(slop, 2e-6)
CONSTANT(unbounded, -1e30)

// SCATTER stores the first three lanes of a register in three rows.
#define SCATTER(x, row) \
	VMOVSS     x, (row)(DI);        \
	VEXTRACTPS $1, x, (row+32)(DI); \
	VEXTRACTPS $2, x, (row+64)(DI)

// func addWide(c *Cache, triangles []Triangle, firstTag uint32)
//
// It keeps corners where addNarrow keeps boxes, and also drops a triangle whose box lies outside the region's.
TEXT ·addWide(SB), NOSPLIT, $0-36
	MOVQ         c+0(FP), R8
	MOVQ         triangles_base+8(FP), SI
	MOVQ         triangles_len+16(FP), CX
	MOVL         firstTag+32(FP), R9
	MOVL         Cache_count(R8), DX
	MOVQ         (Cache_storage+storage_blocks+8)(R8), R10
	SHLL         $3, R10
	MOVL         unbounded<>(SB), R11
	VXORPD       X14, X14, X14
	VBROADCASTSS sign<>(SB), X15
	VCVTPD2PSY   Cache_region(R8), X10 // the core, and the radius
	VPERMILPS    $0xff, X10, X9
	VADDPS       X10, X9, X9           // the region's box
	VCVTSD2SS    (Cache_region+region_size)(R8), X14, X8
	VMULSS       exact<>(SB), X8, X8
	VCVTSS2SD    X8, X8, X8
	JMP          next

triangle:
	CMPL  DX, R10
	JEQ   full
	MOVL  DX, DI
	SHRL  $3, DI
	IMULL $block__size, DI
	ADDQ  (Cache_storage+storage_blocks)(R8), DI
	MOVL  $0, PICKED(DI)
	MOVL  DX, BX
	ANDL  $7, BX
	LEAQ  (DI)(BX*4), DI

	// The plane goes in X3, and the corners in X0 to X2. A sliver that strays from its plane has none.
	VMOVUPD      Triangle_Normal(SI), Y3
	VBLENDPD     $7, Triangle_A(SI), Y14, Y0
	VBLENDPD     $7, Triangle_B(SI), Y14, Y1
	VBLENDPD     $7, Triangle_C(SI), Y14, Y2
	VMULPD       Y3, Y1, Y4
	VMULPD       Y3, Y2, Y5
	VHADDPD      Y5, Y4, Y4
	VEXTRACTF128 $1, Y4, X5
	VADDPD       X5, X4, X4
	VMOVDDUP     Triangle_offset(SI), X6
	VSUBPD       X6, X4, X4
	VSUBPD       X4, X14, X5
	VMAXPD       X5, X4, X4
	VHADDPD      X4, X4, X4
	VCVTPD2PSY   Y3, X3
	VCVTPD2PSY   Y0, X0
	VCVTPD2PSY   Y1, X1
	VCVTPD2PSY   Y2, X2
	VUCOMISD     X8, X4
	JLS          store
	VXORPS       X3, X3, X3

store:
	SCATTER(X3, FACE(0))
	VEXTRACTPS $3, X3, FACE(3)(DI)
	SCATTER(X0, A)
	SCATTER(X1, B)
	SCATTER(X2, C)
	MOVL       R11, BOUND(3)(DI)
	MOVL       Triangle_slot(SI), AX
	ADDL       R9, AX
	MOVL       AX, block_tags(DI)

	VMINPS    X1, X0, X4
	VMAXPS    X1, X0, X0
	VMINPS    X2, X4, X4
	VMAXPS    X2, X0, X0
	VSUBPS    X4, X14, X1
	VMAXPS    X0, X1, X1
	VMOVSHDUP X1, X2
	VUNPCKHPS X1, X1, X5
	VADDSS    X2, X1, X1
	VADDSS    X5, X1, X1
	VMULSS    slop<>(SB), X1, X1
	VMOVSS    X1, SLOP(DI)

	// It is outside if its box is, or if the region's reach along the normal falls short of the plane.
	VSUBPS   X4, X9, X1
	VADDPS   X0, X9, X2
	VORPS    X2, X1, X1
	VANDNPS  X3, X15, X2
	VDPPS    $0x78, X10, X2, X5
	VADDPS   X10, X5, X5
	VSUBPS   X2, X5, X5
	VBLENDPS $8, X5, X1, X1
	XORL     AX, AX
	VTESTPS  X1, X1
	SETEQ    AX
	ADDL     AX, DX
	ADDQ     $Triangle__size, SI

next:
	DECQ CX
	JGE  triangle

done:
	MOVL DX, Cache_count(R8)
	VZEROUPPER
	RET

full:
	MOVL $const_crowded, DX
	JMP  done
