package amble

import (
	"cmp"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/motor"
)

// SurfaceDef says how the triangles with a surface name behave, in the level and
// on every platform. Start from [DefaultSurface].
type SurfaceDef struct {
	Name     string    `key:"name"`
	Traction float64   `key:"traction" range:"0 1e6"`    // multiplies acceleration and braking on it
	Speed    float64   `key:"speed" range:"0 1e3"`       // multiplies the wanted speed on it
	Velocity geom.Vec3 `key:"velocity" range:"-1e4 1e4"` // of a conveyor, in its mesh's axes; it follows a slope
	MaxSlope float64   `key:"max_slope" range:"-1 89"`   // in place of the character's, unless it is below 0
	OneWay   bool      `key:"one_way"`                   // stops only a character that comes down on it from above
}

// DefaultSurface returns a surface that behaves like any other.
func DefaultSurface(name string) SurfaceDef {
	return SurfaceDef{Name: name, Traction: 1, Speed: 1, MaxSlope: -1}
}

var surfaceKind = defineScenery("surface", func() thing { return new(DefaultSurface("")) })

// AddSurface gives a surface name its behaviour until [World.Remove]. Of several for one name, the newest holds.
func (w *World) AddSurface(def SurfaceDef) (ID, error) { return w.add(surfaceKind, &def) }

func (d *SurfaceDef) prepare() error {
	if d.Name == "" {
		return fields.Fault("name", "is empty; want that of a material or a box's surface")
	}
	return fields.Check(*d)
}

// surfaceIndex is the surfaces in the forms that the tick reads.
type surfaceIndex struct {
	surfaces []listedSurface // the newest first
	traits   []motor.Trait   // of those that change what collides
}

type listedSurface struct {
	id ID
	*SurfaceDef
}

func (d *SurfaceDef) list(s *scenery, id ID, present bool) {
	i, _ := slices.BinarySearchFunc(s.surfaces, id, func(l listedSurface, id ID) int { return cmp.Compare(id, l.id) })
	if present {
		s.surfaces = inserted(s.surfaces, i, listedSurface{id, d})
	} else {
		s.surfaces = removed(s.surfaces, i)
	}
	s.traits = s.traits[:0]
	for _, l := range s.surfaces {
		if (l.OneWay || l.MaxSlope >= 0) && s.surfaceNamed(l.Name) == l.SurfaceDef {
			s.traits = append(s.traits, motor.Trait{Surface: l.Name, MinGroundDot: l.minGroundDot(), OneWay: l.OneWay})
		}
	}
}

// minGroundDot returns the cosine of MaxSlope, or 0 if it has none.
func (d *SurfaceDef) minGroundDot() float64 {
	if d.MaxSlope < 0 {
		return 0
	}
	_, cos := geom.SinCosDegrees(d.MaxSlope)
	return cos
}

// grip returns what is left of an acceleration, which may be infinite.
func (d *SurfaceDef) grip(acceleration float64) float64 {
	if d.Traction == 0 {
		return 0
	}
	return float64(acceleration * d.Traction)
}

func (s *surfaceIndex) surfaceNamed(name string) *SurfaceDef {
	for _, l := range s.surfaces {
		if l.Name == name {
			return l.SurfaceDef
		}
	}
	return nil
}

// Surface returns the name and the behaviour of what the character stands or slides on. In the air it has no name.
func (c *Character) Surface() SurfaceDef {
	if !c.Grounded && !c.Sliding {
		return DefaultSurface("")
	}
	name := c.world.SurfaceName(c.Ground.Platform, c.Ground.Surface)
	if d := c.world.scenery.surfaceNamed(name); d != nil {
		return *d
	}
	return DefaultSurface(name)
}

// feelSurface finds the rules of the ground that the character stands on, and returns its velocity as a conveyor.
func (c *Character) feelSurface() (belt geom.Vec3) {
	s := &c.world.scenery
	if len(s.surfaces) == 0 {
		return belt
	}
	c.surface = s.surfaceNamed(c.world.SurfaceName(c.Ground.Platform, c.Ground.Surface))
	if c.surface == nil || c.surface.Velocity == belt {
		return belt
	}
	belt = c.surface.Velocity
	if m := s.mover(c.Ground.Platform); m != nil {
		belt = m.Pose.Rotation.Rotate(belt)
	}
	belt = belt.Across(c.Up)
	return belt.AddScaled(c.Up, -belt.Dot(c.Ground.Normal)/geom.Max(c.Ground.Normal.Dot(c.Up), c.steepestDot()))
}

// steepestDot returns the cosine of the steepest slope that the character can stand on here.
func (c *Character) steepestDot() float64 {
	if c.surface != nil && c.surface.MaxSlope >= 0 {
		return c.surface.minGroundDot()
	}
	return c.rules.motor.MinGroundDot
}
