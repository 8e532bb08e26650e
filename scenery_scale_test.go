package amble_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

var crate = levelOf(box(-0.5, 0, -0.5, 0.5, 1, 0.5))

func crateAt(position geom.Vec3) amble.PlatformDef {
	def := amble.DefaultPlatform(crate)
	def.Pose.Position = position
	return def
}

// What a world has filed and cached is left from its past. A fresh one has only the snapshot.
func TestAWorldWithAPastPlaysAsAFreshOne(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := emptyStage(t, floor)
		var ids []amble.ID
		saved := []*amble.Snapshot{s.save()}
		place := rapid.Custom(func(rt *rapid.T) geom.Vec3 {
			return vec(rapid.Float64Range(-2, 2).Draw(rt, "x"), 0, rapid.Float64Range(-2, 2).Draw(rt, "z"))
		})
		add := func(id amble.ID, err error) { ids = append(ids, expect.Must(id, err)) }
		some := func(rt *rapid.T) amble.ID { return rapid.SampledFrom(append(ids, 0)).Draw(rt, "id") }
		rt.Repeat(map[string]func(*rapid.T){
			"spawn": func(rt *rapid.T) { add(s.Spawn(solid(), place.Draw(rt, "at"))) },
			"platform": func(rt *rapid.T) {
				def := crateAt(place.Draw(rt, "at"))
				def.Velocity.X = rapid.SampledFrom([]float64{0, 0, 3}).Draw(rt, "speed")
				add(s.AddPlatform(def))
			},
			"trigger": func(rt *rapid.T) {
				add(s.AddTrigger(amble.Trigger{Volume: amble.Volume{Center: place.Draw(rt, "at"), Radius: 1}}))
			},
			// These fail, and change nothing, where the ID is of another kind or gone.
			"remove":  func(rt *rapid.T) { _ = s.Remove(some(rt)) },
			"enable":  func(rt *rapid.T) { _ = s.EnablePlatform(some(rt), rapid.Bool().Draw(rt, "on")) },
			"drive":   func(rt *rapid.T) { _ = s.MovePlatform(some(rt), crateAt(place.Draw(rt, "to")).Pose) },
			"save":    func(*rapid.T) { saved = append(saved, s.save()) },
			"restore": func(rt *rapid.T) { expect.OK(rt, s.Restore(rapid.SampledFrom(saved).Draw(rt, "snapshot"))) },
			"play": func(rt *rapid.T) {
				var stored amble.Snapshot
				expect.OK(rt, stored.UnmarshalBinary(expect.Must(s.save().MarshalBinary())))
				fresh := expect.Must(amble.NewWorld(s.Level(), s.Settings()))
				expect.OK(rt, fresh.Restore(&stored))
				way, seen := place.Draw(rt, "way"), [2]string{}
				for i, w := range []*amble.World{s.World, fresh} {
					for range 4 {
						for _, state := range w.States() {
							expect.OK(rt, w.SetInput(state.ID, moving(way.X, way.Z)))
						}
						w.Step()
						seen[i] += fmt.Sprintln(w.Events())
					}
					hit, _ := w.Cast(level.Sphere(vec(0, 0.6, 0).Sub(way), 0.2), way.Scale(3), level.Filter{Characters: true})
					seen[i] += fmt.Sprintln(w.Hash(), w.Platforms(), hit)
				}
				expect.Equal(rt, "what the fresh world did", seen[1], seen[0])
			},
		})
	})
}

func TestAPieceThatAppearsPushesOutWhoeverIsThere(t *testing.T) {
	for _, enabling := range []bool{false, true} {
		s := emptyStage(t, floor)
		if enabling {
			gate := expect.Must(s.AddPlatform(crateAt(vec(0.6, 0, 0))))
			expect.OK(t, s.EnablePlatform(gate, false))
			s.spawn(nimble(), geom.Vec3{}).idle(3)
			expect.OK(t, s.EnablePlatform(gate, true))
		} else {
			s.spawn(nimble(), geom.Vec3{}).idle(3)
			expect.Must(s.AddPlatform(crateAt(vec(0.6, 0, 0))))
		}
		s.idle(1)
		expect.NearVec(t, "feet", s.feet(), vec(-0.2, 0, 0), skin)
	}
}

