package amble

import (
	"errors"
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
)

// Waypoint is a stop on a platform's path, from where the platform would be without one.
type Waypoint struct {
	Offset geom.Vec3 `key:"offset" range:"-1e7 1e7"`
	Turn   float64   `key:"turn" range:"-1e6 1e6"` // degrees to the right about the platform's Axis, through its Pivot

	Time  float64 `key:"time" range:"1e-3 1e6"` // seconds to get here from the stop before; for the first, from the last
	Ease  Ease    `key:"ease"`
	Wait  bool    `key:"wait"`                // it stays here until [World.StartPath] or a [Pickup] sends it on
	Pause float64 `key:"pause" range:"0 1e6"` // seconds before it leaves, after any wait
}

// Ease is how a platform's speed changes on the way to a waypoint.
type Ease uint8

// The eases.
const (
	EaseInOut Ease = iota // from rest to rest
	EaseLinear
	EaseIn  // from rest
	EaseOut // to rest
)

var easeNames = fields.Enum[Ease]{"in_out", "linear", "in", "out"}

// String returns the name used in files.
func (e Ease) String() string { return easeNames.Name(e) }

// MarshalText returns the name used in files.
func (e Ease) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads the name used in files.
func (e *Ease) UnmarshalText(name []byte) error { return easeNames.Parse(e, name) }

func (e Ease) of(t float64) float64 {
	switch e {
	case EaseInOut:
		return float64(float64(t*t) * (3 - float64(2*t)))
	case EaseIn:
		return float64(t * t)
	case EaseOut:
		return float64(t * (2 - t))
	}
	return t
}

// MaxWaypoints is the most on one path.
const MaxWaypoints = 1024

// path is a platform's waypoints, and its last start. Where it is follows from those and the tick.
type path struct {
	Waypoints []Waypoint `key:"waypoints"`
	From      int32      `key:"from"`
	Started   Tick       `key:"started"` // the first tick on its way; 0 for never
	Resting   bool       `key:"resting"` // it has come to a wait since, and costs nothing
}

func (p *path) check() error {
	if len(p.Waypoints) > MaxWaypoints {
		return fields.TooMany("waypoints", len(p.Waypoints), MaxWaypoints)
	}
	if p.From != 0 && uint32(p.From) >= uint32(len(p.Waypoints)) || p.Started != 0 && len(p.Waypoints) == 0 {
		return fields.Fault("from", "is no waypoint")
	}
	if len(p.Waypoints) == 0 {
		return nil
	}
	return fields.Check(*p)
}

func (p *path) isUnderWay() bool { return p.Started != 0 && !p.Resting }

// leg is a place on a path: a share of the way to a waypoint from the one before.
type leg struct {
	to      int
	share   float64
	waiting bool
}

func (p *path) legOn(tick Tick, rate float64) leg {
	at := int(p.From)
	if p.Started == 0 || tick < p.Started {
		return leg{at, 1, p.Started == 0}
	}
	seconds, lap := float64(tick-p.Started+1)/rate, 0.0
	for {
		if seconds -= p.Waypoints[at].Pause; seconds <= 0 {
			return leg{at, 1, false}
		}
		lap += p.Waypoints[at].Pause
		at = (at + 1) % len(p.Waypoints)
		next := &p.Waypoints[at]
		if seconds < next.Time {
			return leg{at, next.Ease.of(seconds / next.Time), false}
		}
		if seconds, lap = seconds-next.Time, lap+next.Time; next.Wait {
			return leg{at, 1, true}
		}
		if at == int(p.From) {
			seconds, lap = math.Mod(seconds, lap), 0
		}
	}
}

// along returns a platform's pose on its path, given the one that it has without.
func (p *platform) along(pose geom.Pose, tick Tick, rate float64) geom.Pose {
	now, stops := p.Path.legOn(tick, rate), p.Path.Waypoints
	offset, degrees := stops[now.to].Offset, stops[now.to].Turn
	if last := &stops[(now.to+len(stops)-1)%len(stops)]; now.share < 1 {
		offset, degrees = last.Offset.Lerp(offset, now.share), geom.Lerp(last.Turn, degrees, now.share)
	}
	turn := geom.AxisAngle(p.Axis.Unit(), -degrees)
	return geom.Pose{Position: p.Pivot.Sub(turn.Rotate(p.Pivot)).Add(offset), Rotation: turn}.Mul(pose)
}

