// CORNER loads a corner of the face at AX, less the origin in Y15.
#define CORNER(i, out) \
	MOVL    (face_corners+4*i)(AX), BX; \
	LEAQ    (BX)(BX*2), BX;             \
	VMOVUPD (R9)(BX*8), out;            \
	VSUBPD  Y15, out, out

// TURN is Frame.turn, with the columns of the axes in Y12 to Y14.
#define TURN(v) \
	VPERMPD $0x00, v, Y5; \
	VPERMPD $0x55, v, Y6; \
	VPERMPD $0xaa, v, v;  \
	VMULPD  Y12, Y5, Y5;  \
	VMULPD  Y13, Y6, Y6;  \
	VMULPD  Y14, v, v;    \
	VADDPD  Y6, Y5, Y5;   \
	VADDPD  v, Y5, v

#define COLUMN(i, half, whole) \
	VMOVSD      (Frame_x+8*i)(DX), half;       \
	VMOVHPD     (Frame_y+8*i)(DX), half, half; \
	VMOVSD      (Frame_z+8*i)(DX), X0;         \
	VINSERTF128 $1, X0, whole, whole

// AXES readies LOAD for the frame at DX and the tree at AX. It sets R8, R9, R11 and Y11 to Y15.
#define AXES(upright) \
	MOVQ    Tree_faces(AX), R8;           \
	MOVQ    Tree_vertices(AX), R9;        \
	MOVBLZX Frame_turned(DX), R11;        \
	VXORPD  X11, X11, X11;                \
	VEC3(Frame_Origin, DX, X15, Y15, X0); \
	TESTL   R11, R11;                     \
	JEQ     upright;                      \
	COLUMN(0, X12, Y12);                  \
	COLUMN(1, X13, Y13);                  \
	COLUMN(2, X14, Y14)

// LOAD is Stored.Place, but for the owner and the entry, from the slot in R12 to the triangle at DI.
// What follows a normal in memory is no number, and slow to multiply. Each store covers the fourth lane of the one before.
#define LOAD(upright) \
	IMUL3Q       $face__size, R12, AX;         \
	ADDQ         R8, AX;                       \
	CORNER(0, Y0);                             \
	CORNER(1, Y1);                             \
	CORNER(2, Y2);                             \
	VBLENDPD     $7, face_normal(AX), Y11, Y3; \
	VMULPD       Y3, Y0, Y4;                   \
	VEXTRACTF128 $1, Y4, X5;                   \
	VUNPCKHPD    X4, X4, X6;                   \
	VADDSD       X6, X4, X4;                   \
	VADDSD       X5, X4, X4;                   \
	TESTL        R11, R11;                     \
	JEQ          upright;                      \
	TURN(Y0);                                  \
	TURN(Y1);                                  \
	TURN(Y2);                                  \
	TURN(Y3);                                  \
upright:                                       \
	VMOVUPD      Y3, Triangle_Normal(DI);      \
	VMOVSD       X4, Triangle_offset(DI);      \
	VMOVUPD      Y0, Triangle_A(DI);           \
	VMOVUPD      Y1, Triangle_B(DI);           \
	VMOVUPD      Y2, Triangle_C(DI);           \
	MOVL         face_index(AX), BX;           \
	MOVL         BX, Triangle_Index(DI)
