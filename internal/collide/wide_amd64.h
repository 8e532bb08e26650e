// VEC3 loads a geom.Vec3 into three lanes of a register, given by both its names, and clears the fourth.
// It reads a number at a time, as Go has just written them: a wider read would stall.
#define VEC3(at, base, half, whole, spare) \
	VMOVSD      (at)(base), half;         \
	VMOVHPD     (at+8)(base), half, half; \
	VMOVSD      (at+16)(base), spare;     \
	VINSERTF128 $1, spare, whole, whole

#define CONSTANT(name, value) \
	DATA  name<>+0(SB)/4, $value; \
	GLOBL name<>(SB), RODATA|NOPTR, $4

// Rows of a block.
#define FACE(i) (block_face+32*i)
#define BOUND(i) (block_bound+32*i)
#define A block_a
#define B block_b
#define C block_c
#define SLOP block_slop
#define PICKED block_picked
