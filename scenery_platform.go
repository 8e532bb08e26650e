package amble

import (
	"errors"
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// PlatformDef describes a piece of geometry that moves. Start from [DefaultPlatform].
// Its motions add up, and start on the tick that it is added.
type PlatformDef struct {
	Shape *level.Level `key:"-"`    // any number of platforms can share one
	Pose  geom.Pose    `key:"pose"` // where Shape starts

	Velocity geom.Vec3 `key:"velocity" range:"-1e6 1e6"`
	Swing    geom.Vec3 `key:"swing" range:"-1e6 1e6"`  // adds Swing * sin(2 pi t / Period)
	Period   float64   `key:"period" range:"1e-3 1e9"` // seconds
	Spin     float64   `key:"spin" range:"-1e6 1e6"`   // degrees per second, to the right about Axis through Pivot
	Axis     geom.Vec3 `key:"axis"`
	Pivot    geom.Vec3 `key:"pivot" range:"-1e8 1e8"` // in the world, at the start
}

// DefaultPlatform returns a platform that stands still, where its shape was built.
func DefaultPlatform(shape *level.Level) PlatformDef {
	return PlatformDef{Shape: shape, Pose: geom.Pose{Rotation: geom.Identity()}, Period: 4, Axis: geom.Vec3{Y: 1}}
}

// poseAt works from the time alone, so no error builds up.
func (d *PlatformDef) poseAt(seconds float64) geom.Pose {
	pose := geom.Pose{Position: d.Pose.Position, Rotation: d.Pose.Rotation}
	if pose.Rotation != geom.Identity() {
		pose.Rotation = pose.Rotation.Unit()
	}
	var shift geom.Vec3
	if d.Spin != 0 {
		spin := geom.AxisAngle(d.Axis.Unit(), float64(-d.Spin*seconds))
		pose, shift = geom.Pose{Position: spin.Rotate(pose.Position), Rotation: spin.Mul(pose.Rotation)}, d.Pivot.Sub(spin.Rotate(d.Pivot))
	}
	drift := d.drift()
	pose.Position = pose.Position.Add(drift.after(seconds, shift))
	return pose
}

// drift is the motions of a platform that do not turn it.
type drift struct {
	velocity, swing geom.Vec3
	period          float64
}

func (d *PlatformDef) drift() drift { return drift{d.Velocity, d.Swing, d.Period} }

// after adds to a shift what the drift has made of some seconds.
func (d *drift) after(seconds float64, shift geom.Vec3) geom.Vec3 {
	if shift = shift.AddScaled(d.velocity, seconds); d.swing != (geom.Vec3{}) {
		sin, _ := geom.SinCosDegrees(float64(seconds / d.period * 360))
		shift = shift.AddScaled(d.swing, sin)
	}
	return shift
}

// Platform is a platform at the end of a tick.
type Platform struct {
	Pose     geom.Pose `key:"pose"`
	Previous geom.Pose `key:"previous"` // a tick before
	ID       ID        `key:"id"`
	Enabled  bool      `key:"enabled"` // one that is not touches nothing, but still moves
	Driven   bool      `key:"driven"`  // by [World.MovePlatform], in place of its built-in motion

	added Tick      `key:"added"`
	goal  geom.Pose `key:"goal"` // if driven
}

// platform is a [PlatformDef] in a world.
type platform struct {
	*PlatformDef
	platformStatus
}

type platformStatus struct {
	Added    Tick `key:"added"`
	Disabled bool `key:"disabled"`
	Path     path `key:"path"`

	// A driven platform that has long stood still is parked, and no longer a [drivenPlatform].
	Parked   bool      `key:"parked"`
	ParkedAt geom.Pose `key:"parked_at"`
}

var platformKind = defineScenery("platform", func() thing { return new(DefaultPlatform(nil)) })

// AddPlatform adds a platform until [World.Remove]. The level is not rebuilt.
func (w *World) AddPlatform(def PlatformDef) (ID, error) { return w.add(platformKind, &def) }

func (p *platformStatus) check() error {
	if p.Parked {
		return errors.Join(p.Path.check(), checkPose(p.ParkedAt))
	}
	return p.Path.check()
}

// announce has those whom a piece may now overlap get out of it on the next tick, as if it had moved there.
func (*PlatformDef) announce(w *World, id ID, added bool) {
	if m := w.scenery.mover(id); added && m.Enabled {
		for _, item := range w.charactersNear(m.Bounds) {
			if w.crowd.peers[item.Slot].shape.Bounds().Overlaps(m.Bounds) {
				w.states[item.Slot].intruded = true
			}
		}
	}
}

// moves reports whether the platform's pose depends on the tick.
func (p *platform) moves() bool {
	return !p.Parked && (p.Velocity != geom.Vec3{} || p.Swing != geom.Vec3{} || p.Spin != 0 || p.Path.isUnderWay())
}

// poseOn returns where the platform's own motion has it on a tick.
func (p *platform) poseOn(tick Tick, rate float64) geom.Pose {
	if p.Parked {
		return p.ParkedAt
	}
	pose := p.poseAt(secondsSince(p.Added, tick, rate))
	if len(p.Path.Waypoints) > 0 {
		return p.along(pose, tick, rate)
	}
	return pose
}

func secondsSince(added, tick Tick, rate float64) float64 {
	return float64(max(tick, added)-added) / rate
}

func (d *PlatformDef) prepare() error {
	if err := fields.Check(*d); err != nil {
		return err
	}
	switch {
	case d.Shape == nil:
		return errors.New("a platform needs a shape")
	case d.Axis.Len() == 0:
		return fields.Fault("axis", "is zero")
	}
	return checkPose(d.Pose)
}

func checkPose(pose geom.Pose) error {
	const unitTolerance = 1e-3
	if !(math.Abs(pose.Rotation.Dot(pose.Rotation)-1) < unitTolerance) {
		return fields.Fault("pose.rotation", "is not a unit quaternion; start from geom.Identity")
	}
	return checkVec("pose.position", pose.Position, maxCoordinate)
}

// EnablePlatform switches a platform's collision on or off.
func (w *World) EnablePlatform(id ID, enabled bool) error { return do(w, enablePlatform{id, enabled}) }

type enablePlatform struct {
	Platform ID   `key:"platform"`
	Enabled  bool `key:"enabled"`
}

var _ = defineCommand("enable_platform", enablePlatform{})

func (cmd enablePlatform) apply(w *World) error {
	if w.scenery.mover(cmd.Platform) == nil {
		return w.noSuch("platform", cmd.Platform)
	}
	if p := *w.scenery.find(cmd.Platform); p.Disabled == cmd.Enabled {
		p.Disabled = !cmd.Enabled
		w.scenery.put(p)
		p.thing.(announcer).announce(w, p.id, true)
	}
	return nil
}

// Platforms returns the platforms in order of ID. The slice is the world's own:
// do not change it, or keep it past the next step or command.
func (w *World) Platforms() []Platform { return w.scenery.listPlatforms() }

// PlatformDef returns the definition of a platform, if there is one with that ID.
func (w *World) PlatformDef(id ID) (PlatformDef, bool) {
	if slot, ok := w.scenery.movers.Find(id); ok {
		return *w.scenery.platforms[slot].PlatformDef, true
	}
	return PlatformDef{}, false
}
