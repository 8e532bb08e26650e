package anim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

var grounds = []struct {
	name string
	ground
}{{"flat", flat}, {"upstairs", stairs(0.18)}, {"downstairs", stairs(-0.18)}, {"uphill", slope(25)}, {"downhill", slope(-25)}}

var ahead = view.Sample{Move: xy(0, 1)}

// crossing walks over a ground from end to end, and stops.
func crossing(model *asset.Model, g ground, speed, rate float64, platform func(*amble.PlatformDef)) *trial {
	def := amble.DefaultCharacter()
	def.WalkSpeed = speed
	r := newTrial(model, g, def, platform)
	r.play(9.5/speed, rate, ahead)
	r.play(0.7, rate, view.Sample{})
	return r
}

func TestFeetStayPlanted(t *testing.T) {
	onEveryModel(t, func(t *testing.T, model *asset.Model) {
		for _, g := range grounds {
			for _, speed := range []float64{1.3, 2.5, 4, 7} {
				r := crossing(model, g.ground, speed, 60, nil)
				r.judge(t, fmt.Sprint(g.name, " at ", speed, " m/s"))
				if r.steps < 5 || r.planted < 0.75 {
					t.Errorf("%s at %v m/s: only %d steps and %.1f s planted", g.name, speed, r.steps, r.planted)
				}
			}
		}
	})
}

func TestTheTrialFindsFeetThatAreNotPlanted(t *testing.T) {
	r := newTrial(loadMannequin(), stairs(0.18), amble.DefaultCharacter(), nil)
	for range 90 {
		expect.Must(r.loop.Frame(1./60, ahead))
		stance := r.loop.Stance(r.id)
		r.hero.Update(stance, 1./60, &r.pose)
		r.hero.Animator().Evaluate(&r.pose) // the clips alone
		r.watch(&stance, 1./60)
	}
	if r.slide < 0.1 || r.float < 0.1 || r.sink < 0.05 {
		t.Errorf("got %+v", r.findings)
	}
}

// A jump in a pose is as long at any frame rate, so at a high one it shows as a great speed: here 3 cm is 30 m/s.
func TestNothingPops(t *testing.T) {
	onEveryModel(t, func(t *testing.T, model *asset.Model) {
		for _, g := range grounds {
			r := crossing(model, g.ground, 4, 1000, nil)
			r.judge(t, g.name)
			if r.shoeSpeed > 30 || r.pelvisSpeed > 15 {
				t.Errorf("%s: a shoe reaches %.0f m/s and the pelvis %.0f", g.name, r.shoeSpeed, r.pelvisSpeed)
			}
		}
	})
}

func TestFeetRidePlatforms(t *testing.T) {
	onEveryModel(t, func(t *testing.T, model *asset.Model) {
		for name, platform := range map[string]func(*amble.PlatformDef){
			"a lift":         func(p *amble.PlatformDef) { p.Swing, p.Period = xyz(0, 1.5, 0), 4 },
			"a train":        func(p *amble.PlatformDef) { p.Velocity = xyz(12, 0, 5) },
			"a tilted world": func(p *amble.PlatformDef) { p.Pose.Rotation = geom.Upright(xyz(1, -2, 3).Unit(), 0) },
			"a turntable":    func(p *amble.PlatformDef) { p.Spin = 40 },
		} {
			r := crossing(model, stairs(0.18), 4, 144, platform)
			r.play(0.3, 144, view.Sample{})
			r.judge(t, name)
			r.steps = 0
			r.play(1, 144, view.Sample{})
			expect.Equal(t, "steps while standing on "+name, r.steps, 0)
		}
	})
}

func TestFeetRideAConveyor(t *testing.T) {
	belt := flat
	belt.mesh.Surfaces, belt.mesh.SurfaceNames = slices.Repeat([]level.Surface{1}, len(belt.mesh.Triangles)), []string{"", "belt"}
	for _, platform := range []func(*amble.PlatformDef){nil, func(p *amble.PlatformDef) { p.Spin = 20 }} {
		r, surface := newTrial(loadMannequin(), belt, amble.DefaultCharacter(), platform), amble.DefaultSurface("belt")
		surface.Velocity = xyz(2, 0, 0)
		expect.Must(r.loop.Controls.World.AddSurface(surface))
		r.play(2, 144, view.Sample{})
		expect.Near(t, "the way carried", r.loop.Stance(r.id).Position.Len(), 4, 0.2)
		expect.Equal(t, "steps", r.steps, 0)
	}
}

func TestFeetFollowAnyStick(t *testing.T) {
	onEveryModel(t, func(t *testing.T, model *asset.Model) {
		for _, g := range grounds {
			for _, movement := range []amble.Movement{amble.Strafe, amble.Adventure} {
				def, random := amble.DefaultCharacter(), rand.New(rand.NewPCG(1, 2))
				def.Movement = movement
				r := newTrial(model, g.ground, def, nil)
				r.play(1.2, 60, ahead)
				for range 30 {
					push := []float64{0, 0.3, 1, 1}[random.IntN(4)]
					sample := view.Sample{Move: xy(geom.SinCosDegrees(360 * random.Float64())).Scale(push), Turn: xy(random.Float64()*4-2, 0)}
					r.play(0.1+0.6*random.Float64(), 60, sample)
				}
				r.judge(t, fmt.Sprint(g.name, ", ", movement))
			}
		}
	})
}

