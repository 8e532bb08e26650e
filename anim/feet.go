package anim

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Stance is a character as it is drawn on one frame, with what it stands on. Package view makes one.
type Stance struct {
	Body
	Position geom.Vec3 // of the feet. The model is drawn there, at the body's rotation.
	Way      string    // "crouch", "climb", "swim", "mantle", "slide" or "fly", if one of those is going on

	Terrain level.Querier // nil leaves the feet as animated
	Filter  level.Filter

	Platforms Platforms // nil if nothing moves
	Belt      geom.Vec3 // the velocity of a surface that moves while its triangles do not, such as a conveyor's
}

// Platforms give the pose of what a hit of [Stance.Terrain] names.
type Platforms interface {
	Platform(level.ID) (geom.Pose, bool)
}

// Footstep is a foot coming down.
type Footstep struct {
	Right    bool
	Position geom.Vec3 // of the sole's centre, in the world
	Platform level.ID  // 0 on the level
	Surface  level.Surface
}

// Feet keep a humanoid's feet still on the ground while they bear it, carry them over stairs
// to footholds that are chosen ahead, and move the pelvis to suit. They are not safe for concurrent use.
type Feet struct {
	body     *Humanoid
	feet     [2]foot
	surveyor surveyor
	started  bool
	frame    float64 // seconds of the last
	pelvis   pelvis
	steps    []Footstep
}

// NewFeet returns feet that find the ground on their first frame.
func NewFeet(body *Humanoid) *Feet {
	f := &Feet{body: body, steps: make([]Footstep, 0, 2)}
	for i := range f.feet {
		f.feet[i].route.hurdles = make([]hurdle, 0, maxHurdles)
	}
	return f
}

// Footsteps returns those of the last update, in a slice that the next reuses.
func (f *Feet) Footsteps() []Footstep { return f.steps }

// Planted reports whether the left and the right foot stand on the ground.
func (f *Feet) Planted() (left, right bool) {
	return f.feet[0].mode == footPlanted && f.feet[0].hold.found, f.feet[1].mode == footPlanted && f.feet[1].hold.found
}

// Update edits a pose of the humanoid, dt seconds after the last. The feet step in time
// with the animator's playing state if that has a [State.Pace]. Otherwise, or if it is nil,
// they stand, and take a step whenever the body leaves them behind.
func (f *Feet) Update(stance Stance, animator *Animator, dt float64, pose *Pose) {
	const upright = 0.9 // the cosine of the most that a body on its feet leans
	f.steps, dt = f.steps[:0], elapsed(dt)
	place := geom.Pose{Position: stance.Position, Rotation: stance.Rotation}
	if pose.skeleton != f.body.skeleton || !place.IsFinite() || !(stance.Velocity.Len() < maxRate) || !stance.Belt.IsFinite() {
		f.started = false
		return
	}
	before, fresh := f.surveyor.place, !f.started || f.jumps(&stance, dt) || f.stalls(&stance, dt)
	f.frame = dt
	f.surveyor, f.started = surveyor{stance.Terrain, stance.Filter, place, f.body.size}, true
	onFoot := stance.Grounded && stance.Terrain != nil && (stance.Way == "" || stance.Way == "crouch") && stance.Rotation.Up().Dot(stance.Up) > upright

	velocity, keep := across(place.Rotation.Inverse().Rotate(stance.Velocity)), geom.Damp(1, 0, freeHalfLife, dt)
	if fresh {
		f.feet[0].mode, f.feet[1].mode, f.pelvis, keep = footFree, footFree, pelvis{duck: f.pelvis.duck}, 0
	}
	moved := func(c *carrier) geom.Pose { return place.Inverse().Mul(c.ride(&stance, dt)).Mul(before) }
	var paces [2]pace
	for side := range paces {
		foot, leg, p := &f.feet[side], &f.body.legs[side], &paces[side]
		*p = pace{surveyor: &f.surveyor, leg: leg, facing: f.body.facing, animated: leg.footing(pose), velocity: velocity, dt: dt}
		if animator != nil {
			p.cue = animator.cue(side)
		}
		if !onFoot || foot.mode == footFree {
			foot.hang(p, keep)
		} else {
			foot.carry(moved(&foot.carrier))
		}
	}
	if !onFoot || f.feet[0].mode == footFree {
		f.pelvis.hang(keep)
	} else {
		f.pelvis.carry(moved(&f.pelvis.carrier))
	}
	if onFoot {
		under := f.surveyor.beside(touch{normal: above}, geom.Vec3{})
		ground := f.groundAhead(under, velocity)
		if fresh { // as on steady stairs
			f.pelvis.rough = float64(ground.point.Y / 2)
		} else {
			f.pelvis.follow(ground.point.Y, dt)
		}
		f.pelvis.carrier.board(&stance, ground.platform)
		for side := range paces {
			paces[side].ground, paces[side].floor, paces[side].climb = under, f.pelvis.floor, f.pelvis.climb()
			f.step(side, &paces[side], &stance, fresh)
		}
	}
	f.bendLegs(pose, &paces, dt)
}

