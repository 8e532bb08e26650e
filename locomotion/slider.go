package locomotion

import "github.com/amble/amble/geom"

// Slider broadcasts a velocity for as long as a stick is pushed. Its settings
// may change at any time.
type Slider struct {
	Aim      Aim
	Speed    float64 // at full deflection, in metres per second
	DeadZone float64 // deflection, 0 to below 1, that counts as none; speed starts from 0 at its edge
	Curve    Curve
	Fly      bool // go where the aim points, rather than across up

	stick geom.Vec2
}

// DefaultSlider returns a linear slider of up to 3 m/s, relative to the head, with a dead zone of 0.15.
func DefaultSlider() *Slider { return &Slider{Speed: 3, DeadZone: 0.15} }

// Update takes one frame's stick, X right and Y forward. One longer than 1
// counts as 1, and one that is not finite as at rest.
func (s *Slider) Update(stick geom.Vec2) { s.stick = stick.Limit(1) }

// Broadcast implements [Broadcaster].
func (s *Slider) Broadcast(events []Event, player Player) []Event {
	deflection := s.stick.Len()
	if !(deflection > s.DeadZone) {
		return events
	}
	push := s.stick.Unit().Scale(s.Speed * s.Curve.at((deflection-s.DeadZone)/(1-s.DeadZone)))
	aim := player.pose(s.Aim).Rotation
	if s.Fly {
		return append(events, MoveAt(aim.Rotate(geom.Vec3{X: push.X, Z: -push.Y})))
	}
	return append(events, MoveAt(steer(push, aim, player.Up)))
}
