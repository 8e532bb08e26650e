package nav_test

import (
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
)

func able(names ...string) amble.CharacterDef {
	var abilities []any
	for _, name := range names {
		abilities = append(abilities, amble.Values{"type": name})
	}
	return tuned(amble.Values{"ability": abilities})
}

// addLadder adds one that faces +X at x = 0.
func addLadder(low, high float64) func(*amble.World, geom.Pose) {
	return func(w *amble.World, pose geom.Pose) {
		yaw := geom.Heading(pose.Rotation.Up(), pose.Rotation.Right())
		expect.Must(w.AddLadder(amble.Ladder{Bottom: pose.ToWorld(at(0, low, 1)), Top: pose.ToWorld(at(0, high, 1)), Yaw: yaw, Width: 0.6}))
	}
}

// addWater fills from x = 0 to 20, up to y = -0.2.
func addWater(flow geom.Vec3) func(*amble.World, geom.Pose) {
	return func(w *amble.World, pose geom.Pose) {
		middle, half := pose.ToWorld(at(10, -3.2, 0)), at(10, 3, 3)
		volume := amble.Volume{Box: geom.Box{Min: middle.Sub(half), Max: middle.Add(half)}, Rotation: pose.Rotation}
		expect.Must(w.AddWater(amble.Water{Volume: volume, Flow: pose.Rotation.Rotate(flow)}))
	}
}

func TestLaddersLedgesAndWater(t *testing.T) {
	tower := func(height float64) level.Mesh { return join(box(-8, -1, -3, 0, 0, 3), box(0, -1, -3, 8, height, 3)) }
	pool := join(box(-8, -6, -3, 0, 0, 3), box(0, -6, -3, 20, -5, 3), box(20, -6, -3, 28, 0, 3))
	beach := join(pool, level.Mesh{Vertices: []geom.Vec3{at(10, -5, -3), at(10, -5, 3), at(20, 0, 3), at(20, 0, -3)}, Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}}})
	steps := join(pool)
	for i := range 12 {
		steps.Append(box(19.6-0.4*float64(i), -5, -3, 20, -0.2*float64(i+1), 3))
	}
	tank := able("climb")
	tank.Movement = amble.Tank
	near, far, still := at(-6, 0, 0), at(26, 0, 0), addWater(geom.Vec3{})
	for _, c := range []struct {
		name     string
		level    level.Mesh
		add      func(*amble.World, geom.Pose)
		def      amble.CharacterDef
		from, to geom.Vec3
		moves    string
	}{
		{"up a ladder", tower(5), addLadder(0, 5), able("climb"), near, at(6, 5, 0), "climb"},
		{"up a ladder with rails", tower(5), addLadder(0.5, 6), able("climb", "mantle"), near, at(6, 5, 0), "climb"},
		{"down a long ladder", tower(22), addLadder(0, 22), able("climb"), at(6, 22, 0), near, "climb"},
		{"down it as a tank", tower(22), addLadder(0, 22), tank, at(6, 22, 0), near, "climb"},
		{"a ladder that is too short", tower(5), addLadder(0, 3), able("climb"), near, at(6, 5, 0), none},
		{"a ladder, without the ability", tower(5), addLadder(0, 5), able(), near, at(6, 5, 0), none},
		{"a ledge", tower(2.4), nil, able("mantle"), near, at(6, 2.4, 0), "mantle"},
		{"a ledge out of reach", tower(3.2), nil, able("mantle"), near, at(6, 3.2, 0), none},
		{"a pool", pool, still, able("swim", "mantle"), near, far, "drop swim mantle"},
		{"a pool with no way out", pool, still, able("swim"), near, far, none},
		{"a pool, without swimming", pool, still, able("mantle"), near, far, none},
		{"in by a beach", beach, still, able("swim"), far, at(3, -1.7, 2), "swim"},
		{"out by a beach, across a current", beach, addWater(at(-1, 0, 2)), able("swim"), at(3, -1.7, 0), far, "swim"},
		{"a torrent", beach, addWater(at(-4, 0, 0)), able("swim"), far, at(3, -1.7, 0), none},
		{"out by steps", steps, still, able("swim"), at(3, -1.7, 0), far, "swim"},
	} {
		for where, pose := range placements {
			t.Run(c.name+"/"+where, func(t *testing.T) {
				g := newGame(worldAt(pose, c.level), c.def)
				if c.add != nil {
					c.add(g.World, pose)
					expect.Must(g.mesh.Update(g.World))
				}
				from, to := pose.ToWorld(c.from), pose.ToWorld(c.to)
				mesh := expect.Must(nav.Decode(expect.Must(g.mesh.AppendBinary(nil)), g.World, c.def))
				moves := strings.TrimSpace(strings.ReplaceAll(movesOf(mesh.NewFinder().Path(nil, from, to)), "walk", ""))
				if expect.Equal(t, "the path, but for walks,", moves, c.moves); c.moves != none {
					g.send(from, to)
					g.finish(t, 20)
					g.wantArrived(t, 0, to)
				}
			})
		}
	}
}
