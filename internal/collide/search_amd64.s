//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// PAIR loads boxes i and i+4 into the halves of a register.
#define PAIR(i, half, whole) \
	VMOVDQU     (16*i)(AX), half; \
	VINSERTI128 $1, (16*i+64)(AX), whole, whole

// GAP sets Y4 to how far eight boxes lie from the core along the axis in the lowest bits of
// Y0 and Y1 (their low corners) and of Y2 and Y3 (their high ones).
#define GAP(coreLow, coreHigh) \
	VSHUFPS   $0x88, Y1, Y0, Y4; \
	VSHUFPS   $0x88, Y3, Y2, Y5; \
	VPAND     Y14, Y4, Y4;       \
	VPAND     Y14, Y5, Y5;       \
	VPMAXSD   coreLow, Y4, Y4;   \
	VPMINSD   coreHigh, Y5, Y5;  \
	VPMINSD   Y4, Y5, Y5;        \
	VPSUBD    Y5, Y4, Y4;        \
	VCVTDQ2PS Y4, Y4

#define NEXT_AXIS \
	VPSRLQ $const_laneBits, Y0, Y0; \
	VPSRLQ $const_laneBits, Y1, Y1; \
	VPSRLQ $const_laneBits, Y2, Y2; \
	VPSRLQ $const_laneBits, Y3, Y3

// SPREAD copies each coordinate of a cell to all lanes of a register.
#define SPREAD(cell, x, y, z) \
	VMOVQ        cell, X0;                \
	VPBROADCASTD X0, x;                   \
	VPSRLQ       $const_laneBits, X0, X0; \
	VPBROADCASTD X0, y;                   \
	VPSRLQ       $const_laneBits, X0, X0; \
	VPBROADCASTD X0, z;                   \
	VPAND        Y14, x, x;               \
	VPAND        Y14, y, y

// func searchWide(t *Tree, z *zone, queue, slots []uint32) (found int)
//
// Its queue holds nodes themselves, where that of Tree.search holds their places.
TEXT ·searchWide(SB), NOSPLIT, $0-72
	MOVQ         z+8(FP), AX
	VPCMPEQD     Y14, Y14, Y14
	VPSRLD       $(32-const_cellBits), Y14, Y14
	SPREAD((zone_core+cells_low)(AX), Y8, Y9, Y10)
	SPREAD((zone_core+cells_high)(AX), Y11, Y12, Y13)
	VPBROADCASTD zone_radius(AX), Y7
	VCVTDQ2PS    Y7, Y7
	VMULPS       Y7, Y7, Y7

	MOVQ t+0(FP), R8
	LEAQ ·setBits(SB), R9
	MOVQ queue_base+16(FP), SI // the next node
	MOVQ SI, DI                // the end of the queue
	MOVQ SI, R13               // the next node to prefetch
	MOVQ queue_len+24(FP), R10
	LEAQ (SI)(R10*4), R10
	MOVQ slots_base+40(FP), R11
	XORL R12, R12              // found
	MOVL Tree_root(R8), DX

node:
	MOVL    DX, BX
	SHRL    $const_firstShift, BX
	MOVQ    Tree_nodeBoxes(R8), AX
	TESTL   $const_leafBit, DX
	CMOVQNE Tree_boxes(R8), AX
	LEAQ    (BX)(BX*1), CX
	LEAQ    (AX)(CX*8), AX

	PAIR(0, X4, Y4)
	PAIR(1, X5, Y5)
	VPUNPCKLQDQ Y5, Y4, Y0
	VPUNPCKHQDQ Y5, Y4, Y2
	PAIR(2, X4, Y4)
	PAIR(3, X5, Y5)
	VPUNPCKLQDQ Y5, Y4, Y1
	VPUNPCKHQDQ Y5, Y4, Y3
	GAP(Y8, Y11)
	VMOVAPS     Y4, Y6
	VFMSUB213PS Y7, Y4, Y6
	NEXT_AXIS
	GAP(Y9, Y12)
	VFMADD231PS Y4, Y4, Y6
	NEXT_AXIS
	GAP(Y10, Y13)
	VFMADD231PS Y4, Y4, Y6 // negative where a box reaches the zone

	VMOVMSKPS Y6, AX
	MOVL      DX, CX
	ANDL      $(const_leafBit-1), CX
	BZHIL     CX, AX, AX
	VPMOVZXBD (R9)(AX*8), Y0
	POPCNTL   AX, AX
	TESTL     $const_leafBit, DX
	JNE       leaf

	MOVQ    Tree_nodes(R8), CX
	VPERMD  (CX)(BX*4), Y0, Y0
	VMOVDQU Y0, (DI)
	LEAQ    (DI)(AX*4), DI
	CMPQ    DI, R10
	JHI     full

	// In a large level the lower nodes come from main memory, so ask for each as soon as it is queued.
	CMPQ R13, DI
	JEQ  next

fetch:
	MOVL       (R13), DX
	ADDQ       $4, R13
	MOVL       DX, BX
	SHRL       $const_firstShift, BX
	LEAQ       (BX)(BX*1), CX
	TESTL      $const_leafBit, DX
	JNE        fetchLeaf
	MOVQ       Tree_nodeBoxes(R8), AX
	PREFETCHT0 (AX)(CX*8)
	PREFETCHT0 64(AX)(CX*8)
	PREFETCHT0 127(AX)(CX*8)
	MOVQ       Tree_nodes(R8), AX
	PREFETCHT0 (AX)(BX*4)
	JMP        fetched

fetchLeaf:
	MOVQ       Tree_boxes(R8), AX
	PREFETCHT0 (AX)(CX*8)
	PREFETCHT0 64(AX)(CX*8)
	PREFETCHT0 127(AX)(CX*8)
	IMULQ      $face__size, BX
	ADDQ       Tree_faces(R8), BX
	PREFETCHT0 face_corners(BX)
	PREFETCHT0 (face_corners+64)(BX)
	PREFETCHT0 (face_corners+128)(BX)
	PREFETCHT0 (face_corners+192)(BX)

fetched:
	CMPQ R13, DI
	JNE  fetch

next:
	CMPQ SI, DI
	JEQ  done
	MOVL (SI), DX
	ADDQ $4, SI
	JMP  node

leaf:
	VMOVD        BX, X1
	VPBROADCASTD X1, Y1
	VPADDD       Y1, Y0, Y0
	VMOVDQU      Y0, (R11)(R12*4)
	ADDQ         AX, R12
	CMPQ         R12, slots_len+48(FP)
	JLE          next

full:
	MOVQ $-1, found+64(FP)
	VZEROUPPER
	RET

done:
	MOVQ R12, found+64(FP)
	VZEROUPPER
	RET

// func hasAVX2() bool
TEXT ·hasAVX2(SB), NOSPLIT, $0-1
	MOVB  $0, ret+0(FP)
	MOVL  $1, AX
	CPUID
	NOTL  CX
	TESTL $(1<<12 | 1<<23 | 1<<27 | 1<<28), CX // FMA, POPCNT, XGETBV and AVX
	JNE   done
	XORL  CX, CX
	XGETBV
	NOTL  AX
	TESTL $6, AX                               // the system saves the wide registers
	JNE   done
	MOVL  $7, AX
	CPUID
	NOTL  BX
	TESTL $(1<<3 | 1<<5 | 1<<8), BX            // BMI1, AVX2 and BMI2
	SETEQ ret+0(FP)

done:
	RET
