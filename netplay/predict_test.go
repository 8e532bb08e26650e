package netplay_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// fairground is a yard with a turntable, a shuttle, a lift and a trigger.
func fairground(t testing.TB) *room {
	r := newRoom(t, yard(10))
	r.def = acrobat()
	turntable, shuttle, lift := slab(-5, -5, 4), slab(4, 5, 3), slab(5, -5, 3)
	turntable.Spin, turntable.Pivot = 45, vec(-5, 0, -5)
	shuttle.Swing = vec(2, 0, 0)
	lift.Swing = vec(0, 1, 0)
	for _, def := range []amble.PlatformDef{turntable, shuttle, lift} {
		expect.Must(r.world.AddPlatform(def))
	}
	expect.Must(r.world.AddTrigger(amble.Trigger{Name: "middle", Volume: amble.Volume{Radius: 3}}))
	return r
}

// playTenMinutes returns the client, and the events that the server had.
func playTenMinutes(t *testing.T, link netsim.Conditions, seed uint64) (*room, *seat, []amble.Event) {
	r := fairground(t)
	r.seed = seed * 100
	s := r.join(link)
	r.run(0.5)
	s.play, s.events = roam(s, seed, false), nil
	var truth []amble.Event
	riding := 0
	r.afterStep = func() {
		truth = append(truth, r.world.Events()...)
		if r.world.State(s.Character()).Ground.Platform != 0 {
			riding++
		}
	}
	r.run(600)
	expect.OK(t, s.Err())
	if riding < 60*rate || count(truth, "jump") < 100 || count(truth, "start:dash") < 50 || count(truth, "teleport") < 30 {
		t.Fatalf("too tame: %d ticks of riding, %d jumps, %d dashes, %d teleports",
			riding, count(truth, "jump"), count(truth, "start:dash"), count(truth, "teleport"))
	}
	t.Logf("%d corrections; %+v", len(s.corrections), s.Stats())
	return r, s, truth
}

func TestACleanLinkIsNeverCorrected(t *testing.T) {
	for seed := range uint64(2) {
		r, s, truth := playTenMinutes(t, jittery, seed)
		if len(s.corrections) > 0 {
			t.Errorf("seed %d: corrections %+v", seed, s.corrections)
		}
		for i, e := range truth {
			if s.events[i] != e {
				t.Fatalf("seed %d: event %d is %+v on the client and %+v on the server", seed, i, s.events[i], e)
			}
		}
		r.wantAgreement(s)
	}
}

func TestALossyLinkIsSeldomCorrected(t *testing.T) {
	for seed := range uint64(2) {
		if _, s, _ := playTenMinutes(t, lossy, seed); len(s.corrections) >= 10 {
			t.Errorf("seed %d: %d corrections in ten minutes: %+v", seed, len(s.corrections), s.corrections)
		}
	}
}

func TestAnyTickRateAndFrameRate(t *testing.T) {
	for _, tickRate := range []float64{10, 30, 60, 144} {
		for _, frameRate := range []float64{4, 11, 24, 45, 60, 90, 240} {
			t.Run(fmt.Sprint(tickRate, " Hz at ", frameRate, " fps"), func(t *testing.T) {
				settings := amble.DefaultSettings()
				settings.Rate = tickRate
				r := newRoomIn(t, expect.Must(amble.NewWorld(yard(10), settings)))
				s := r.connect(jittery, netplay.ClientConfig{})
				s.play = roam(s, 1, false)
				for ticks, frames := 1.0, 0.3; r.now < 30; {
					if r.now = min(ticks/tickRate, frames/frameRate); r.now == ticks/tickRate {
						r.serve()
						ticks++
					} else {
						r.frame(s)
						frames++
					}
				}
				if s.Err() != nil || len(s.corrections) > 0 || float64(s.steps) < 25*min(tickRate, frameRate) {
					t.Errorf("error %v, %d steps, corrections %+v", s.Err(), s.steps, s.corrections)
				}
			})
		}
	}
}

