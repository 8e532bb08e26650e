package ability

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

var _ = amble.Register("align_to_ground", DefaultAlignToGround)

// AlignToGround turns gravity toward the ground underfoot, and so stands the
// character on it: round a loop, or over the rounded edges of a cube. With no
// ground in reach, or once it stops, the world's gravity holds again.
//
// Up turns no faster than [amble.CharacterDef.UpTurnSpeed]. Raise that for tight curves at speed.
type AlignToGround struct {
	amble.Lifecycle
	amble.Memory[footing]

	Reach    float64 `key:"reach" range:"0.05 1e4"`  // metres below the feet at which ground still counts
	MaxAngle float64 `key:"max_angle" range:"0 180"` // degrees of the sharpest edge that it follows; below 90, stairs do not tip it
	HalfLife float64 `key:"half_life" range:"0 100"` // seconds in which up covers half the turn, to hide facets
	Strength float64 `key:"strength" range:"0 1e4"`  // m/s²; 0 for that of the gravity it replaces
}

type footing struct{ normal geom.Vec3 }

// DefaultAlignToGround returns one that is always on, and holds on through a jump.
func DefaultAlignToGround() *AlignToGround {
	return &AlignToGround{Lifecycle: amble.DefaultLifecycle(), Reach: 4, MaxAngle: 60, HalfLife: 0.04}
}

// Started begins from the present up.
func (a *AlignToGround) Started(c *amble.Character) { a.State(c).normal = c.Up }

// AdjustGravity pulls toward the ground.
func (a *AlignToGround) AdjustGravity(c *amble.Character, gravity geom.Vec3) geom.Vec3 {
	// Where the capsule's lower sphere touches stays put as the capsule tilts.
	// A ray's hit would not, and up would never settle.
	s, radius := a.State(c), c.Def().Radius
	sphere := level.Sphere(c.Position.AddScaled(c.Up, radius), radius)
	contact, found := c.Cast(sphere, s.normal.Scale(-a.Reach), level.Filter{})
	if !found {
		s.normal = c.Up
		return gravity
	}
	if a.follows(c, s.normal, contact.Point, contact.Normal) {
		s.normal = contact.Normal
	}
	strength := a.Strength
	if strength == 0 {
		strength = gravity.Len()
	}
	up := c.Up.Lerp(s.normal, geom.Damp(0, 1, a.HalfLife, c.TickLength())).Unit()
	return up.Scale(-strength)
}

// follows reports whether a contact is on ground that bends gently from the last.
// On an edge the contact's normal cannot tell, so it asks the face just beyond.
func (a *AlignToGround) follows(c *amble.Character, last, point, normal geom.Vec3) bool {
	const flat = 1e-9 // between two unit normals of one plane
	if normal.Distance(last) < flat {
		return true
	}
	beyond := float64(c.Def().Radius / 30) // past the contact
	depth := float64(c.Def().Radius / 3)   // that the ray spans on each side of the surface
	start := point.AddScaled(normal, depth).AddScaled(last.Across(normal).Unit(), -beyond)
	face, ok := c.Cast(level.Ray(start), normal.Scale(-2*depth), level.Filter{})
	_, minDot := geom.SinCosDegrees(a.MaxAngle)
	return ok && face.FaceNormal.Dot(last) >= minDot
}
