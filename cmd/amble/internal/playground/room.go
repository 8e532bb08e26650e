package playground

import (
	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/playground/course"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/netplay"
)

// seats are where players start in turn, from the first station, so that they do not stand in each other.
var seats = []geom.Vec3{{}, {X: 2.2, Z: -1.5}, {X: -2.2, Z: -1.5}, {X: 4.4, Z: -3}, {X: -4.4, Z: -3}}

const (
	maxTuningBytes = 4096
	graceSeconds   = 5 // for which a blob outstays a lost connection
)

func openRoom(island *course.Course) (host.Room, error) {
	world, err := island.NewWorld()
	if err != nil {
		return host.Room{}, err
	}
	config := netplay.DefaultServerConfig()
	config.MaxMessage, config.Grace = maxTuningBytes, graceSeconds
	config.Join = func(*netplay.Player, []byte) (amble.ID, error) {
		start := island.Stations[0]
		id, err := world.Spawn(island.Player(), start.Position.Add(seats[len(world.States())%len(seats)]))
		if err != nil {
			return 0, err
		}
		return id, world.ForceLook(id, start.Yaw, course.Pitch)
	}
	config.Message = func(p *netplay.Player, message []byte) {
		if err := tune(world, p.Character(), message); err != nil {
			p.Kick("bad tuning: " + err.Error())
		}
	}
	return host.Room{World: world, Net: config}, nil
}