func TestPlatformsThatWereDrivenAndRestStayWhereTheyAre(t *testing.T) {
	s := emptyStage(t, floor)
	for i := range 600 {
		id := expect.Must(s.AddPlatform(crateAt(vec(0, 50, 0))))
		expect.OK(t, s.MovePlatform(id, crateAt(vec(float64(2*i), 0, 0)).Pose))
	}
	for range 3 {
		s.Step()
	}
	s.spawn(nimble(), vec(4, 1, 0))
	expect.OK(t, s.MovePlatform(3, crateAt(vec(4, 0.1, 0)).Pose))
	s.idle(2)
	expect.NearVec(t, "the rider", s.feet(), vec(4, 1.1, 0), skin)
	last := s.Platforms()[599]
	if !last.Driven || last.Pose.Position != vec(1198, 0, 0) || last.Previous != last.Pose {
		t.Errorf("the last is %+v", last)
	}
}

func TestRemovedCharactersLeaveTheRestAsTheyWere(t *testing.T) {
	def := withProbes(amble.Values{"count": true})
	c := newCrowd(def, 50, 1)
	c.wander()
	hashes := map[amble.ID]uint64{}
	for id := amble.ID(1); id <= 50; id++ {
		if hashes[id] = c.HashCharacter(id); id%3 == 0 {
			expect.OK(t, c.Remove(id))
			hashes[id] = 0
		}
	}
	hit, _ := c.Cast(level.Ray(vec(1.5, 1, 0)), vec(9, 0, 0), level.Filter{Characters: true})
	expect.Equal(t, "the one behind a removed one", hit.ID, 4)
	expect.Equal(t, "characters", len(c.States()), 34)
	for id, want := range hashes {
		expect.Equal(t, "the hash", c.HashCharacter(id), want)
	}
}

// furnish strews pieces and triggers over a square round the origin, one of each to 25 square metres.
func furnish(w *amble.World, count int) {
	for i := range count {
		at := vec(float64(i%316-158)*5, 3, float64(i/316-158)*5)
		expect.Must(w.AddPlatform(crateAt(at)))
		expect.Must(w.AddTrigger(amble.Trigger{Volume: amble.Volume{Center: at.Add(vec(2, 0, 2)), Radius: 0.3}}))
	}
}

func BenchmarkScenery(b *testing.B) {
	for _, count := range []int{0, 100_000} {
		c := newCrowd(amble.DefaultCharacter(), 1000, 2)
		furnish(c.World, count)
		var snapshot amble.Snapshot
		for name, each := range map[string]func(){
			"tick": c.wander, "save": func() { c.Save(&snapshot) }, "hash": func() { c.Hash() },
			"cast": func() {
				for i := range c.States() {
					s := &c.States()[i]
					c.Cast(level.Sphere(s.Position.Add(vec(0, 1.5, 0)), 0.1), s.Move.Scale(20).Add(vec(0, -2, 0)), level.Filter{})
				}
			},
		} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) { perCharacter(b, 1000, each) })
		}
	}
}

// Each reports one change, in a world that has so many pieces, triggers and characters already.
func BenchmarkChange(b *testing.B) {
	for _, count := range []int{1000, 100_000} {
		c := newCrowd(amble.DefaultCharacter(), count, 2)
		furnish(c.World, count)
		piece, def := amble.ID(count+1), amble.DefaultCharacter()
		for name, each := range map[string]func(){
			"add and remove": func() { _ = c.Remove(expect.Must(c.AddPlatform(crateAt(vec(1, 9, 1))))) },
			"switch":         func() { _, _ = c.EnablePlatform(piece, false), c.EnablePlatform(piece, true) },
			"spawn, cast and remove": func() {
				id := expect.Must(c.Spawn(def, vec(1, 0, 1)))
				c.Cast(level.Ray(vec(1, 1, 9)), vec(0, 0, -20), level.Filter{Characters: true})
				_ = c.Remove(id)
			},
		} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				each()
				for b.Loop() {
					each()
				}
			})
		}
	}
}
