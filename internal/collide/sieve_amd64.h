// VEC3 loads a geom.Vec3 into three lanes of a register, given by both its names, and clears the fourth.
#define VEC3(at, base, half, whole, spare) \
	VMOVUPD     (at)(base), half;     \
	VMOVSD      (at+16)(base), spare; \
	VINSERTF128 $1, spare, whole, whole

// slop is more than the share of its inputs' size that float32 loses of a distance.
DATA slop<>+0(SB)/4, $2e-6
GLOBL slop<>(SB), RODATA|NOPTR, $4
