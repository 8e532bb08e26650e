package main

import (
	"github.com/heroiclabs/nakama-common/runtime"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

const maxPlayers = 32

// newGame returns one match's server. who says which of Nakama's users a player is, so no token is needed.
func newGame(shared *level.Level, who func(*netplay.Player) runtime.Presence) (*netplay.Server, error) {
	world, err := amble.NewWorld(shared, amble.DefaultSettings())
	if err != nil {
		return nil, err
	}
	config := netplay.DefaultServerConfig()
	config.MaxPlayers = maxPlayers
	config.Join = func(p *netplay.Player, _ []byte) (amble.ID, error) {
		p.Send([]byte("welcome, " + who(p).GetUsername()))
		return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	}
	return netplay.NewServer(world, config)
}

// afterStep is where the game's rules go.
func afterStep(server *netplay.Server) {
	for _, event := range server.World().Events() {
		if event.Kind == amble.EventOutOfBounds {
			_ = server.World().Teleport(event.Character, geom.Vec3{}) // it has spawned there before
		}
	}
}
