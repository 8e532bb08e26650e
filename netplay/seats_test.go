package netplay_test

import (
	"errors"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/netplay"
)

func TestAWaitingSeatYieldsToAnAcceptedNewcomer(t *testing.T) {
	r := newRoom(t, yard(20), func(c *netplay.ServerConfig) {
		admit := c.Join
		c.MaxPlayers, c.Join = 2, func(p *netplay.Player, token []byte) (amble.ID, error) {
			if string(token) == "forged" {
				return 0, errors.New("a bad token")
			}
			return admit(p, token)
		}
	})
	first, second := r.join(steady), r.join(steady)
	for _, s := range []*seat{second, first} {
		s.conn.Close()
		r.run(0.5)
	}
	forger := r.connect(steady, netplay.ClientConfig{Token: []byte("forged")})
	r.until(5, func() bool { return forger.Err() != nil })
	if len(r.left) > 0 {
		t.Fatalf("a refused client made a player leave: %v", r.left)
	}

	r.join(steady)
	players := r.server.Players()
	if len(players) != 2 || players[0].Character() != first.Character() || len(r.left) != 1 || !errors.Is(r.left[0], netplay.ErrLost) {
		t.Errorf("%d players, of which the first has character %d; left: %v", len(players), players[0].Character(), r.left)
	}
	r.join(steady)
	late := r.connect(steady, netplay.ClientConfig{})
	r.until(5, func() bool { return late.Err() != nil })
	wantError(t, late.Err(), netplay.ErrRefused, "full")
}
