package ability_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

const restrictRotation = "restrict_rotation"

func grid(restriction, offset float64) *ability.RestrictRotation {
	r := ability.DefaultRestrictRotation()
	r.Restriction, r.Offset = restriction, offset
	return r
}

func (s *stage) setGrid(values amble.Values) {
	s.t.Helper()
	s.set(amble.Values{restrictRotation: values})
}

// headingsOfACircle looks all round and returns the headings that the body took, in order of size.
func (s *stage) headingsOfACircle() (headings []float64) {
	for yaw := 0.0; yaw < 360; yaw += 5 {
		s.run(1, looking(yaw, 0))
		headings = append(headings, s.state().Yaw)
	}
	slices.Sort(headings)
	return slices.Compact(headings)
}

func wantHeadings(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the headings are %v, want %v", got, want)
	}
}

func TestTheDefaultGridIsEightWayAndStartsByItself(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultRestrictRotation()), floorWith())
	wantHeadings(t, s.headingsOfACircle(), 0, 45, 90, 135, 180, 225, 270, 315)
	s.wantActive(restrictRotation, true)
	s.wantEvent("start:"+restrictRotation, 1)
	if found, ok := amble.Find[*ability.RestrictRotation](s.Def(s.hero)); !ok || found.Restriction != 45 {
		t.Errorf("found %+v, want the grid", found)
	}
}

func TestTheBodySnapsToTheNearestHeading(t *testing.T) {
	for _, c := range [][2]float64{{45, 0}, {90, 0}, {90, 45}, {180, 90}, {360, 30}, {120, -10}} {
		restriction, offset := c[0], c[1]
		anyUp(t, nimble(grid(restriction, offset)), floorWith(), func(_ *testing.T, s *stage) {
			for k := range 50 {
				yaw := 7.3*float64(k) + 0.11
				s.run(1, looking(yaw, 20))
				s.faces(math.Round((yaw-offset)/restriction)*restriction + offset)
			}
		})
	}
}

func TestAnOffsetTurnsTheWholeGridAsTheGameRuns(t *testing.T) {
	s := newStage(t, nimble(grid(90, 0)), floorWith())
	wantHeadings(t, s.headingsOfACircle(), 0, 90, 180, 270)
	s.setGrid(amble.Values{"offset": 45})
	wantHeadings(t, s.headingsOfACircle(), 45, 135, 225, 315)
	s.setGrid(amble.Values{"restriction": 180, "offset": 90}) // along a side view's X axis
	wantHeadings(t, s.headingsOfACircle(), 90, 270)
	s.wantEvent("start:"+restrictRotation, 1)
}

func TestTheGridIgnoresTheSpawnHeadingAndTurningGround(t *testing.T) {
	s := newStage(t, nimble(), floorWith())
	disc := amble.DefaultPlatform(expect.Must(level.New(box(10, 0, -5, 20, 1, 5))))
	disc.Spin, disc.Pivot = 90, vec(15, 0, 0)
	expect.Must(s.AddPlatform(disc))
	def := nimble(grid(90, 0))
	def.Movement = amble.FreeLook
	s.hero = expect.Must(s.Spawn(def, vec(16, 1, 0), amble.WithHeading(20)))
	s.idle(15)
	s.faces(0)
	s.idle(5) // the platform's small turns add up past 45
	s.faces(90)
}

func TestASlowTurnerStillLeavesItsHeading(t *testing.T) {
	def := nimble(grid(90, 0))
	def.TurnSpeed = 90
	anyUp(t, def, floorWith(), func(_ *testing.T, s *stage) {
		s.run(1, looking(80, 0))
		s.faces(90)
	})
	def.Movement = amble.Tank
	anyUp(t, def, floorWith(), func(_ *testing.T, s *stage) {
		s.run(29, moving(1, 0))
		s.faces(0)
		s.run(2, moving(1, 0))
		s.faces(90)
	})
}

func TestSmoothingTurnsAtTheCharactersSpeedAndSettles(t *testing.T) {
	smooth := grid(90, 0)
	smooth.Smoothing = true
	def := nimble(smooth)
	def.TurnSpeed = 90
	anyUp(t, def, floorWith(), func(t *testing.T, s *stage) {
		s.run(30, looking(80, 0))
		s.faces(45)
		s.run(31, looking(80, 0))
		expect.Near(t, "the settled heading", s.state().Yaw, 90, 0)

		s.set(amble.Values{"turn_speed": 360})
		s.run(5, looking(170, 0))
		s.faces(120)
		s.setGrid(amble.Values{"smoothing": false})
		s.run(1, looking(170, 0))
		s.faces(180)
	})
}