func TestClientsFollowEveryCommand(t *testing.T) {
	swimmer := acrobat()
	swimmer.Presets = []amble.Preset{{Name: "swimming", Set: amble.Values{"walk_speed": 1}}}
	commands := map[string]func(w *amble.World, id amble.ID) error{
		"impulse":    func(w *amble.World, id amble.ID) error { return w.Impulse(id, vec(3, 6, 0)) },
		"teleport":   func(w *amble.World, id amble.ID) error { return w.Teleport(id, vec(-5, 2, -5)) },
		"force look": func(w *amble.World, id amble.ID) error { return w.ForceLook(id, 90, 10) },
		"preset":     func(w *amble.World, id amble.ID) error { return w.SetPreset(id, "swimming", true) },
		"target":     func(w *amble.World, id amble.ID) error { return w.SetTarget(id, amble.TargetPoint(vec(1, 2, 3))) },
		"reconfigure": func(w *amble.World, id amble.ID) error {
			return w.Reconfigure(id, amble.DefaultCharacter())
		},
		"ability": func(w *amble.World, id amble.ID) error {
			_, err := w.StartAbility(id, "crouch")
			return err
		},
		"add a platform": func(w *amble.World, _ amble.ID) error {
			def := slab(0, 0, 9)
			def.Pose.Position.Y, def.Velocity.Y = -0.3, 1
			_, err := w.AddPlatform(def)
			return err
		},
		"remove a platform": func(w *amble.World, _ amble.ID) error { return w.Remove(1) },
		"switch a platform": func(w *amble.World, _ amble.ID) error { return w.EnablePlatform(1, false) },
		"park a platform": func(w *amble.World, _ amble.ID) error {
			return w.MovePlatform(1, geom.Pose{Position: vec(5, 0.1, 5), Rotation: geom.Euler(0, 17, 0)})
		},
		"gravity field": func(w *amble.World, _ amble.ID) error {
			_, err := w.AddGravityField(amble.GravityField{Volume: amble.Volume{Radius: 99}, Strength: 9, Direction: vec(1, 0, 0)})
			return err
		},
	}
	for name, command := range commands {
		t.Run(name, func(t *testing.T) {
			r := fairground(t)
			r.def, r.spawn = swimmer, func(int) geom.Vec3 { return vec(-5, 0.3, -5) }
			s := r.join(steady)
			s.play = roam(s, 3, false)
			r.run(0.5)
			expect.OK(t, command(r.world, s.Character()))
			r.run(0.2) // for the news to arrive
			r.wantAgreement(s)
			r.run(2)
			if len(s.corrections) > 2 || !r.world.Def(s.Character()).Untrusted {
				t.Errorf("corrections %+v; untrusted %v", s.corrections, r.world.Def(s.Character()).Untrusted)
			}
		})
	}
}

func TestClientsFollowARestoredWorld(t *testing.T) {
	r := fairground(t)
	s := r.join(steady)
	s.play = roam(s, 3, false)
	var start amble.Snapshot
	r.world.Save(&start)
	r.run(5)
	expect.OK(t, r.world.Restore(&start))
	r.run(0.2)
	r.wantAgreement(s)
	if ahead := s.World().Tick() - r.world.Tick(); ahead > 20 {
		t.Errorf("the client is %d ticks ahead", ahead)
	}
}

func TestAPlayerKeepsItsOwnCharacterThroughARestoreAndNoOther(t *testing.T) {
	for _, stored := range []bool{false, true} {
		r := newRoom(t, yard(10))
		save := func() (saved *amble.Snapshot) {
			saved = new(amble.Snapshot)
			if r.world.Save(saved); stored {
				expect.OK(t, saved.UnmarshalBinary(expect.Must(saved.MarshalBinary())))
			}
			return saved
		}
		empty := save()
		guard := expect.Must(r.world.Spawn(r.def, vec(5, 0, 0)))
		guarded := save()
		for name, c := range map[string]struct {
			restore func() error
			kept    bool
		}{
			"to after it joined": {func() error { return r.world.Restore(save()) }, true},
			"to another's ID":    {func() error { return r.world.Restore(guarded) }, false},
			"and a spawn": {func() error {
				err := r.world.Restore(empty)
				expect.Must(r.world.Spawn(r.def, vec(0, 0, 0)))
				return err
			}, false},
		} {
			expect.OK(t, r.world.Restore(empty))
			s := r.join(steady)
			if s.Character() != guard {
				t.Fatal("the ID is not used again")
			}
			expect.OK(t, c.restore())
			r.run(0.5)
			if _, seen := s.other(guard); (s.Character() == guard) != c.kept || seen == c.kept {
				t.Errorf("stored %v, %s: the client controls %d", stored, name, s.Character())
			}
		}
	}
}

func TestASnapshotOfAWorldThatWasNeverServedGivesNobodyItsCharacters(t *testing.T) {
	r := newRoom(t, yard(10))
	s, template := r.join(steady), expect.Must(amble.NewWorld(yard(10), amble.DefaultSettings()))
	expect.Equal(t, "the guard's ID", expect.Must(template.Spawn(r.def, vec(5, 0, 0))), s.Character())
	var round amble.Snapshot
	template.Save(&round)
	expect.OK(t, r.world.Load(&round))
	r.run(0.5)
	expect.Equal(t, "the client's character", s.Character(), 0)
}

