package ability_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func TestALedgeIsMantledIfItIsInReachAndHasRoom(t *testing.T) {
	for name, c := range map[string]struct {
		ledge  []level.Mesh
		move   geom.Vec2
		height float64
	}{
		"in reach":          {[]level.Mesh{box(1, 0, -30, 30, 3, 30)}, geom.Vec2{X: 1}, 3},
		"at an angle":       {[]level.Mesh{box(1, 0, -30, 30, 3, 30)}, geom.Vec2{X: 0.8, Y: 0.6}, 3},
		"a thin slab":       {[]level.Mesh{box(1, 1.9, -30, 30, 2, 30)}, geom.Vec2{X: 1}, 2},
		"a window":          {[]level.Mesh{box(1, 0, -30, 30, 2, 30), box(1, 3.9, -30, 30, 9, 30)}, geom.Vec2{X: 1}, 2},
		"set back":          {[]level.Mesh{box(1, 0, -30, 30, 2.1, 30), box(1.2, 0, -30, 30, 2.5, 30)}, geom.Vec2{X: 1}, 2.5},
		"in passing":        {[]level.Mesh{box(0.4, 0, -30, 30, 2, 30)}, geom.Vec2{X: 0.3, Y: 0.9}, 0},
		"out of reach":      {[]level.Mesh{box(1, 0, -30, 30, 3.1, 30)}, geom.Vec2{X: 1}, 0},
		"with no head room": {[]level.Mesh{box(1, 0, -30, 30, 2, 30), box(1, 3.5, -30, 30, 9, 30)}, geom.Vec2{X: 1}, 0},
		"under a roof":      {[]level.Mesh{box(1, 0, -30, 30, 2, 30), box(-9, 3.3, -30, 0.9, 9, 30)}, geom.Vec2{X: 1}, 0},
		"a moulding":        {[]level.Mesh{box(1, 0, -30, 30, 2, 30), box(1.2, 0, -30, 30, 9, 30)}, geom.Vec2{X: 1}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			anyUp(t, nimble(ability.DefaultMantle()), floorWith(c.ledge...), func(t *testing.T, s *stage) {
				for range 100 {
					if speed := s.speed(amble.Input{Move: c.move, Held: amble.ButtonJump}); speed > 7.1 {
						t.Fatalf("went at %v m/s on tick %d", speed, s.Tick())
					}
				}
				s.standsAt(c.height)
				expect.Equal(t, "mantles", s.count("start:mantle"), int(min(c.height, 1)))
			})
		})
	}
}

func TestALedgeIsMantledOverAWallThatLeans(t *testing.T) {
	for _, lean := range []float64{0.15, 0.35, 0.55} {
		wall := box(1, 0, -30, 30, 2.6, 30)
		for i, v := range wall.Vertices {
			wall.Vertices[i].X += lean * v.Y
		}
		anyUp(t, nimble(ability.DefaultMantle()), floorWith(wall), func(t *testing.T, s *stage) {
			s.run(100, amble.Input{Move: east.Move, Held: amble.ButtonJump})
			s.standsAt(2.6)
			expect.Equal(t, "mantles", s.count("start:mantle"), 1)
		})
	}
}

func TestALedgeIsMantledThoughItSinksPastTheCharacter(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultMantle()), floorWith())
	def := amble.DefaultPlatform(expect.Must(level.New(box(1, -9, -30, 30, 3, 30))))
	def.Velocity = vec(0, -0.3, 0)
	lift := expect.Must(s.AddPlatform(def))
	s.run(100, amble.Input{Move: east.Move, Held: amble.ButtonJump})
	expect.Equal(t, "the ground", s.state().Ground.Platform, lift)
	expect.Equal(t, "mantles", s.count("start:mantle"), 1)
}

func TestAJumpUpARampIsNoMantle(t *testing.T) {
	ramp := floorWith()
	for i, v := range ramp.Vertices {
		ramp.Vertices[i] = geom.AxisAngle(vec(0, 0, 1), 43).Rotate(v)
	}
	s := newStage(t, nimble(ability.DefaultMantle()), ramp)
	for range 5 {
		s.run(30, amble.Input{Move: east.Move, Held: amble.ButtonJump, Pressed: amble.ButtonJump})
	}
	s.wantEvent("start:mantle")
}

func TestAThinWallIsMantled(t *testing.T) {
	for _, thickness := range []float64{0.04, 0.1, 0.14} {
		for _, lean := range []float64{0, 0.3} {
			wall := box(1, 0, -30, 1+thickness, 2.5, 30)
			for i, v := range wall.Vertices {
				wall.Vertices[i].X += lean * v.Y
			}
			anyUp(t, nimble(ability.DefaultMantle()), floorWith(wall), func(t *testing.T, s *stage) {
				for s.count("start:mantle") == 0 && s.Tick() < 60 {
					s.run(1, amble.Input{Move: east.Move, Held: amble.ButtonJump})
				}
				s.idle(60)
				s.standsAt(2.5)
			})
		}
	}
}

func TestASlabOverheadIsMantledIfItIsInReach(t *testing.T) {
	for _, c := range []struct{ reach, top, speed, want float64 }{{3, 4, 5, 4}, {3, 4, 20, 4}, {3, 4.4, 5, 0}, {1.8, 2.98, 5, 2.98}} {
		for _, edge := range []float64{0.45, 0.48, 0.52} { // seconds away, near the top of the jump
			long := ability.DefaultMantle()
			long.Reach = c.reach
			def := nimble(long)
			def.WalkSpeed = c.speed
			anyUp(t, def, floorWith(box(edge*c.speed+0.3, c.top-0.1, -30, 90, c.top, 30)), func(t *testing.T, s *stage) {
				s.run(100, amble.Input{Move: east.Move, Held: amble.ButtonJump})
				s.standsAt(c.want)
			})
		}
	}
}

func TestALedgeBehindAPaneIsNotMantled(t *testing.T) {
	for _, sill := range []float64{0, 0.1, 0.27} {
		s := newStage(t, nimble(ability.DefaultMantle()), floorWith(box(1, 0, -30, 30, 2, 30), box(1+sill, 2, -30, 1.05+sill, 9, 30)))
		s.run(100, amble.Input{Move: east.Move, Held: amble.ButtonJump})
		s.wantEvent("start:mantle")
	}
}
