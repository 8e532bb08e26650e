package game_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/examples/eightway/game"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/view"
)

const fps = 144

// player plays a game through its controls alone.
type player struct {
	*game.Game
	t     *testing.T
	falls int
}

func newPlayer(t *testing.T) *player {
	g, err := game.New()
	if err != nil {
		t.Fatal(err)
	}
	return &player{Game: g, t: t}
}

func (p *player) hold(seconds float64, sample view.Sample) {
	p.t.Helper()
	for range max(int(seconds*fps), 1) {
		events, err := p.Frame(1.0/fps, sample)
		if err != nil {
			p.t.Fatal(err)
		}
		for _, event := range events {
			if event.Kind == amble.EventOutOfBounds {
				p.falls++
			}
		}
	}
}

func (p *player) feet() geom.Vec3 { return p.World.State(p.Fox).Position }

// stick returns the push that goes along a way on the map.
func stick(way geom.Vec3) geom.Vec2 {
	forward, right := geom.HeadingAxes(geom.Vec3{Y: 1}, game.CameraHeading)
	return geom.Vec2{X: way.Dot(right), Y: way.Dot(forward)}
}

func (p *player) until(what string, done func() bool, sample func() view.Sample) {
	p.t.Helper()
	for deadline := p.World.Tick() + 600; !done(); p.hold(0, sample()) {
		if p.World.Tick() > deadline {
			p.t.Fatalf("stuck at %v, waiting for %s", p.feet(), what)
		}
	}
}

func (p *player) goTo(x, z float64, held amble.Buttons) {
	p.t.Helper()
	way := func() geom.Vec3 { return geom.Vec3{X: x - p.feet().X, Z: z - p.feet().Z} }
	p.until("a waypoint",
		func() bool { return way().Len() < 0.1 && p.World.State(p.Fox).Grounded },
		func() view.Sample { return view.Sample{Move: stick(way().Scale(2)), Held: held} })
}

func (p *player) waitForFerry(side float64) {
	p.t.Helper()
	p.until("the ferry",
		func() bool { pose, _ := p.Loop.Platform(p.Ferry); return pose.Position.Z*side > 2.8 },
		func() view.Sample { return view.Sample{} })
}

func TestTheFoxFacesEightWays(t *testing.T) {
	p := newPlayer(t)
	for _, c := range []struct {
		move geom.Vec2
		want string
	}{
		{geom.Vec2{}, "SE"}, {geom.Vec2{Y: 1}, "NW"}, {geom.Vec2{X: 1, Y: 1}, "N"}, {geom.Vec2{X: 1}, "NE"},
		{geom.Vec2{X: 1, Y: -1}, "E"}, {geom.Vec2{Y: -1}, "SE"}, {geom.Vec2{X: -1, Y: -1}, "S"},
		{geom.Vec2{X: -1}, "SW"}, {geom.Vec2{X: -1, Y: 1}, "W"}, {geom.Vec2{X: 0.9, Y: 0.2}, "NE"},
	} {
		p.hold(0.1, view.Sample{Move: c.move})
		if yaw := p.World.State(p.Fox).Yaw; p.Compass() != c.want || yaw != p.Heading {
			t.Errorf("with the stick at %v the compass says %s and the body is at %v, want %s", c.move, p.Compass(), yaw, c.want)
		}
	}
}

func TestAFallLeadsBackToTheStart(t *testing.T) {
	p := newPlayer(t)
	start := p.feet()
	p.until("a fall", func() bool { return p.falls > 0 }, func() view.Sample { return view.Sample{Move: stick(geom.Vec3{X: -1})} })
	if p.feet().Distance(start) > 0.01 {
		t.Errorf("the fox is at %v, want %v", p.feet(), start)
	}
}

func TestTheGameCanBeWon(t *testing.T) {
	p := newPlayer(t)
	p.goTo(5, 8.5, 0)
	p.waitForFerry(-1)
	p.goTo(5, 10, 0)
	p.waitForFerry(1)
	p.goTo(5, 19.5, 0)
	p.goTo(7.5, 19.5, amble.ButtonJump)
	p.goTo(5, 17.5, 0)
	p.waitForFerry(1)
	p.goTo(5, 16, 0)
	p.waitForFerry(-1)
	for _, spot := range [][2]float64{{5, 7.5}, {1.5, 5.5}, {10.5, 7.5}, {10, 5.5}} {
		p.goTo(spot[0], spot[1], 0)
	}
	p.goTo(8.5, 5.5, amble.ButtonJump)
	for _, spot := range [][2]float64{{11, 1}, {1.5, 0.5}, {11.8, 1.5}} {
		p.goTo(spot[0], spot[1], 0)
	}
	p.hold(0.5, view.Sample{Move: stick(geom.Vec3{X: 1}), Held: amble.ButtonJump})
	p.goTo(18.5, 1.5, game.ButtonDash)

	won := p.Seconds
	p.hold(1, view.Sample{})
	if len(p.Gems) > 0 || p.falls > 0 || p.Seconds != won {
		t.Errorf("after %d falls, %v are left, and the clock went from %v to %v", p.falls, p.Gems, won, p.Seconds)
	}
}
