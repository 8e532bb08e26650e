package amble_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

func TestContactsByLayer(t *testing.T) {
	type v = amble.Values
	for name, c := range map[string]struct {
		a, b            amble.Values
		blocked, pushed bool
	}{
		"by default":    {v{}, v{}, false, false},
		"one solid":     {v{"solid": true}, v{}, false, false},
		"both solid":    {v{"solid": true}, v{"solid": true}, true, false},
		"at speed":      {v{"solid": true, "walk_speed": 500}, v{"solid": true, "walk_speed": 70}, true, false},
		"a layer apart": {v{"solid": true, "layer": 2}, v{"solid": true, "ignore_layers": []int{2}}, false, false},
		"soft":          {v{"solid": true, "layer": 2}, v{"solid": true, "soft_layers": []int{2}}, false, true},
	} {
		s := emptyStage(t, floor).spawn(with(c.a), vec(-2, 0, 0))
		other := expect.Must(s.Spawn(with(c.b), vec(2, 0, 0)))
		closest := math.Inf(1)
		for range 120 {
			expect.OK(t, s.SetInput(other, moving(-1, 0)))
			s.run(1, moving(1, 0))
			closest = min(closest, s.State(other).Position.X-s.state().Position.X)
		}
		if blocked := closest > 0.5999; blocked != c.blocked || closest > 0.61 {
			t.Errorf("%s: came within %v", name, closest)
		}
		expect.OK(t, s.Teleport(other, s.state().Position))
		s.idle(90)
		if parted := s.State(other).Position.Distance(s.state().Position) > 0.59; parted != (c.pushed || c.blocked) {
			t.Errorf("%s: parted is %v", name, parted)
		}
	}
}

func TestNobodyStaysOnAnothersHead(t *testing.T) {
	solid := with(amble.Values{"solid": true})
	s := newStage(t, solid)
	below := s.hero
	if state := s.spawn(solid, vec(0, 3, 0)).idle(150)[149]; !state.Grounded || state.Position.Len() < 0.59 {
		t.Errorf("ended at %v", state.Position)
	}
	expect.NearVec(t, "the one below", s.State(below).Position, geom.Vec3{}, skin)
}

// crowd is characters on a square grid who wander and jump.
type crowd struct {
	*amble.World
	random *rand.Rand
	inputs []amble.Input
}

func newCrowd(def amble.CharacterDef, count int, spacing float64) *crowd {
	c := &crowd{World: expect.Must(amble.NewWorld(levelOf(floor), amble.DefaultSettings())), random: rand.New(rand.NewPCG(1, 2))}
	side := int(math.Ceil(math.Sqrt(float64(count))))
	for i := range count {
		expect.Must(c.Spawn(def, vec(float64(i%side)*spacing, 0, float64(i/side)*spacing)))
		c.inputs = append(c.inputs, moving(0, 1))
	}
	return c
}

func (c *crowd) wander() {
	jump := []locomotion.Event{locomotion.Act(locomotion.ActionJump)}
	for i := range c.inputs {
		in := c.inputs[i]
		if tick := int(c.Tick()); tick%30 == 0 {
			c.inputs[i].Look.Yaw = c.random.Int32N(rotator.Turn)
		} else if (tick+7*i)%240 == 0 {
			in.Events = jump
		}
		_ = c.SetInput(c.States()[i].ID, in)
	}
	c.Step()
}

