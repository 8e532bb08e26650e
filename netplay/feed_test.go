package netplay_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

func TestAPlatformThatIsSwitchedOffIsSentWhenInRange(t *testing.T) {
	r := newRoom(t, yard(100), func(c *netplay.ServerConfig) { c.SceneryRadius = 20 })
	near, far := expect.Must(r.world.AddPlatform(slab(0, 0, 3))), expect.Must(r.world.AddPlatform(slab(80, 0, 3)))
	expect.OK(t, r.world.EnablePlatform(near, false))
	expect.OK(t, r.world.EnablePlatform(far, false))
	s := r.join(steady)
	r.run(2)
	if got := s.World().Platforms(); len(got) != 1 || got[0].ID != near {
		t.Errorf("the client has %+v", got)
	}
	expect.Must(r.world.At(r.world.Tick()+30, func() error { return r.world.EnablePlatform(near, true) }))
	if r.run(2); len(s.corrections) > 0 {
		t.Errorf("corrections %+v", s.corrections)
	}
}

func TestAPlatformWithoutTrianglesIsSent(t *testing.T) {
	for _, radius := range []float64{20, math.Inf(1)} {
		r := newRoom(t, yard(10), func(c *netplay.ServerConfig) { c.SceneryRadius = radius })
		carrier := amble.DefaultPlatform(expect.Must(level.New(level.Mesh{})))
		carrier.Swing.Y = 1
		expect.Must(r.world.AddPlatform(carrier))
		if s := r.join(steady); len(s.World().Platforms()) != 1 {
			t.Errorf("not within %v m", radius)
		}
	}
}

func TestUpdatesThatStayTooLargeEndAConnectionAndSayWhy(t *testing.T) {
	r := newRoom(t, yard(10), func(c *netplay.ServerConfig) { c.Timeout = 1 })
	deck, ids := slab(0, 100, 1), make([]amble.ID, 3000)
	for i := range ids {
		deck.Pose.Position.X = float64(3 * i)
		ids[i] = expect.Must(r.world.AddPlatform(deck))
	}
	s := r.join(steady)
	r.beforeStep = func() {
		for i, id := range ids {
			expect.OK(t, r.world.MovePlatform(id, geom.Pose{Position: vec(3.1*float64(i), r.now*r.now, r.now), Rotation: geom.Euler(r.now, float64(i), r.now)}))
		}
		r.server.Broadcast([]byte("which the client does take"))
	}
	r.until(3, func() bool { return s.Err() != nil })
	wantError(t, s.Err(), netplay.ErrClosed, "3000 driven platforms")
}