// jumps reports whether the body was put somewhere else, or snapped round, so that the feet should start anew.
func (f *Feet) jumps(stance *Stance, dt float64) bool {
	const fastest, quickest = 40, 1500 // m/s that a platform may add, and degrees a second
	last := &f.surveyor.place
	return stance.Position.Distance(last.Position) > float64(0.5*f.body.size)+float64((stance.Velocity.Len()+fastest)*dt) ||
		stance.Rotation.Mul(last.Rotation.Inverse()).Angle() > 40+float64(quickest*dt)
}

// stalls reports whether one long frame has left the footholds so far behind that the pelvis would sink to reach them.
func (f *Feet) stalls(stance *Stance, dt float64) bool {
	const longest = 0.06 // seconds
	return dt > longest && dt > 2*f.frame && stance.Velocity.Len()*dt > 0.3*f.body.size
}

// A carrier is the platform that something rests on, with its pose on the last frame.
type carrier struct {
	platform level.ID
	pose     geom.Pose
}

func (c *carrier) board(stance *Stance, platform level.ID) {
	*c = carrier{}
	if platform != 0 && stance.Platforms != nil {
		if pose, ok := stance.Platforms.Platform(platform); ok {
			*c = carrier{platform, pose}
		}
	}
}

// ride returns how the carrier has moved in the world since it was boarded.
func (c *carrier) ride(stance *Stance, dt float64) geom.Pose {
	moved, before := geom.Pose{Rotation: geom.Identity()}, c.pose
	if c.board(stance, c.platform); c.platform != 0 {
		moved = c.pose.Mul(before.Inverse())
	}
	moved.Position = moved.Position.AddScaled(stance.Belt, dt)
	return moved
}

func (f *Feet) step(side int, p *pace, stance *Stance, fresh bool) {
	foot := &f.feet[side]
	if fresh && !p.swinging { // It is down at once, below where it is animated and not a stride ahead.
		still := *p
		still.walking, still.velocity = false, geom.Vec3{}
		foot.setOut(&still, landingTime)
		foot.left = 0
		foot.swing(&still)
		foot.carrier.board(stance, foot.hold.platform)
		return
	}
	switch foot.mode {
	case footSwinging:
		if foot.swing(p); foot.mode == footPlanted && foot.hold.found {
			f.steps = append(f.steps, Footstep{side == 1, p.place.ToWorld(foot.spot), foot.hold.platform, foot.hold.surface})
		}
	case footPlanted:
		foot.stand(p)
		fallthrough
	default:
		if seconds := foot.stepTime(p, f.feet[1-side].mode == footPlanted); seconds > 0 {
			foot.setOut(p, seconds)
		}
	}
	foot.carrier.board(stance, foot.hold.platform)
}
