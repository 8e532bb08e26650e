package nav_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ambletest"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
)

var solid = tuned(amble.Values{"solid": true})

func TestAnAgentRunsAndStopsShortIfAsked(t *testing.T) {
	g := newGame(worldOf(floor(20)), amble.DefaultCharacter())
	id, agent := g.send(at(-15, 0, 0), at(15, 0, 0))
	agent.Run, agent.Within = true, 5
	g.finish(t, 25.0/7+0.3)
	expect.Near(t, "where it arrives", g.State(id).Position.X, 10, 0.3)
	expect.NearAngle(t, "its heading", g.State(id).Yaw, 90, 0.1)
}

func TestAnAgentPlansAgain(t *testing.T) {
	from, goal := at(-4, 0, 3), at(4, 0, 3)
	for name, disturb := range map[string]func(*game, amble.ID, *amble.Snapshot) error{
		"knocked":    func(g *game, id amble.ID, _ *amble.Snapshot) error { return g.Impulse(id, at(-6, 3, -5)) },
		"teleported": func(g *game, id amble.ID, _ *amble.Snapshot) error { return g.Teleport(id, at(-2, 0, -5)) },
		"rewound":    func(g *game, _ amble.ID, start *amble.Snapshot) error { return g.Restore(start) },
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(worldOf(doorway(1)), amble.DefaultCharacter())
			id, _ := g.send(from, goal)
			var start amble.Snapshot
			g.Save(&start)
			g.wait(1.4)
			expect.OK(t, disturb(g, id, &start))
			g.finish(t, 5)
			g.wantArrived(t, 0, goal)
		})
	}
}

func TestAnAgentNeverStallsInSilence(t *testing.T) {
	for name, hinder := range map[string]func(*game, amble.ID){
		"a door that the mesh knows": func(g *game, _ amble.ID) {
			addPiece(g.World, box(0, 0, -1, 0.3, 3, 1))
			expect.Must(g.mesh.Update(g.World))
		},
		"a door that it does not":        func(g *game, _ amble.ID) { addPiece(g.World, box(0, 0, -1, 0.3, 3, 1)) },
		"someone who stands in the door": func(g *game, _ amble.ID) { expect.Must(g.Spawn(solid, at(0.15, 0, 0))) },
		"no speed":                       func(g *game, id amble.ID) { expect.OK(t, g.Reconfigure(id, tuned(amble.Values{"walk_speed": 0}))) },
		"an endless fall":                func(g *game, id amble.ID) { expect.OK(t, g.Teleport(id, at(50, 0, 0))) },
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(worldOf(doorway(1)), solid)
			id, agent := g.send(at(-4, 0, 3), at(4, 0, 3))
			g.wait(0.2)
			hinder(g, id)
			g.finish(t, 15)
			expect.Equal(t, "the status", agent.Status(), nav.NoPath)
		})
	}
}

func TestAStallIsReportedThoughTheGoalIsRepeatedAndTheMeshChanges(t *testing.T) {
	g := newGame(worldOf(doorway(1)), tuned(amble.Values{"walk_speed": 0}))
	_, agent := g.send(at(-4, 0, 3), at(4, 0, 3))
	flap := addPiece(g.World, box(4, 0, -5, 5, 3, -4))
	for i := 0; agent.Status() == nav.Moving && i < 10; i++ {
		expect.OK(t, g.EnablePlatform(flap, i%2 == 0))
		expect.Must(g.mesh.Update(g.World))
		agent.GoTo(at(4, 0, 3))
		g.wait(0.5)
	}
	expect.Equal(t, "the status", agent.Status(), nav.NoPath)
}

func TestAnAgentFollows(t *testing.T) {
	g := newGame(worldOf(doorway(1), banks(0, 0)), solid)
	leader, lead := g.send(at(-4, 0, 3), at(4, 0, 3))
	follower, follow := g.send(at(-5, 0, -5), geom.Vec3{})
	follow.Follow(leader)
	for range 2 {
		g.wait(6)
		expect.Equal(t, "the status", follow.Status(), nav.Arrived)
		expect.Near(t, "the gap", g.State(follower).Position.Distance(g.State(leader).Position), 0.9, 0.31)
		lead.GoTo(at(4, 0, -5))
	}
	g.ids, g.agents = g.ids[1:], g.agents[1:]
	expect.OK(t, g.Remove(leader))
	g.step()
	expect.Equal(t, "the status once it is gone", follow.Status(), nav.NoPath)
}

func TestCrowdsGetPastEachOther(t *testing.T) {
	type trip struct{ from, to geom.Vec3 }
	var lanes, circle, both, meeting []trip
	for i := range 18 {
		side, row, lane := float64(i%2*2-1), float64(i/2%3), float64(i/6-1)
		lanes = append(lanes, trip{at(side*(8+row), 0, lane), at(side*(row-10), 0, lane)})
		both = append(both, trip{at(side*(3+row), 0, 2*lane), at(-side*(5-row), 0, -2*lane+side/2)})
	}
	for i := range 32 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 16)
		circle = append(circle, trip{at(8*cos, 0, 8*sin), at(-8*cos, 0, -8*sin)})
		meeting = append(meeting, trip{at(8*cos, 0, 8*sin), at(0, 0, 0)})
	}
	for _, c := range []struct {
		name            string
		level           level.Mesh
		trips           []trip
		seconds, within float64
	}{
		{"a corridor", join(floor(14), box(-14, 0, -3, 14, 3, -2), box(-14, 0, 2, 14, 3, 3)), lanes, 15, 0.1},
		{"a bridge", box(-14, -1, -1.7, 14, 0, 1.7), lanes, 15, 0.1},
		{"a circle", floor(12), circle, 25, 0.1},
		{"a door both ways", doorway(1), both, 50, 0.1},
		{"a gap both ways", join(box(-14, -1, -3, -1, 0, 3), box(1, -1, -3, 14, 0, 3)), lanes, 50, 0.1},
		{"one goal", floor(12), meeting, 15, 3.5},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := newGame(worldOf(c.level), solid)
			for _, trip := range c.trips {
				g.send(trip.from, trip.to)
			}
			g.finish(t, c.seconds)
			g.wait(3)
			for i, trip := range c.trips {
				if got := g.State(g.ids[i]).Position; g.agents[i].Status() != nav.Arrived || got.Distance(trip.to) > c.within {
					t.Fatalf("agent %d says %v at %.2f; want it at %.2f", i, g.agents[i].Status(), got, trip.to)
				}
			}
		})
	}
}

func TestAgentsAreRewoundLikePlayersAndDoNotAllocate(t *testing.T) {
	g := newGame(worldOf(banks(2, 0)), solid)
	patrol := func() {
		for i, agent := range g.agents {
			if agent.Status() != nav.Moving {
				agent.GoTo(at(2-g.State(g.ids[i]).Position.X, 0, float64(i)-1.5))
			}
		}
		g.step()
	}
	for i := range 4 {
		g.send(at(-5, 0, float64(i)-1.5), at(7, 0, 0))
	}
	rewinder := expect.Must(ambletest.NewRewinder(g.World, 4))
	for range 400 {
		patrol()
		expect.OK(t, rewinder.Check())
	}
	rewinder.Close()
	expect.Equal(t, "allocations", testing.AllocsPerRun(1, func() {
		for range 600 {
			patrol()
		}
	}), 0)
}
