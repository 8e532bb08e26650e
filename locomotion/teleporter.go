package locomotion

import (
	"cmp"
	"errors"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// TeleportSettings configures a [Teleporter]. Start from [DefaultTeleportSettings].
type TeleportSettings struct {
	Aim      Aim     // where the arc starts and points
	Speed    float64 // of the arc at its start, in metres per second
	Gravity  float64 // that bends the arc, against the player's up, in metres per second squared
	MaxDrop  float64 // the arc ends this many metres below its start
	Segments int     // straight pieces in a whole arc, 1 to 1024; each costs a ray cast

	Filter   level.Filter // what stops the arc and takes up room
	NoLand   level.Layers // layers that stop the arc but may not be landed on
	Range    float64      // metres from the feet to the target, in a straight line
	MaxSlope float64      // degrees, below 90

	Radius, Height float64 // of the body that must fit, in metres
	StepHeight     float64 // the body stands on things this low beside the target, and keeps clear of higher ones
}

// DefaultTeleportSettings returns settings for a standing adult who aims with the right hand.
func DefaultTeleportSettings() TeleportSettings {
	return TeleportSettings{
		Aim: AimRightHand, Speed: 9, Gravity: 9.81, MaxDrop: 10, Segments: 32,
		Range: 10, MaxSlope: 45,
		Radius: 0.3, Height: 1.8, StepHeight: 0.3,
	}
}

func (s *TeleportSettings) validate() error {
	const maxSegments, longest = 1024, 1e6
	within := func(x, low, high float64) bool { return x >= low && x <= high }
	for _, rule := range []struct {
		holds bool
		fault string
	}{
		{s.Aim <= AimRightHand, "Aim is unknown"},
		{within(s.Speed, clearance, longest), "Speed must be from 0.001 to 1e6"},
		{within(s.Gravity, clearance, longest), "Gravity must be from 0.001 to 1e6"},
		{within(s.MaxDrop, clearance, longest), "MaxDrop must be from 0.001 to 1e6"},
		{s.Segments >= 1 && s.Segments <= maxSegments, "Segments must be from 1 to 1024"},
		{s.Range > 0, "Range must be above 0"},
		{s.MaxSlope >= 0 && s.MaxSlope < 90, "MaxSlope must be from 0 to below 90"},
		{within(s.Radius, 10*clearance, longest), "Radius must be from 0.01 to 1e6"},
		{within(s.Height, 2*s.Radius, longest), "Height must be from twice Radius to 1e6"},
		{within(s.StepHeight, 0, s.Height), "StepHeight must be from 0 to Height"},
	} {
		if !rule.holds {
			return errors.New("locomotion: teleport " + rule.fault)
		}
	}
	return nil
}

// Hotspot is a ball in which the game decides how the player lands.
type Hotspot struct {
	Pose   geom.Pose // the centre, and the facing
	Radius float64   // metres

	// FixPosition catches an arc that enters the ball and lands the feet at the
	// centre. Range is checked; slope, layer and head room are not.
	FixPosition bool
	// EyeLevel is like FixPosition but puts the eyes there, as for a seat.
	EyeLevel bool
	// FixFacing turns a player who lands in the ball to the pose's rotation.
	FixFacing bool
}

// Target is where an arc leads.
type Target struct {
	Refusal Refusal
	// Event is the teleport. Its pose places a marker, and on a refusal is where the arc ended.
	Event   Event
	Hit     level.Hit // the geometry that ended the arc; zero if none did
	Hotspot int       // index in [Teleporter.Hotspots], or -1
}

// Teleporter aims an arc while its interactor hovers or selects, and broadcasts
// when a selection ends: the teleport last shown, or [ActionInvalidTarget] if
// that was refused. Its fields may change at any time.
type Teleporter struct {
	Hotspots []Hotspot
	// Blockers stop an arc that enters them, and refuse a landing inside. They stop nothing else.
	Blockers []geom.Box
	// Check, if set, has the last word on a target that passed every other check.
	Check func(Target) Refusal

	world     level.Querier
	settings  TeleportSettings
	selecting bool
	target    Target
	arc       []geom.Vec3
	overlaps  []level.Hit
	pending   []Event
}

// NewTeleporter returns a teleporter for a level, or for a world with its platforms.
func NewTeleporter(world level.Querier, settings TeleportSettings) (*Teleporter, error) {
	if world == nil {
		return nil, errors.New("locomotion: teleporter needs a level or a world")
	}
	if err := settings.validate(); err != nil {
		return nil, err
	}
	return &Teleporter{
		world:    world,
		settings: settings,
		target:   refusedAt(geom.Vec3{}, RefusedDisabled),
		arc:      make([]geom.Vec3, 0, settings.Segments+1),
	}, nil
}

// Update takes one frame's state. Facing is the way to face on landing, X right
// and Y along the arc, such as the stick itself; zero keeps the present facing.
//
// It fails and cancels the selection if the player's poses are not finite or Up
// is not a unit vector, and with [ErrFull] when [MaxQueued] teleports are waiting.
func (t *Teleporter) Update(state State, facing geom.Vec2, player Player) error {
	released := t.selecting && (state == StateNormal || state == StateHover)
	t.selecting, t.arc = false, t.arc[:0]
	switch {
	case released && t.target.Refusal == Accepted:
		return enqueue(&t.pending, t.target.Event)
	case released:
		return enqueue(&t.pending, Act(ActionInvalidTarget))
	case state != StateHover && state != StateSelect:
		return nil
	}
	if !usable(player.Head) || !usable(player.pose(t.settings.Aim)) || !inBounds(player.Feet) {
		return errPose
	}
	if err := player.checkUp(); err != nil {
		return err
	}
	t.selecting = state == StateSelect
	t.target = t.aim(facing, &player)
	return nil
}

// Arc returns the points to draw, from the hand to where the arc ends, or none
// when not aiming. They are valid until the next [Teleporter.Update].
func (t *Teleporter) Arc() []geom.Vec3 { return t.arc }

// Target returns the target last aimed at. It outlasts the selection, so it
// gives the reason for an [ActionInvalidTarget].
func (t *Teleporter) Target() Target { return t.target }

// Broadcast implements [Broadcaster].
func (t *Teleporter) Broadcast(events []Event, _ Player) []Event { return drain(events, &t.pending) }

func (t *Teleporter) aim(facing geom.Vec2, player *Player) Target {
	target := t.trace(player)
	if target.Refusal == Accepted && target.Hotspot < 0 {
		t.land(&target, player.Up)
	}
	t.face(&target, facing, player)
	target.Refusal = cmp.Or(target.Refusal, t.checkPlace(target.Event.Pose.Position, player.Feet))
	if target.Refusal == Accepted && t.Check != nil {
		target.Refusal = t.Check(target)
	}
	return target
}

func (t *Teleporter) checkPlace(place, feet geom.Vec3) Refusal {
	if place.Distance(feet) > t.settings.Range {
		return RefusedRange
	}
	for _, blocker := range t.Blockers {
		if blocker.Grow(clearance).Contains(place) {
			return RefusedBlocked
		}
	}
	return Accepted
}

// face gives the target the facing of its hotspot, or else the player's choice.
func (t *Teleporter) face(target *Target, facing geom.Vec2, player *Player) {
	event := &target.Event
	for i, spot := range t.Hotspots {
		if target.Hotspot < 0 && !spot.catches() && spot.Pose.Position.Distance(event.Pose.Position) <= spot.Radius &&
			t.inSight(&spot, event.Pose.Position.AddScaled(player.Up, t.settings.Radius), player.Up) {
			target.Hotspot = i
		}
	}
	switch {
	case target.Hotspot >= 0 && t.Hotspots[target.Hotspot].FixFacing:
		event.Rotation, event.Pose.Rotation = RotationAbsolute, t.Hotspots[target.Hotspot].Pose.Rotation.Unit()
	case facing != (geom.Vec2{}) && facing.IsFinite():
		chosen := steer(facing, player.pose(t.settings.Aim).Rotation, player.Up)
		event.Rotation, event.Pose.Rotation = RotationAbsolute, upright(player.Up, chosen)
	default: // only for the marker
		event.Pose.Rotation = upright(player.Up, levelForward(player.Head.Rotation, player.Up))
	}
}

func refusedAt(point geom.Vec3, refusal Refusal) Target {
	return Target{Refusal: refusal, Event: MoveFeetTo(point), Hotspot: -1}
}