func TestTheGridCanFollowTheLook(t *testing.T) {
	def := nimble(grid(90, 0))
	def.Movement = amble.Adventure
	anyUp(t, def, floorWith(), func(_ *testing.T, s *stage) {
		s.setGrid(amble.Values{"relative_to_look": true})
		for yaw := 30.0; yaw < 400; yaw += 25 {
			in := looking(yaw, 0)
			in.Move = geom.Vec2{X: 0.9, Y: 0.2}
			s.run(1, in)
			s.faces(yaw + 90)
		}
		s.wantEvent(ability.HeadingChanged, 1)
	})
}

func TestBothOffsetsAddToTheLook(t *testing.T) {
	for _, c := range []struct {
		restriction, offset, lookOffset float64
		relative                        bool
		want                            float64
	}{
		{90, 0, 10, true, 130},
		{90, 5, 10, true, 135},
		{360, 0, 0, true, 30},
		{360, 0, 180, true, 210},
		{90, 5, 10, false, 95},
	} {
		r := grid(c.restriction, c.offset)
		r.RelativeToLook, r.LookOffset = c.relative, c.lookOffset
		def := nimble(r)
		def.Movement = amble.Adventure
		anyUp(t, def, floorWith(), func(_ *testing.T, s *stage) {
			in := looking(30, 0)
			in.Move = geom.Vec2{X: 0.9, Y: 0.2}
			s.run(5, in)
			s.faces(c.want)
		})
	}
}

func TestTheLookSourceCanBeSwappedOrMissing(t *testing.T) {
	r := grid(90, 0)
	r.RelativeToLook, r.LookOffset = true, 3
	anyUp(t, nimble(r), floorWith(), func(t *testing.T, s *stage) {
		guide := expect.Must(s.Spawn(nimble(), s.place.ToWorld(vec(5, 0, 0)), amble.WithHeading(-20)))
		for _, c := range []struct {
			source amble.LookSource
			want   float64
		}{{amble.FixedLook(10), 103}, {amble.NoLook(), 90}, {amble.OwnLook(), 83}, {amble.LookOf(guide), 73}} {
			expect.OK(t, s.SetLookSource(s.hero, c.source))
			s.run(1, looking(80, 0))
			s.faces(c.want)
		}
		expect.OK(t, s.Remove(guide))
		s.run(1, looking(80, 0))
		s.faces(90)
	})
}

func TestTheGridKeepsPitchAndRoll(t *testing.T) {
	def := nimble(grid(90, 0))
	def.Look.Freeze, def.Look.FreezeEuler.Z = []amble.Axis{amble.AxisZ}, 15
	anyUp(t, def, floorWith(), func(t *testing.T, s *stage) {
		s.run(1, looking(80, 30))
		want := s.place.Rotation.Mul(geom.Euler(30, 90, 15))
		expect.Near(t, "the error", s.state().Rotation().Inverse().Mul(want).Angle(), 0, 0.01)
	})
}

func TestTheGridLeavesMovementAlone(t *testing.T) {
	in := looking(30, 0)
	in.Move.Y = 1
	s := newStage(t, nimble(grid(90, 0)), floorWith())
	s.run(rate, in)
	s.faces(0)
	expect.NearVec(t, "the position", s.feet(), vec(2.5, 0, -4.330), 0.01)

	s.set(amble.Values{"movement": "tank"}) // which goes the way that it faces
	s.run(rate, in)
	expect.NearVec(t, "a tank's position", s.feet(), vec(2.5, 0, -9.330), 0.01)
}

func TestAGridWithoutSpacingIsRefused(t *testing.T) {
	for _, restriction := range []float64{0, -45, math.NaN(), math.Inf(1)} {
		refused(t, grid(restriction, 0), "restriction")
	}
	s := newStage(t, nimble(grid(90, 0)), floorWith())
	if s.Reconfigure(s.hero, nimble(grid(0, 0))) == nil {
		t.Error("a running character took a grid without spacing")
	}
	def := nimble(grid(90, 0))
	def.Presets = []amble.Preset{{Name: "bad", Set: amble.Values{restrictRotation: amble.Values{"restriction": 0}}}}
	if s.Reconfigure(s.hero, def) == nil {
		t.Error("a preset brought in a grid without spacing")
	}
	s.run(1, looking(80, 0))
	s.faces(90)
}

func TestTheLastAbilityInTheListHasTheLastWord(t *testing.T) {
	for _, c := range []struct {
		abilities []amble.Ability
		want      float64
	}{
		{[]amble.Ability{ability.DefaultRotateTowards(), grid(90, 0)}, 90},
		{[]amble.Ability{grid(90, 0), ability.DefaultRotateTowards()}, 60},
	} {
		anyUp(t, nimble(c.abilities...), floorWith(), func(t *testing.T, s *stage) {
			expect.OK(t, s.SetTarget(s.hero, amble.TargetPoint(s.place.ToWorld(vec(math.Sqrt(3), 1, -1)))))
			s.idle(3)
			s.faces(c.want)
			s.wantActive(restrictRotation, true)
			s.wantActive("rotate_towards", true)
		})
	}
}

