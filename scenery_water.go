package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Water is a place to swim, for characters that have an ability such as ability.Swim. Its
// surface is where the volume ends along a character's up: the top of a box, or all round a sphere.
type Water struct {
	Volume
	Flow geom.Vec3 `key:"flow" range:"-1e4 1e4"` // the velocity of its current

	Platform ID `key:"platform"` // that it is fixed to, if any; the rest is then in the axes of that one's shape
}

var waterKind = defineScenery("water", func() thing { return new(Water) })

// AddWater adds water until [World.Remove].
func (w *World) AddWater(water Water) (ID, error) { return w.addFixture(waterKind, &water) }

func (w *Water) prepare() error                  { return w.check(*w) }
func (w *Water) place() (geom.Box, level.Layers) { return w.bounds(), ^level.Layers(0) }
func (w *Water) fixedTo() ID                     { return w.Platform }

func (w *Water) holds(c *Character) (string, bool) { return "", c.immersion(w).Depth > 0 }

// Immersion is how a character is in water.
type Immersion struct {
	Depth    float64   // of the feet below the surface
	Flow     geom.Vec3 // in the world's axes, and relative to the platform
	Platform ID        // that the water is fixed to, or 0
}

// Water returns how deep the capsule's axis is in water, if it is in any. Where waters overlap, the highest surface holds.
func (c *Character) Water() (deepest Immersion, found bool) {
	if !c.world.scenery.has(waterKind) {
		return deepest, false
	}
	for _, item := range c.volumesNear(c.Capsule().Bounds()) {
		if w, ok := c.world.scenery.volume(item).(*Water); ok {
			if in := c.immersion(w); in.Depth > deepest.Depth {
				deepest, found = in, true
			}
		}
	}
	return deepest, found
}

func (c *Character) immersion(w *Water) Immersion {
	if pose, ok := c.world.scenery.poseOf(w); ok {
		if in, out := w.span(pose.ToLocal(c.Position), pose.Rotation.Inverse().Rotate(c.Up)); in <= out && in <= c.Height && out > 0 {
			return Immersion{Depth: out, Flow: pose.Rotation.Rotate(w.Flow), Platform: w.Platform}
		}
	}
	return Immersion{}
}