// SetPath puts a platform at the first of some waypoints. It goes to each in turn, then to the
// first again, and clients predict it exactly. With none, it has no path. A door is two that wait:
//
//	world.SetPath(door, amble.Waypoint{Time: 1, Wait: true}, amble.Waypoint{Offset: up, Time: 1, Wait: true})
func (w *World) SetPath(id ID, waypoints ...Waypoint) error { return do(w, setPath{id, waypoints}) }

type setPath struct {
	Platform  ID         `key:"platform"`
	Waypoints []Waypoint `key:"waypoints"`
}

var _ = defineCommand("set_path", setPath{})

func (cmd setPath) apply(w *World) error { return applyPrepared(w, cmd) }

func (cmd setPath) prepared() (command, error) {
	next := newPath{cmd.Platform, path{Waypoints: slices.Clone(cmd.Waypoints)}}
	return next, next.check()
}

type newPath struct {
	platform ID
	path
}

func (cmd newPath) apply(w *World) error {
	if w.scenery.mover(cmd.platform) == nil {
		return w.noSuch("platform", cmd.platform)
	}
	if len(cmd.Waypoints) > 0 && !cmd.Waypoints[0].Wait {
		cmd.Started = w.tick + 1
	}
	return w.scenery.changePath(cmd.platform, cmd.path)
}

// StartPath sends a platform on from the waypoint at which it waits. It reports false if it is on its way.
func (w *World) StartPath(id ID) (started bool, err error) {
	cmd := startPath{id}
	started, err = cmd.try(w)
	return started, done(w, cmd, err)
}

type startPath struct {
	Platform ID `key:"platform"`
}

var _ = defineCommand("start_path", startPath{})

func (cmd startPath) apply(w *World) error {
	_, err := cmd.try(w)
	return err
}

func (cmd startPath) try(w *World) (started bool, err error) {
	at, waiting, ok := w.Waypoint(cmd.Platform)
	switch {
	case w.scenery.mover(cmd.Platform) == nil:
		return false, w.noSuch("platform", cmd.Platform)
	case !ok:
		return false, errNoPath
	case !waiting:
		return false, nil
	}
	err = w.scenery.changePath(cmd.Platform, path{Waypoints: w.scenery.find(cmd.Platform).Path.Waypoints, From: int32(at), Started: w.tick + 1})
	return err == nil, err
}

var (
	errNoPath = errors.New("the platform has no path; give it one with SetPath")
	errDriven = errors.New("the platform is driven by MovePlatform, so it follows no path")
)

// Waypoint returns the index of the one that a platform is at or is going to, and whether it waits there, if it has a path.
func (w *World) Waypoint(id ID) (index int, waiting, ok bool) {
	if slot, found := w.scenery.movers.Find(id); found && len(w.scenery.platforms[slot].Path.Waypoints) > 0 {
		now := w.scenery.platforms[slot].Path.legOn(w.tick, w.settings.Rate)
		return now.to, now.waiting, true
	}
	return 0, false, false
}

// changePath takes a platform that is there.
func (s *scenery) changePath(id ID, to path) error {
	if slot, _ := s.movers.Find(id); s.platforms[slot].driven != 0 || s.platforms[slot].Parked {
		return errDriven
	}
	p := *s.find(id)
	p.Path = to
	s.put(p)
	return nil
}

// restArrivals stops posing the platforms that have come to a wait.
func (s *scenery) restArrivals() {
	for i := len(s.moving) - 1; i >= 0; i-- {
		p, m := &s.platforms[s.moving[i].slot], &s.movers.List[s.moving[i].slot]
		if p.Path.isUnderWay() && m.IsStill() && p.Path.legOn(s.tick-1, s.rate).waiting {
			rested := p.Path
			rested.Resting = true
			_ = s.changePath(m.ID, rested) // refused for one that is driven, which is not posed anyway
		}
	}
}