func TestTurnEventsAndForcedLooksKeepToTheGrid(t *testing.T) {
	anyUp(t, nimble(grid(90, 0)), floorWith(), func(t *testing.T, s *stage) {
		turn := amble.Input{Events: []locomotion.Event{locomotion.TurnBy(geom.AxisAngle(s.state().Up, -30))}}
		s.run(1, turn)
		s.faces(0)
		s.run(1, turn)
		s.faces(90)
		expect.OK(t, s.ForceLook(s.hero, 170, 0))
		s.idle(1)
		s.faces(180)
	})
}

func TestAStoppedGridComesBackOnlyIfAutomatic(t *testing.T) {
	for _, c := range []struct {
		start amble.Cue
		want  float64
	}{{amble.CueAutomatic, 90}, {amble.CueManual, 80}} {
		r := grid(90, 0)
		r.Start = c.start
		s := newStage(t, nimble(r), floorWith())
		s.start(restrictRotation)
		s.run(1, looking(80, 0))
		s.faces(90)
		expect.Must(s.StopAbility(s.hero, restrictRotation))
		s.wantActive(restrictRotation, false)
		s.run(1, looking(80, 0))
		s.faces(c.want)
	}
}

func TestPresetsOverrideBlockAndRestoreTheGrid(t *testing.T) {
	off := ability.DefaultRestrictRotation()
	off.Enabled = false
	def := nimble(off)
	def.Presets = []amble.Preset{
		{Name: "wading", Set: amble.Values{"walk_speed": 1}},
		{Name: "side_view", BlockedBy: []string{"cutscene"}, Set: amble.Values{
			"walk_speed": 3, restrictRotation: amble.Values{"enabled": true, "restriction": 180, "offset": 90},
		}},
		{Name: "cutscene"},
	}
	in := looking(20, 0)
	in.Move.Y = 1
	anyUp(t, def, floorWith(), func(t *testing.T, s *stage) {
		for _, c := range []struct {
			preset     string
			on         bool
			speed, yaw float64
		}{
			{"side_view", false, 5, 20}, {"side_view", true, 3, 90}, {"wading", true, 1, 90}, {"cutscene", true, 1, 20},
			{"cutscene", false, 1, 90}, {"wading", false, 3, 90}, {"side_view", false, 5, 20},
		} {
			expect.OK(t, s.SetPreset(s.hero, c.preset, c.on))
			expect.Near(t, "the speed", s.speed(in), c.speed, 0.01)
			s.faces(c.yaw)
			s.wantActive(restrictRotation, c.yaw == 90)
		}
	})
}

func TestAnEventTellsOfEachNewHeading(t *testing.T) {
	s := newStage(t, nimble(grid(90, 0)), floorWith())
	for _, yaw := range []float64{0, 30, 50, 100, -60, -100} {
		s.run(1, looking(yaw, 0))
	}
	s.wantEvent(ability.HeadingChanged, 1, 3, 5)
	var headings []float64
	for _, e := range s.events {
		if e.Name == ability.HeadingChanged {
			headings = append(headings, e.Value)
		}
	}
	wantHeadings(t, headings, 0, 90, 270)
}

func TestAGridEasesToItsHeading(t *testing.T) {
	grid := ability.DefaultRestrictRotation()
	grid.Restriction, grid.HalfLife = 90, 0.25
	s := newStage(t, nimble(grid), floorWith())
	for _, want := range []float64{45, 67.5} {
		s.run(rate/4, looking(80, 0))
		s.faces(want)
	}
	s.run(3*rate, looking(80, 0))
	expect.Equal(t, "the heading in the end", s.state().Yaw, 90)
}

func TestAnIdleBodyTurnsWithALookRelativeGrid(t *testing.T) {
	grid := ability.DefaultRestrictRotation()
	grid.Restriction, grid.RelativeToLook = 90, true
	def := nimble(grid)
	def.Movement = amble.Adventure
	anyUp(t, def, floorWith(), func(t *testing.T, s *stage) {
		s.run(2, moving(1, 0.3))
		for _, look := range []float64{30, 60, 90, 250, 0} {
			s.run(1, looking(look, 0))
			s.faces(look + 90)
		}
		s.wantEvent(ability.HeadingChanged, 1)
	})
}

func TestABodyOnItsHeadingIsNotTwisted(t *testing.T) {
	grid := ability.DefaultRestrictRotation()
	grid.Restriction, grid.HalfLife = 90, 0.05
	def := nimble(grid)
	def.Movement = amble.Adventure
	anyUp(t, def, floorWith(), func(t *testing.T, s *stage) {
		twist := func() float64 { return s.state().Body().Move.Dot(s.state().Rotation().Right()) }
		s.run(3, moving(0.8, 0.6))
		expect.Near(t, "the twist halfway round", twist(), math.Sqrt(0.5), 1e-3)
		s.run(rate, moving(0.8, 0.6))
		expect.Near(t, "the twist on the heading", twist(), 0, 1e-3)
	})
}
