//go:build !amd64 || purego

package collide

import "github.com/amble/amble/geom"

// Without vector instructions a sieve costs more than it saves.
const (
	hasSieve   = false
	sieveSize  = 0
	sieveRange = 0
)

type sieve struct{}

func (*sieve) fill(*Tree, []uint32, geom.Vec3) {}

func (*sieve) near(int, geom.Vec3, float64, float64) uint32 { return 0 }
