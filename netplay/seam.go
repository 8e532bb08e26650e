package netplay

import (
	"math/rand/v2"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/mirror"
)

// The commonest uses of the seam that package [mirror] describes.

func hiddenOf(world *amble.World, id amble.ID) mirror.Hidden {
	return world.Mirror().Character(id, nil)
}

func propOf(world *amble.World, id amble.ID) mirror.Prop {
	return world.Mirror().Prop(mirror.Query{ID: id})
}

func startServing(world *amble.World) {
	_ = world.Mirror().Apply(mirror.Serve{Lineage: rand.Uint32() | 1}) // it cannot fail
}
