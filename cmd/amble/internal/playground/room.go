package playground

import (
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/playground/course"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/netplay"
)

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
		id, err := world.Spawn(island.Player(), freeSeat(world, start.Position))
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

// freeSeat returns a place near the start where nobody stands. A character can be in the way
// of one seat only, and there are more seats than a room has players.
func freeSeat(world *amble.World, start geom.Vec3) geom.Vec3 {
	const spacing = 1.8
	for _, row := range []float64{0, -1, -2, 1, 2, -3, 3, 4, 5, 6} {
		for _, column := range []float64{0, 1, -1, 2, -2, 3, -3} {
			seat := start.AddScaled(geom.Vec3{X: column, Z: row}, spacing)
			if !slices.ContainsFunc(world.States(), func(s amble.State) bool {
				return geom.Vec2{X: s.Position.X - seat.X, Y: s.Position.Z - seat.Z}.Len() < spacing/2
			}) {
				return seat
			}
		}
	}
	return start
}
