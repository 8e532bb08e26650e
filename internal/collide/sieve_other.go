//go:build !amd64 || purego

package collide

import "github.com/amble/amble/geom"

// Without vector instructions a sieve costs more than it saves.
const (
	hasSieve  = false
	sieveSize = 1
)

type sieve struct{}

// Prefetch does nothing on this processor.
func Prefetch(*Cache) {}

func (*sieve) expect(*Tree, []uint32) {}

func (*sieve) fill(*Tree, []uint32, geom.Vec3) {}

func (*sieve) keep(kept, slots []uint32, _ geom.Vec3, _, _ float64) []uint32 {
	return append(kept, slots...)
}
