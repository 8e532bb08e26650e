package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// GravityField is a place with gravity of its own. Where fields overlap, the
// highest priority holds, and among equals the one that was added first.
type GravityField struct {
	Volume
	Strength  float64   `key:"strength" range:"-1e4 1e4"` // m/s²; 0 is weightless, and below 0 pushes
	Direction geom.Vec3 `key:"direction"`                 // of the pull; zero pulls toward Center
	Priority  int32     `key:"priority"`
}

var gravityFieldKind = defineScenery("gravity_field", func() thing { return new(GravityField) })

// AddGravityField adds a field until [World.Remove].
func (w *World) AddGravityField(field GravityField) (ID, error) {
	return w.add(gravityFieldKind, &field)
}

func (f *GravityField) prepare() error                  { return f.check(*f) }
func (f *GravityField) place() (geom.Box, level.Layers) { return f.bounds(), ^level.Layers(0) }

func (f *GravityField) holds(c *Character) (string, bool) {
	return "", f.contains(c.Position.AddScaled(c.Up, c.pivotHeight()))
}

// GravityAt returns the gravity at a point.
func (w *World) GravityAt(point geom.Vec3) geom.Vec3 {
	if !w.scenery.has(gravityFieldKind) {
		return w.settings.Gravity
	}
	search := &w.threads.workers[0].motor.Search
	return w.gravityAmong(search.Within(&w.space, space.Filter{Kinds: space.Volumes}, geom.Box{Min: point, Max: point}), point)
}

// gravityAt is [World.GravityAt] for a point in the capsule.
func (c *Character) gravityAt(point geom.Vec3) geom.Vec3 {
	if !c.world.scenery.has(gravityFieldKind) {
		return c.world.settings.Gravity
	}
	return c.world.gravityAmong(c.volumesNear(c.Capsule().Bounds().Union(geom.Box{Min: point, Max: point})), point)
}

func (w *World) gravityAmong(volumes []space.Item, point geom.Vec3) geom.Vec3 {
	var strongest *GravityField
	for _, item := range volumes {
		if f, ok := w.scenery.volume(item).(*GravityField); ok && (strongest == nil || f.Priority > strongest.Priority) && f.contains(point) {
			strongest = f
		}
	}
	if strongest == nil {
		return w.settings.Gravity
	}
	direction := strongest.Direction
	if direction == (geom.Vec3{}) {
		direction = strongest.Center.Sub(point)
	}
	return direction.Unit().Scale(strongest.Strength)
}
