//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA one<>+0(SB)/8, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $8
DATA least<>+0(SB)/8, $1e-30 // minLengthSquared
GLOBL least<>(SB), RODATA|NOPTR, $8

#define ZERO Y15
#define ONE Y14
#define LENGTH Y13

#define UP_TO(x, limit, out) \
	VMAXPD ZERO, x, out; \
	VMINPD limit, out, out

// AXIS turns a row of corners into the edges from them, and the corners less the base.
#define AXIS(corners, edges, base) \
	VPERMPD      $0x49, corners, edges; \
	VSUBPD       corners, edges, edges; \
	VBROADCASTSD base, Y6;              \
	VSUBPD       Y6, corners, corners

// func nearestOnEdgesWide(t *Triangle, base geom.Vec3, length float64) (point geom.Vec3, squared float64)
//
// It is nearestOnEdgesNarrow, operation for operation, with an edge in each lane.
TEXT ·nearestOnEdgesWide(SB), NOSPLIT, $128-72
	MOVQ         t+0(FP), AX
	VMOVUPD      Triangle_A(AX), Y0
	VMOVUPD      Triangle_C(AX), Y2
	VUNPCKLPD    Triangle_B(AX), Y0, Y3
	VUNPCKHPD    Triangle_B(AX), Y0, Y4
	VUNPCKLPD    Y0, Y2, Y5
	VUNPCKHPD    Y0, Y2, Y6
	VINSERTF128  $1, X5, Y3, Y0
	VINSERTF128  $1, X6, Y4, Y1
	VPERM2F128   $0x31, Y5, Y3, Y2
	AXIS(Y0, Y3, base_X+8(FP))
	AXIS(Y1, Y4, base_Y+16(FP))
	AXIS(Y2, Y5, base_Z+24(FP))
	VXORPD       X15, X15, X15
	VBROADCASTSD one<>(SB), ONE
	VBROADCASTSD length+32(FP), LENGTH

	// Level goes in Y6, and toward in Y7.
	VMULPD       Y3, Y3, Y6
	VMULPD       Y5, Y5, Y7
	VBROADCASTSD least<>(SB), Y8
	VADDPD       Y7, Y6, Y6
	VADDPD       Y8, Y6, Y6
	VMULPD       Y3, Y0, Y7
	VMULPD       Y5, Y2, Y8
	VSUBPD       Y7, ZERO, Y7
	VSUBPD       Y8, Y7, Y7

	VDIVPD Y6, Y7, Y8
	UP_TO(Y8, ONE, Y8)
	VMULPD Y8, Y4, Y8
	VADDPD Y8, Y1, Y8
	UP_TO(Y8, LENGTH, Y8)
	VSUBPD Y1, Y8, Y8
	VMULPD Y4, Y8, Y8
	VADDPD Y8, Y7, Y7
	VMULPD Y4, Y4, Y8
	VADDPD Y8, Y6, Y6
	VDIVPD Y6, Y7, Y7
	UP_TO(Y7, ONE, Y7)

	// The points go in Y0 to Y2, and the squares of their distances in Y3.
	VMULPD  Y7, Y3, Y3
	VMULPD  Y7, Y4, Y4
	VMULPD  Y7, Y5, Y5
	VADDPD  Y3, Y0, Y0
	VADDPD  Y4, Y1, Y1
	VADDPD  Y5, Y2, Y2
	UP_TO(Y1, LENGTH, Y4)
	VSUBPD  Y4, Y1, Y4
	VMULPD  Y0, Y0, Y3
	VMULPD  Y4, Y4, Y4
	VMULPD  Y2, Y2, Y5
	VADDPD  Y4, Y3, Y3
	VADDPD  Y5, Y3, Y3
	VMOVUPD Y0, (SP)
	VMOVUPD Y1, 32(SP)
	VMOVUPD Y2, 64(SP)

	// The first of the least wins. The fourth lane repeats the first.
	VPERMPD   $0x49, Y3, Y4
	VPERMPD   $0x92, Y3, Y5
	VMINPD    Y3, Y4, Y4
	VMINPD    Y5, Y4, Y4
	VCMPPD    $0, Y4, Y3, Y3
	VMOVMSKPD Y3, AX
	ORL       $8, AX
	TZCNTL    AX, AX
	VMOVSD    X4, squared+64(FP)
	MOVQ      (SP)(AX*8), BX
	MOVQ      32(SP)(AX*8), CX
	MOVQ      64(SP)(AX*8), DX
	MOVQ      BX, point_X+40(FP)
	MOVQ      CX, point_Y+48(FP)
	MOVQ      DX, point_Z+56(FP)
	VZEROUPPER
	RET
