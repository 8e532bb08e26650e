package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
)

// Settings that are numbers or functions in Go, and names elsewhere. Each
// broadcaster below shadows the field that it embeds with one of these.
type (
	aimName   uint8
	modeName  uint8
	curveName uint8
	sideName  uint8
)

func (a *aimName) UnmarshalText(name []byte) error {
	return parse((*uint8)(a), name, "head", "left_hand", "right_hand")
}

func (m *modeName) UnmarshalText(name []byte) error {
	return parse((*uint8)(m), name, "snap_at_start", "snap_at_end", "smooth")
}

func (c *curveName) UnmarshalText(name []byte) error {
	return parse((*uint8)(c), name, "linear", "ease")
}

func (s *sideName) UnmarshalText(name []byte) error {
	return parse((*uint8)(s), name, "left", "right", "forward", "back")
}

func parse(value *uint8, name []byte, names ...string) error {
	return fields.Enum[uint8](names).Parse(value, name)
}

const ease curveName = 1

// curve is the one that is named or, given points, the straight lines between those, evenly spaced from 0 to 1.
func (c curveName) curve(points []float64) locomotion.Curve {
	if last := len(points) - 1; last >= 0 {
		return func(deflection float64) float64 {
			at := deflection * float64(last)
			return geom.Lerp(points[int(at)], points[min(int(at)+1, last)], at-float64(int(at)))
		}
	}
	if c == ease {
		return locomotion.Ease
	}
	return nil
}

// link keeps a broadcaster connected to a player until it is disposed.
type link struct {
	player      Mover
	broadcaster locomotion.Broadcaster
}

type broadcaster interface {
	Tunable
	locomotion.Broadcaster
}

func (l *link) connect(p Mover, b broadcaster, settings amble.Values) (Tunable, error) {
	l.player, l.broadcaster = p, b
	if err := b.configure(settings); err != nil {
		return nil, err
	}
	*p.broadcasters() = append(*p.broadcasters(), b)
	return b, nil
}

func (l *link) Close() {
	var kept []locomotion.Broadcaster
	for _, b := range *l.player.broadcasters() {
		if b != l.broadcaster {
			kept = append(kept, b)
		}
	}
	*l.player.broadcasters() = kept
}

// Turner is a [locomotion.Turner].
type Turner struct {
	link
	locomotion.Turner
	Mode   modeName
	Curve  curveName
	Points []float64 // see curve
}

// TurnerNew makes a broadcaster that turns a player about the head, until it is disposed.
func TurnerNew(player Mover, settings amble.Values) (Tunable, error) {
	t := &Turner{Turner: *locomotion.DefaultTurner(), Curve: ease}
	return t.connect(player, t, settings)
}

func (t *Turner) configure(settings amble.Values) error {
	err := change(t, settings)
	t.Turner.Mode, t.Turner.Curve = locomotion.TurnMode(t.Mode), t.Curve.curve(t.Points)
	return err
}

// TurnerUpdate takes a frame's reading. The axis runs from -1 for left to 1 for right.
func TurnerUpdate(turner *Turner, state locomotion.State, axis float64) { turner.Update(state, axis) }

// Slider is a [locomotion.Slider].
type Slider struct {
	link
	locomotion.Slider
	Aim    aimName
	Curve  curveName
	Points []float64 // see curve
}

// SliderNew makes a broadcaster that moves a player for as long as a stick is pushed, until it is disposed.
func SliderNew(player Mover, settings amble.Values) (Tunable, error) {
	s := &Slider{Slider: *locomotion.DefaultSlider()}
	return s.connect(player, s, settings)
}

func (s *Slider) configure(settings amble.Values) error {
	err := change(s, settings)
	s.Slider.Aim, s.Slider.Curve = locomotion.Aim(s.Aim), s.Curve.curve(s.Points)
	return err
}

// SliderUpdate takes a frame's reading, x right and y forward.
func SliderUpdate(slider *Slider, stick geom.Vec2) { slider.Update(stick) }

// Stepper is a [locomotion.Stepper].
type Stepper struct {
	link
	locomotion.Stepper
	Aim aimName
}

// StepperNew makes a broadcaster that moves a player one step for each selection, until it is disposed.
func StepperNew(player Mover, settings amble.Values) (Tunable, error) {
	s := &Stepper{Stepper: *locomotion.DefaultStepper()}
	return s.connect(player, s, settings)
}

func (s *Stepper) configure(settings amble.Values) error {
	err := change(s, settings)
	s.Stepper.Aim = locomotion.Aim(s.Aim)
	return err
}

// StepperUpdate takes a frame's reading.
func StepperUpdate(stepper *Stepper, state locomotion.State, direction geom.Vec2) {
	stepper.Update(state, direction)
}

// Thumbstick is a [locomotion.Thumbstick].
type Thumbstick struct {
	locomotion.Thumbstick
	Directions []sideName
}

// ThumbstickNew makes an interactor of a stick, which selects in some "directions".
func ThumbstickNew(settings amble.Values) (Tunable, error) {
	return tuned(&Thumbstick{Thumbstick: *locomotion.DefaultThumbstick(0)}, settings)
}

func (t *Thumbstick) configure(settings amble.Values) error {
	err := change(t, settings)
	t.Thumbstick.Directions = 0
	for _, side := range t.Directions {
		t.Thumbstick.Directions |= 1 << side
	}
	return err
}

// ThumbstickUpdate takes a frame's reading, x right and y forward.
func ThumbstickUpdate(thumbstick *Thumbstick, stick geom.Vec2) locomotion.State {
	return thumbstick.Update(stick)
}
