package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// Support says what holds a character up. Later versions may add kinds.
type Support uint8

// The kinds of support.
const (
	SupportNone   Support = iota // in the air
	SupportGround                // stands on Ground
	SupportSlope                 // slides on Ground that is too steep to stand on
	SupportSeat                  // held in place by a head teleport
	SupportFloat                 // by an ability, such as on a ladder, in water or in flight
	SupportGhost                 // likewise, and passing through the level and platforms
)

var supportNames = fields.Enum[Support]{"none", "ground", "slope", "seat", "float", "ghost"}

// String returns its name, such as "ground".
func (s Support) String() string { return supportNames.Name(s) }

// setSupport is the one place that writes Support and the flags that spell it out.
func (s *State) setSupport(support Support) {
	s.Support, s.Grounded, s.Sliding, s.Seated = support, support == SupportGround, support == SupportSlope, support == SupportSeat
}

// findSupport is for a state from outside, which may have only the flags.
func (s *State) findSupport() {
	switch {
	case s.Seated:
		s.setSupport(SupportSeat)
	case s.Grounded:
		s.setSupport(SupportGround)
	case s.Sliding:
		s.setSupport(SupportSlope)
	default:
		s.setSupport(s.Support)
	}
}

// Ground is what a character stands or slides on. It is zero in the air.
type Ground struct {
	Normal   geom.Vec3     `key:"normal"`
	Platform ID            `key:"platform"` // 0 on the level; may be a character who carries, or what a seat or a climber is fixed to
	Triangle int32         `key:"triangle"` // index in the source mesh; -1 on a character
	foothold float32       `key:"foothold"` // see motor.Ground
	Surface  level.Surface `key:"surface"`
}
