package amble

import (
	"errors"
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
)

// PlatformDef describes a piece of geometry that moves. Start from [DefaultPlatform].
// Its motions add up, and start on the tick that it is added.
type PlatformDef struct {
	Shape *level.Level `key:"-"` // any number of platforms can share one
	Pose  geom.Pose    // where Shape starts

	Velocity geom.Vec3 `range:"-1e6 1e6"`
	Swing    geom.Vec3 `range:"-1e6 1e6"` // adds Swing * sin(2 pi t / Period)
	Period   float64   `range:"1e-3 1e9"` // seconds
	Spin     float64   `range:"-1e6 1e6"` // degrees per second, to the right about Axis through Pivot
	Axis     geom.Vec3
	Pivot    geom.Vec3 `range:"-1e8 1e8"` // in the world, at the start
}

// DefaultPlatform returns a platform that stands still, where its shape was built.
func DefaultPlatform(shape *level.Level) PlatformDef {
	return PlatformDef{Shape: shape, Pose: geom.Pose{Rotation: geom.Identity()}, Period: 4, Axis: geom.Vec3{Y: 1}}
}

// poseAt works from the time alone, so no error builds up.
func (d *PlatformDef) poseAt(seconds float64) geom.Pose {
	sin, _ := geom.SinCosDegrees(float64(seconds / d.Period * 360))
	spin := geom.AxisAngle(d.Axis.Unit(), float64(-d.Spin*seconds))
	shift := d.Pivot.Sub(spin.Rotate(d.Pivot)).AddScaled(d.Velocity, seconds).AddScaled(d.Swing, sin)
	return geom.Pose{Position: shift, Rotation: spin}.Mul(geom.Pose{Position: d.Pose.Position, Rotation: d.Pose.Rotation.Unit()})
}

// Platform is a platform at the end of a tick.
type Platform struct {
	Pose     geom.Pose
	Previous geom.Pose // a tick before
	ID       ID
	Enabled  bool // one that is not touches nothing, but still moves
	Driven   bool // by [World.MovePlatform], in place of its built-in motion

	added Tick
	goal  geom.Pose // if driven
}

var platformLayout = layoutOf[Platform]()

// AddPlatform adds a platform until [World.Remove]. The level is not rebuilt.
func (w *World) AddPlatform(def PlatformDef) (ID, error) {
	if err := def.check(); err != nil {
		return 0, err
	}
	w.log(command{op: opAddPlatform, settings: &def, shape: def.Shape})
	w.unshare()
	pose := def.poseAt(0)
	w.platformDefs = append(w.platformDefs, &def)
	w.platforms = append(w.platforms, Platform{ID: w.lastID + 1, Pose: pose, Previous: pose, Enabled: true, added: w.tick})
	w.listMovers()
	return w.newScenery(), nil
}

func (d *PlatformDef) check() error {
	if _, err := fields.Checked(*d); err != nil {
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

// MovePlatform sends a platform to a pose during the next tick, riders and all.
// From then on it moves only when told to.
func (w *World) MovePlatform(id ID, pose geom.Pose) error {
	p := w.platform(id)
	if p == nil {
		return noSuch("platform", id)
	}
	if err := checkPose(pose); err != nil {
		return err
	}
	w.log(command{op: opMovePlatform, id: id, vec: pose.Position, quat: pose.Rotation})
	p.Driven, p.goal = true, geom.Pose{Position: pose.Position, Rotation: pose.Rotation.Unit()}
	return nil
}

// EnablePlatform switches a platform's collision on or off.
func (w *World) EnablePlatform(id ID, enabled bool) error {
	p := w.platform(id)
	if p == nil {
		return noSuch("platform", id)
	}
	w.log(command{op: opEnablePlatform, id: id, flag: enabled})
	p.Enabled = enabled
	w.listMovers()
	w.sceneryChanges++
	return nil
}

// Platforms returns the platforms in order of ID. The slice is the world's own:
// do not change it, or keep it past the next step or command.
func (w *World) Platforms() []Platform { return w.platforms }

// PlatformDef returns the definition of a platform, if there is one with that ID.
func (w *World) PlatformDef(id ID) (PlatformDef, bool) {
	if i, ok := w.platformIndex(id); ok {
		return *w.platformDefs[i], true
	}
	return PlatformDef{}, false
}

func (w *World) platformIndex(id ID) (int, bool) {
	i := slices.IndexFunc(w.platforms, func(p Platform) bool { return p.ID == id })
	return i, i >= 0
}

func (w *World) platform(id ID) *Platform {
	if i, ok := w.platformIndex(id); ok {
		return &w.platforms[i]
	}
	return nil
}

func (w *World) movePlatforms() {
	for i := range w.platforms {
		p := &w.platforms[i]
		p.Previous, p.Pose = p.Pose, p.goal
		if !p.Driven {
			p.Pose = w.builtInPose(i, w.tick+1)
		}
	}
	w.listMovers()
}

// builtInPose returns where platform i's own motion has it at a tick.
func (w *World) builtInPose(i int, tick Tick) geom.Pose {
	added := w.platforms[i].added
	return w.platformDefs[i].poseAt(float64(max(tick, added)-added) / w.settings.Rate)
}

// listMovers gives the motor and the queries the platforms that collide.
func (w *World) listMovers() {
	w.movers = w.movers[:0]
	for i := range w.platforms {
		if p, shape := &w.platforms[i], w.platformDefs[i].Shape; p.Enabled && shape.Len() > 0 {
			bounds := shape.Bounds().Placed(p.Pose).Union(shape.Bounds().Placed(p.Previous))
			w.movers = append(w.movers, motor.Mover{ID: p.ID, Shape: shape, Pose: p.Pose, Previous: p.Previous, Bounds: bounds})
		}
	}
}

// platformVelocity returns how fast the point of a platform that is now at point came there.
func (w *World) platformVelocity(id ID, point geom.Vec3) geom.Vec3 {
	if id == 0 {
		return geom.Vec3{}
	}
	p := w.platform(id)
	if p == nil || p.Pose == p.Previous {
		return geom.Vec3{}
	}
	return point.Sub(p.Previous.ToWorld(p.Pose.ToLocal(point))).Scale(w.settings.Rate)
}