func TestFeetStopShortOfAWallAndOfADrop(t *testing.T) {
	onEveryModel(t, func(t *testing.T, model *asset.Model) {
		for name, beyond := range map[string]float64{"a wall": 3, "a ledge too high to climb": 0.4, "a drop": -3} {
			g := ground{slab(0, -30, 3), func(z float64) float64 { return beyond * geom.Clamp(math.Ceil(-z-3), 0, 1) }}
			g.mesh.Append(slab(beyond, 3, 30))
			r := newTrial(model, g, amble.DefaultCharacter(), nil)
			r.play(2, 60, ahead)
			r.play(1, 60, view.Sample{})
			r.judge(t, name)
		}
	})
}

func TestAHeroWithoutACrouchClipDucks(t *testing.T) {
	r := newTrial(loadMannequin(), stairs(0.18), amble.DefaultCharacter(), nil)
	head := expect.Must(r.model.Skeleton.Find("mixamorig:Head"))
	standing := r.pose.Place(head).Origin.Y
	r.play(0.6, 60, view.Sample{Held: amble.ButtonCrouch})
	expect.Near(t, "how far the head goes down", standing-r.pose.Place(head).Origin.Y, 0.55, 0.1)
	r.play(3, 60, view.Sample{Held: amble.ButtonCrouch, Move: xy(0, 1)})
	r.judge(t, "upstairs")
}

func TestFeetStepToTurnOnTheSpotAndThenRest(t *testing.T) {
	r := newTrial(loadMannequin(), flat, amble.DefaultCharacter(), nil)
	r.play(1, 60, view.Sample{Turn: xy(3, 0)})
	r.play(0.6, 60, view.Sample{})
	r.judge(t, "half a turn")
	expect.Near(t, "steps", float64(r.steps), 7, 4)
	r.steps = 0
	r.play(3, 60, view.Sample{})
	expect.Equal(t, "later steps", r.steps, 0)
}

func TestAJumpRisesFallsAndLandsWithoutSkating(t *testing.T) {
	onEveryModel(t, func(t *testing.T, model *asset.Model) {
		for want, move := range map[string]geom.Vec2{"[rise fall land idle]": {}, "[rise fall move]": {Y: 1}} {
			r := newTrial(model, flat, amble.DefaultCharacter(), nil)
			r.play(0.5, 60, view.Sample{Move: move})
			var states []string
			for frame := range 120 {
				r.play(1.01/60, 60, view.Sample{Move: move, Held: amble.ButtonJump})
				if state, _, _ := r.hero.Animator().Playing("body"); frame > 0 && (states == nil || state != states[len(states)-1]) {
					states = append(states, state)
				}
			}
			expect.Equal(t, "states", fmt.Sprint(states), want)
			r.judge(t, want)
		}
	})
}

func TestFeetStartAnewAfterATeleportOrABadFrame(t *testing.T) {
	r := newTrial(loadMannequin(), stairs(0.18), amble.DefaultCharacter(), nil)
	expect.OK(t, r.loop.Controls.World.Teleport(r.id, xyz(3, 3.6, -12)))
	r.hero.Update(r.loop.Stance(r.id), 1./60, &r.pose)
	if left, right := r.hero.Feet().Planted(); !left || !right {
		t.Error("the feet are not down on the first frame")
	}
	nan := xyz(math.NaN(), 0, 0)
	for _, spoil := range []func(*anim.Stance){
		func(s *anim.Stance) { *s = anim.Stance{} },
		func(s *anim.Stance) { s.Position = nan },
		func(s *anim.Stance) { s.Velocity = nan },
		func(s *anim.Stance) { s.Velocity = xyz(1e200, 0, 0) },
		func(s *anim.Stance) { s.Rotation.X = math.Inf(1) },
	} {
		stance := r.loop.Stance(r.id)
		spoil(&stance)
		r.hero.Update(stance, 1./60, &r.pose)
		r.play(0.6, 60, view.Sample{})
		r.findings, r.last.slid = findings{}, [2]float64{}
		r.play(0.5, 60, ahead)
		r.judge(t, "afterwards")
	}
}

func TestALongFrameDoesNotSinkThePelvis(t *testing.T) {
	onEveryModel(t, func(t *testing.T, model *asset.Model) {
		for _, rise := range []float64{0.18, 0, -0.18} {
			lowest := func(stall float64) float64 {
				least := math.Inf(1)
				for start := range 6 {
					r, walk := newTrial(model, stairs(rise), amble.DefaultCharacter(), nil), view.Sample{Move: geom.Vec2{Y: 1}}
					r.play(0.8+0.06*float64(start), 60, walk)
					r.play(1.01*stall, 1/stall, walk)
					for range 20 {
						least = min(least, r.last.pelvis.Y-r.ground.height(r.last.pelvis.Z))
						r.play(1.01/60, 60, walk)
					}
				}
				return least
			}
			usual := lowest(1. / 60)
			for _, stall := range []float64{0.1, 0.25} {
				if sunk := usual - lowest(stall); sunk > 0.06 {
					t.Errorf("on steps of %v m a frame of %v s sinks it by %.2f m", rise, stall, sunk)
				}
			}
		}
	})
}
