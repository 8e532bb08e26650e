package bridge

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
)

// Settings that are numbers or functions in Go, and names in a host. Each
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

func (c curveName) curve() locomotion.Curve {
	if c == ease {
		return locomotion.Ease
	}
	return nil
}

func (e *engine) interactorState() locomotion.State {
	return locomotion.State(e.whole("state", uint32(locomotion.StateSelect)))
}

// link keeps a broadcaster connected to a player until it is disposed.
type link struct {
	player      *player
	broadcaster locomotion.Broadcaster
}

func (l *link) connect(p *player, b locomotion.Broadcaster) {
	l.player, l.broadcaster = p, b
	p.controls.Broadcasters = append(p.controls.Broadcasters, b)
}

func (l *link) Close() {
	var kept []locomotion.Broadcaster
	for _, b := range l.player.controls.Broadcasters {
		if b != l.broadcaster {
			kept = append(kept, b)
		}
	}
	l.player.controls.Broadcasters = kept
}

type turner struct {
	link
	locomotion.Turner
	Mode  modeName
	Curve curveName
}

func newTurner(e *engine) {
	p, t := e.player(), &turner{Turner: *locomotion.DefaultTurner(), Curve: ease}
	e.keepTuned(t)
	t.connect(p, t)
}

func (t *turner) configure(e *engine) {
	*t = changed(e, *t)
	t.Turner.Mode, t.Turner.Curve = locomotion.TurnMode(t.Mode), t.Curve.curve()
}

func updateTurner(e *engine) { object[*turner](e).Update(e.interactorState(), e.number()) }

type slider struct {
	link
	locomotion.Slider
	Aim   aimName
	Curve curveName
}

func newSlider(e *engine) {
	p, s := e.player(), &slider{Slider: *locomotion.DefaultSlider()}
	e.keepTuned(s)
	s.connect(p, s)
}

func (s *slider) configure(e *engine) {
	*s = changed(e, *s)
	s.Slider.Aim, s.Slider.Curve = locomotion.Aim(s.Aim), s.Curve.curve()
}

func updateSlider(e *engine) { object[*slider](e).Update(e.vec2()) }

type stepper struct {
	link
	locomotion.Stepper
	Aim aimName
}

func newStepper(e *engine) {
	p, s := e.player(), &stepper{Stepper: *locomotion.DefaultStepper()}
	e.keepTuned(s)
	s.connect(p, s)
}

func (s *stepper) configure(e *engine) {
	*s = changed(e, *s)
	s.Stepper.Aim = locomotion.Aim(s.Aim)
}

func updateStepper(e *engine) { object[*stepper](e).Update(e.interactorState(), e.vec2()) }

type thumbstick struct {
	locomotion.Thumbstick
	Directions []sideName
}

func newThumbstick(e *engine) { e.keepTuned(&thumbstick{Thumbstick: *locomotion.DefaultThumbstick(0)}) }

func (t *thumbstick) configure(e *engine) {
	*t = changed(e, *t)
	t.Thumbstick.Directions = 0
	for _, side := range t.Directions {
		t.Thumbstick.Directions |= 1 << side
	}
}

func updateThumbstick(e *engine) { e.put(float64(object[*thumbstick](e).Update(e.vec2()))) }

type teleporter struct {
	link
	*locomotion.Teleporter
	settings teleportSettings
}

type teleportSettings struct {
	locomotion.TeleportSettings
	Aim      aimName
	Hotspots []locomotion.Hotspot
	Blockers []geom.Box
}

func newTeleporter(e *engine) {
	defaults := locomotion.DefaultTeleportSettings()
	t := &teleporter{link: link{player: e.player()}, settings: teleportSettings{TeleportSettings: defaults, Aim: aimName(defaults.Aim)}}
	e.keepTuned(t)
	t.connect(t.player, t)
}

func (t *teleporter) configure(e *engine) {
	settings := changed(e, t.settings)
	settings.TeleportSettings.Aim = locomotion.Aim(settings.Aim)
	// The player's world, and not what is in it now, since a client gets a new one on each join.
	made, err := locomotion.NewTeleporter(t.player.world, settings.TeleportSettings)
	check(err)
	made.Hotspots, made.Blockers = settings.Hotspots, settings.Blockers
	t.Teleporter, t.settings = made, settings
}

func updateTeleporter(e *engine) {
	t, state, facing := object[*teleporter](e), e.interactorState(), e.vec2()
	if self, ok := t.player.avatar(t.player.controls.Character); ok {
		check(t.Update(state, facing, t.player.controls.Player(self.Figure)))
	} else {
		check(t.Update(locomotion.StateDisabled, facing, locomotion.Player{Up: geom.Vec3{Y: 1}}))
	}
	target := t.Target()
	e.putText(target.Refusal.String())
	e.putPose(geom.Pose{Position: target.Event.Pose.Position, Rotation: target.Event.Pose.Rotation.Unit()})
	e.putVec3(target.Hit.Normal)
	e.put(float64(target.Hotspot), float64(len(t.Arc())))
	for _, point := range t.Arc() {
		e.putVec3(point)
	}
}
