package main

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// A map is a row of stretches toward -Z, each with an obstacle and a checkpoint at its start.
var maps = [][]string{
	{"start", "boost", "door", "conveyor", "ice", "ladder", "finish"},
	{"start", "ladder", "ice", "door", "boost", "conveyor", "ladder", "finish"},
}

const width, length, ledge = 12, 12, 3 // metres

// across returns a box as wide as the course, from a point on its middle line.
func across(at geom.Vec3, height, depth float64) geom.Box {
	return geom.Box{Min: at.Add(geom.Vec3{X: -width / 2, Z: -depth}), Max: at.Add(geom.Vec3{X: width / 2, Y: height})}
}

// buildCourse returns a map's world, and where each of its stretches starts.
func buildCourse(stretches []string) (w *amble.World, starts []geom.Vec3) {
	var mesh level.Mesh
	var at geom.Vec3
	for _, name := range stretches {
		floor := level.BoxMesh(across(at.Sub(geom.Vec3{Y: ledge}), ledge, length))
		floor.SurfaceNames = []string{name}
		mesh.Append(floor)
		if starts, at.Z = append(starts, at), at.Z-length; name == "ladder" {
			at.Y += ledge
		}
	}
	w = must(amble.NewWorld(must(level.New(mesh)), amble.DefaultSettings()))
	ice, conveyor := amble.DefaultSurface("ice"), amble.DefaultSurface("conveyor")
	ice.Traction, conveyor.Velocity.Z = 0.1, 3
	must(w.AddSurface(ice))
	must(w.AddSurface(conveyor))
	for i, name := range stretches {
		must(w.AddTrigger(amble.Trigger{Name: name, Volume: amble.Volume{Box: across(starts[i], ledge, 1)}}))
		addObstacle(w, name, starts[i].Sub(geom.Vec3{Z: length / 2}))
	}
	return w, starts
}

func addObstacle(w *amble.World, name string, middle geom.Vec3) {
	end := middle.Sub(geom.Vec3{Z: length / 2})
	switch name {
	case "boost": // one at a time gets it
		must(w.AddPickup(amble.Pickup{Name: "boost", Volume: amble.Volume{Center: middle, Radius: 1.5}, Respawn: 2, Ability: "boost"}))
	case "door": // the pause lets every client hear of a press before the door moves
		door := must(w.AddPlatform(amble.DefaultPlatform(must(level.New(level.BoxMesh(across(end, ledge, 0.2)))))))
		check(w.SetPath(door, amble.Waypoint{Time: 1, Wait: true, Pause: 0.6}, amble.Waypoint{Offset: geom.Vec3{Y: ledge}, Time: 1, Pause: 3}))
		must(w.AddPickup(amble.Pickup{Name: "button", Volume: amble.Volume{Box: across(middle, 1, length/2)}, Respawn: 1, Platform: door}))
	case "ladder":
		must(w.AddLadder(amble.Ladder{Bottom: end, Top: end.Add(geom.Vec3{Y: ledge}), Width: width}))
	}
}