func TestASolidCrowdNeverOverlaps(t *testing.T) {
	def := amble.DefaultCharacter()
	def.Solid, def.JumpSpeed = true, 2
	c := newCrowd(def, 100, 0.65)
	for range 300 {
		c.wander()
		for i, a := range c.States() {
			for _, b := range c.States()[:i] {
				if gap := a.Position.Sub(b.Position).Across(a.Up).Len(); gap < 0.599 {
					t.Fatalf("tick %d: %d and %d are %v apart", c.Tick(), a.ID, b.ID, gap)
				}
			}
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	def := withProbes(amble.Values{"sighting": true})
	def.Solid = true
	one, many := newCrowd(def, 400, 0.7), newCrowd(def, 400, 0.7)
	many.SetThreads(5)
	for range 60 {
		one.wander()
		many.wander()
		if one.Hash() != many.Hash() || !reflect.DeepEqual(one.Events(), many.Events()) || !reflect.DeepEqual(one.Outcomes(), many.Outcomes()) {
			t.Fatalf("they differ on tick %d", one.Tick())
		}
	}
}

func TestAPanicOnAnyThreadReachesTheCaller(t *testing.T) {
	c := newCrowd(withProbes(amble.Values{"explode": true}), 300, 1)
	c.SetThreads(4)
	defer func() {
		if cause := recover(); cause != "exploded" {
			t.Errorf("recovered %v", cause)
		}
	}()
	c.Step()
}

func TestRestoreMendsAWorldAfterAPanic(t *testing.T) {
	def := withProbes(amble.Values{"count": true})
	def.Solid = true
	broken, sound := newCrowd(def, 4, 0.7), newCrowd(def, 4, 0.7)
	var saved amble.Snapshot
	broken.Save(&saved)
	expect.OK(t, broken.Reconfigure(4, withProbes(amble.Values{"explode": true})))
	func() {
		defer func() { expect.Equal(t, "the panic", recover(), "exploded") }()
		broken.Step()
	}()
	expect.OK(t, broken.Restore(&saved))
	for range 30 {
		broken.wander()
		sound.wander()
		if broken.Hash() != sound.Hash() || !reflect.DeepEqual(broken.Events(), sound.Events()) {
			t.Fatalf("they differ on tick %d", sound.Tick())
		}
	}
}

func TestTheTickAndSnapshotsDoNotAllocate(t *testing.T) {
	for _, threads := range []int{1, 2} {
		def := withProbes(amble.Values{"sighting": true, "duration": 0.1, "state": "slow"})
		def.Solid, def.Presets = true, []amble.Preset{{Name: "slow", Set: amble.Values{"walk_speed": 3}}}
		c := newCrowd(def, 130, 1)
		platform := amble.DefaultPlatform(levelOf(box(0, 0, 0, 4, 0.2, 4)))
		platform.Spin = 40
		expect.Must(c.AddPlatform(platform))
		expect.Must(c.AddTrigger(amble.Trigger{Volume: doors["box"]}))
		c.SetThreads(threads)
		var snapshot amble.Snapshot
		var saved []byte
		tick := func() {
			c.wander()
			c.Save(&snapshot)
			_ = c.Restore(&snapshot)
			saved, _ = c.SaveCharacter(saved[:0], 1)
			_, _ = c.RestoreCharacter(saved)
		}
		for range 240 {
			tick()
		}
		if n := testing.AllocsPerRun(100, tick); n > 0 {
			t.Errorf("%v allocations a tick on %d threads", n, threads)
		}
	}
}

func TestAPileUpSortsItselfOut(t *testing.T) {
	s := emptyStage(t, floor, box(0.4, 0, -9, 1, 3, 9))
	for range 12 {
		s.spawn(with(amble.Values{"solid": true}), geom.Vec3{})
	}
	s.idle(300)
	for i, a := range s.States() {
		for _, b := range s.States()[:i] {
			if gap := a.Position.Distance(b.Position); gap < 0.59 {
				t.Errorf("%d and %d are %v apart", a.ID, b.ID, gap)
			}
		}
	}
}

func TestGhostsHideNoSolidCharacter(t *testing.T) {
	for _, ghost := range []amble.Values{{}, {"solid": true, "ignore_layers": []int{0}}, {"soft_layers": []int{5}}} {
		s := emptyStage(t, floor)
		for range 200 {
			s.spawn(with(ghost), geom.Vec3{})
		}
		s.spawn(solid(), geom.Vec3{}).spawn(solid(), vec(-2, 0, 0)).run(60, moving(1, 0))
		expect.Near(t, "where the walker stops", s.feet().X, -0.6, skin)
	}
}

func TestASmallCharacterDoesNotShoveALargeOne(t *testing.T) {
	s := newStage(t, with(amble.Values{"solid": true, "radius": 1.5, "height": 5}))
	large := s.hero
	s.spawn(with(amble.Values{"solid": true, "radius": 0.2, "height": 0.6}), vec(-3, 0, 0)).run(180, moving(1, 0))
	expect.NearVec(t, "the large one", s.State(large).Position, vec(0, skin, 0), skin)
	if x := s.feet().X; x > -0.5 {
		t.Errorf("the small one got to x = %v", x)
	}
}

// explode throws everyone away from the middle of the crowd.
func (c *crowd) explode(speed float64) {
	states := c.States()
	middle := states[0].Position.Lerp(states[len(states)-1].Position, 0.5)
	for i := range states {
		away := states[i].Position.Sub(middle).Unit().Add(vec(0, 0.3, 0))
		_ = c.Impulse(states[i].ID, away.Unit().Scale(speed))
	}
}

func TestAnExplosionMergesNobodyAndOwesNothingToThePast(t *testing.T) {
	c := newCrowd(solid(), 400, 0.9)
	for range 20 {
		c.wander()
	}
	c.explode(500)
	var saved amble.Snapshot
	for range 20 {
		c.Save(&saved)
		fresh := expect.Must(amble.NewWorld(c.Level(), c.Settings()))
		expect.OK(t, fresh.Restore(&saved))
		c.Step()
		fresh.Step()
		expect.Equal(t, "the hash in a fresh world", fresh.Hash(), c.Hash())
		wantApart(t, c.World, 0.59)
	}
}