func TestALoadedGameGivesNobodyAnothersCharacter(t *testing.T) {
	yesterday := newRoom(t, yard(10))
	alice := yesterday.join(steady).Character()
	expect.OK(t, private.Set(yesterday.world, alice, tally{Name: "her hand"}))
	var saved amble.Snapshot
	yesterday.world.Save(&saved)
	expect.OK(t, saved.UnmarshalBinary(expect.Must(saved.MarshalBinary())))

	r := newRoom(t, yard(10))
	s := r.join(steady)
	expect.OK(t, r.world.Load(&saved))
	r.run(1)
	if own, has := private.Get(s.World(), alice); s.Character() != 0 || has {
		t.Errorf("a stranger controls %d, and has %v", s.Character(), own)
	}
	expect.OK(t, s.conn.Player().Control(alice))
	expect.OK(t, r.world.Load(&saved))
	if r.run(1); s.Character() != alice {
		t.Error("a player who was given a character of that game loses it when it is loaded again")
	}
}

func TestAgreementComesWithinARoundTripAndTheBuffer(t *testing.T) {
	for phase := range 6 {
		r := fairground(t)
		s := r.join(jittery)
		s.play = roam(s, 5, false)
		r.run(15 + float64(phase)*dt)
		expect.OK(t, r.world.Impulse(s.Character(), vec(2, 5, 0)))
		commanded := r.now
		r.until(1, func() bool { return len(s.corrections) > 0 })
		if took, limit := r.now-commanded, 0.1+s.Stats().Buffer; took > limit {
			t.Errorf("the correction came after %.3f s; want at most %.3f", took, limit)
		}
		r.wantAgreement(s) // from the very tick of the correction
		if len(s.corrections) != 1 || s.corrections[0].Cause != netplay.CauseGame || s.corrections[0].Distance == 0 {
			t.Errorf("corrections %+v", s.corrections)
		}
	}
}

func TestALostInputIsCorrectedAndNamed(t *testing.T) {
	r := newRoom(t, yard(10))
	s := r.join(steady)
	r.run(1)
	s.up.Loss = 1
	s.hold(amble.Input{Move: geom.Vec2{X: 1}})
	r.run(0.4)
	s.up.Loss = 0
	r.run(0.5)
	r.wantAgreement(s)
	if len(s.corrections) == 0 || s.corrections[0].Cause.String() != "late_input" || s.conn.Player().Stats().Corrections == 0 {
		t.Errorf("corrections %+v, and on the server %+v", s.corrections, s.conn.Player().Stats())
	}
}

func TestAnEventIsReportedOnce(t *testing.T) {
	r := newRoom(t, yard(500))
	s := r.join(steady)
	r.run(1)
	s.events = nil
	s.play = func(tick int) amble.Input {
		if tick%rate == 30 {
			return amble.Input{Held: amble.ButtonJump, Pressed: amble.ButtonJump}
		}
		return amble.Input{}
	}
	var truth []amble.Event
	r.afterStep = func() {
		truth = append(truth, r.world.Events()...)
		expect.OK(t, r.world.Impulse(s.Character(), vec(0.9, 0, 0))) // so every update is a correction
	}
	r.run(10)
	s.hold(amble.Input{})
	r.run(1)
	for _, name := range []string{"jump", "land"} {
		if got, want := count(s.events, name), count(truth, name); got != want || want < 9 || len(s.corrections) < 100 {
			t.Errorf("%d of %q; want %d, over %d corrections", got, name, want, len(s.corrections))
		}
	}
}

func TestTheLookVersionWorksAcrossTheWire(t *testing.T) {
	r := newRoom(t, yard(10))
	s := r.join(steady)
	controls := view.Controls{World: s.World(), Character: s.Character()}
	controls.SetLook(10, 0)
	s.play = func(int) amble.Input { return expect.Must(controls.Next()) }
	r.run(1)
	expect.OK(t, r.world.ForceLook(s.Character(), 135, -20))
	r.afterStep = func() {
		if yaw := r.world.State(s.Character()).LookYaw(); math.Abs(yaw-135) > 0.01 {
			t.Fatalf("inputs that were under way turned the look back to %v", yaw)
		}
	}
	r.run(1)
	r.afterStep = nil
	if yaw, pitch := controls.Look(); math.Abs(yaw-135) > 0.01 || math.Abs(pitch+20) > 0.01 {
		t.Errorf("the view looks at %v, %v", yaw, pitch)
	}
	controls.SetLook(200, 0)
	r.run(0.5)
	if yaw := r.world.State(s.Character()).LookYaw(); math.Abs(yaw-200) > 0.01 || len(s.corrections) != 1 {
		t.Errorf("the look is at %v after corrections %+v", yaw, s.corrections)
	}
}

