package ability

import (
	"errors"
	"math"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
)

var _ = amble.Register("root_motion", DefaultRootMotion)

// RootMotion moves and turns a character as a clip does, through collision.
// It stops at the end of a track that does not loop. A [RestrictRotation] later
// in the list snaps its facing, and the track's moves go by the snapped body.
//
// A level track leaves the character to gravity. One that rises or sinks, such
// as a climb, takes gravity's place.
type RootMotion struct {
	amble.Lifecycle
	amble.Memory[playback]

	Track anim.RootTrack `key:"track"`                // from [anim.Clip.BakeRoot]
	Rate  float64        `key:"rate" range:"0 1000"`  // seconds of the track to each second of play
	Scale float64        `key:"scale" range:"0 1000"` // of its distances

	Position bool `key:"position"` // the track moves the body, in place of the move input
	Rotation bool `key:"rotation"` // the track turns the body, in place of the movement type
}

type playback struct {
	time     float64   `key:"time"`     // in the track, at the end of this tick
	yaw      float64   `key:"yaw"`      // unsnapped, and relative to the frame so that platforms turn it
	velocity geom.Vec3 `key:"velocity"` // for this tick
	climbs   bool      `key:"climbs"`
}

// DefaultRootMotion returns one without a track, which game code starts.
func DefaultRootMotion() *RootMotion {
	r := &RootMotion{Lifecycle: amble.DefaultLifecycle(), Rate: 1, Scale: 1, Position: true, Rotation: true}
	r.Start, r.Concurrent = amble.CueManual, false
	return r
}

// Validate refuses a track that cannot be played.
func (r *RootMotion) Validate() error {
	if err := r.Track.Validate(); err != nil {
		return errors.New("track: " + err.Error())
	}
	return nil
}

// Started rewinds the track.
func (r *RootMotion) Started(c *amble.Character) {
	floor := r.Track.Positions[0].Y
	climbs := slices.ContainsFunc(r.Track.Positions, func(p geom.Vec3) bool { return p.Y != floor })
	*r.State(c) = playback{yaw: c.Yaw - c.FrameYaw, climbs: climbs}
}

// Update plays one tick of the track.
func (r *RootMotion) Update(c *amble.Character) {
	const (
		rounding = 1e-9 // seconds that a sum of ticks can fall short
		maxSpeed = 1e6  // metres per second, as for any character
	)
	s := r.State(c)
	if !r.Track.Loop && s.time >= r.Track.Duration-rounding {
		c.StopAbility(r.Name)
		return
	}
	from := s.time
	s.time += float64(r.Rate * c.TickLength())
	move, turn := r.Track.Delta(from, s.time)
	s.velocity = geom.Upright(c.Up, c.Yaw).Rotate(move).Scale(r.Scale / c.TickLength()).Limit(maxSpeed)
	if s.yaw = geom.WrapHeading(s.yaw + turn); !r.Rotation {
		s.yaw = c.Yaw - c.FrameYaw // ready for a preset that switches Rotation on
	}
}

// AdjustFacing faces as the track does.
func (r *RootMotion) AdjustFacing(c *amble.Character, f *amble.Facing) {
	if r.Rotation {
		f.Yaw, f.Instant = geom.WrapHeading(c.FrameYaw+r.State(c).yaw), true
	}
}

// AdjustMotion moves as the track does.
func (r *RootMotion) AdjustMotion(c *amble.Character, m *amble.Motion) {
	if !r.Position {
		return
	}
	s := r.State(c)
	m.Direction, m.Speed, m.Acceleration = s.velocity.Unit(), s.velocity.Len(), math.Inf(1)
	if s.climbs {
		m.Gravity = geom.Vec3{}
		c.Launch(s.velocity)
	}
}

// Teleporting ends a track that does not loop.
func (r *RootMotion) Teleporting(c *amble.Character) {
	if !r.Track.Loop {
		c.StopAbility(r.Name)
	}
}