// largestStride returns the farthest that the drawn character moves in one frame.
func largestStride(r *room, s *seat, seconds float64) (largest float64) {
	last, _ := s.Self()
	s.onFrame = func() {
		self, _ := s.Self()
		largest, last = max(largest, self.Eyes.Position.Distance(last.Eyes.Position)), self
	}
	r.run(seconds)
	s.onFrame = nil
	return largest
}

func TestSmoothing(t *testing.T) {
	shove := func(w *amble.World, id amble.ID) error { return w.Impulse(id, vec(10, 0, 0)) }
	teleport := func(w *amble.World, id amble.ID) error { return w.Teleport(id, vec(1, 0, 0)) }
	for _, c := range []struct {
		name     string
		tracked  bool
		command  func(*amble.World, amble.ID) error
		smoothed bool
	}{{"a shove", false, shove, true}, {"a teleport", false, teleport, false}, {"a shove in VR", true, shove, false}} {
		r := newRoom(t, yard(10))
		r.def.Limits.Tracking = true
		s := r.join(steady)
		s.hold(amble.Input{Tracked: c.tracked, Head: vec(0, 1.65, 0)})
		r.run(1)
		expect.OK(t, c.command(r.world, s.Character()))
		stride := largestStride(r, s, 1.5)
		self, _ := s.Self()
		if distance := s.state().Position.X; distance < 0.8 || c.smoothed != (stride < distance/4) || !c.smoothed && stride < 0.99*distance {
			t.Errorf("%s: %.3f m of %.3f in one frame", c.name, stride, distance)
		}
		if off := self.Body.Position.Distance(s.state().Position); off > 1e-4 {
			t.Errorf("%s: still drawn %v m off", c.name, off)
		}
	}
}

func TestARiderIsReconciledOnItsPlatform(t *testing.T) {
	r := newRoom(t, &level.Level{})
	platform := expect.Must(r.world.AddPlatform(slab(0, 0, 3)))
	s, watcher := r.join(steady), r.join(steady)
	r.run(1)
	local, start := s.state().Position, r.now
	poseAt := func(t float64) geom.Pose {
		return geom.Pose{Position: vec(3-3*math.Cos(t), 1-math.Cos(2*t), 0), Rotation: geom.Euler(0, 40-40*math.Cos(t), 0)}
	}
	r.beforeStep = func() { expect.OK(t, r.world.MovePlatform(platform, poseAt(r.now-start))) }
	s.onFrame = func() {
		self, _ := s.Self()
		pose, _ := s.Platform(platform)
		other, _ := watcher.other(s.Character())
		theirs, _ := watcher.Platform(platform)
		if own, seen := pose.ToLocal(self.Body.Position).Distance(local), theirs.ToLocal(other.Body.Position).Distance(local); own > 0.01 || seen > 0.01 {
			t.Fatalf("the rider is drawn %.4f m off its place, and by another %.4f", own, seen)
		}
	}
	r.run(10)
	if len(s.corrections) == 0 {
		t.Error("no correction was reported")
	}
	for _, c := range s.corrections {
		if c.Cause != netplay.CausePlatform || c.Distance > 0.001 {
			t.Fatalf("correction %+v", c)
		}
	}
	r.beforeStep = nil
	r.run(0.3)
	r.wantAgreement(s) // at rest it is exact again
}

func TestASolidPlayerBlocksThePrediction(t *testing.T) {
	r := newRoom(t, yard(10))
	r.def.Solid = true
	s, wall := r.join(steady), r.join(steady)
	r.run(1)
	s.hold(amble.Input{Move: geom.Vec2{X: 1}})
	s.onFrame = func() {
		if gap := s.state().Position.Distance(wall.state().Position); gap < 0.59 {
			t.Fatalf("predicted to within %.3f m of a solid player", gap)
		}
	}
	r.run(2)
	for _, c := range s.corrections {
		if c.Cause != netplay.CauseCharacter || c.Distance > 0.02 {
			t.Fatalf("correction %+v", c)
		}
	}
	if x := s.state().Position.X; x < 1.3 {
		t.Errorf("it only got to %v", x)
	}
}
