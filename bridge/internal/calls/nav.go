package calls

import (
	"math/rand/v2"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/nav"
)

// NavMesh is a [nav.Mesh] with its world, and what asking it takes.
type NavMesh struct {
	mesh   *nav.Mesh
	world  *World
	finder *nav.Finder
	crowd  *nav.Crowd
	path   []nav.Waypoint
}

func newNavMesh(world *World, mesh *nav.Mesh, err error) (*NavMesh, error) {
	if err != nil {
		return nil, err
	}
	return &NavMesh{mesh: mesh, world: world, finder: mesh.NewFinder(), crowd: nav.NewCrowd(mesh)}, nil
}

// NavMeshBuild maps where characters with the settings of one can go in a world. Its own settings
// are "cell", "max_drop", "bounds", and "costs", a list of tables with a "surface" and its "cost".
//
//bridge:nav
func NavMeshBuild(world *World, id amble.ID, settings amble.Values) (*NavMesh, error) {
	def, err := world.CopyDef(id)
	if err != nil {
		return nil, err
	}
	var given struct {
		Cell, MaxDrop float64
		Bounds        geom.Box
		Costs         []struct {
			Surface string
			Cost    float64 `range:"1 inf"`
		}
	}
	if err := fields.Assign(&given, settings); err != nil {
		return nil, err
	}
	options := nav.Options{Cell: given.Cell, MaxDrop: given.MaxDrop, Bounds: given.Bounds, Costs: map[string]float64{}}
	for _, c := range given.Costs {
		options.Costs[c.Surface] = c.Cost
	}
	mesh, err := nav.Build(world.World, def, options)
	return newNavMesh(world, mesh, err)
}

// NavMeshDecode reads what [NavMeshEncode] or Go wrote for the same level, and for a character with the same settings.
//
//bridge:nav
func NavMeshDecode(world *World, id amble.ID, data []byte) (*NavMesh, error) {
	def, err := world.CopyDef(id)
	if err != nil {
		return nil, err
	}
	mesh, err := nav.Decode(data, world.World, def)
	return newNavMesh(world, mesh, err)
}

// NavMeshEncode returns a versioned, checksummed form that later versions can read.
//
//bridge:nav
func NavMeshEncode(mesh *NavMesh, into []byte) ([]byte, error) { return mesh.mesh.AppendBinary(into) }

// NavMeshUpdate maps again the tiles in which a door or other scenery has changed, and returns how many.
//
//bridge:nav
func NavMeshUpdate(mesh *NavMesh) (uint32, error) {
	if err := mesh.world.checkJoined(); err != nil {
		return 0, err
	}
	tiles, err := mesh.mesh.Update(mesh.world.World)
	return uint32(tiles), err
}

// NavMeshNearest returns the place that is nearest to a point, if one is within reach.
//
//bridge:nav
func NavMeshNearest(mesh *NavMesh, point geom.Vec3, reach float64) (geom.Vec3, bool) {
	return mesh.mesh.Nearest(point, reach)
}

// NavMeshClear reports whether a character can walk straight from one point to another.
//
//bridge:nav
func NavMeshClear(mesh *NavMesh, start, goal geom.Vec3) bool { return mesh.mesh.Clear(start, goal) }

// NavMeshRandom returns a place within a radius of a point that can be reached from it. One seed always gives the same.
//
//bridge:nav
func NavMeshRandom(mesh *NavMesh, start geom.Vec3, radius float64, seed uint32) (geom.Vec3, bool) {
	return mesh.finder.Random(rand.New(rand.NewPCG(uint64(seed), 0)), start, radius)
}

// PathMove is how a point of a path is reached from the one before.
type PathMove uint8

// The moves, which are those of [nav.Move].
const (
	PathWalk PathMove = iota
	PathDrop
	PathJump
	PathMantle
	PathClimb
	PathSwim
)

// PathPoint is a corner of a path.
type PathPoint struct {
	Position geom.Vec3
	By       PathMove
}

// NavMeshPath lists the points of a short way, both ends included, or none if there is no way.
//
//bridge:nav
func NavMeshPath(mesh *NavMesh, start, goal geom.Vec3, into []PathPoint) []PathPoint {
	mesh.path, _ = mesh.finder.Path(mesh.path[:0], start, goal)
	for _, point := range mesh.path {
		into = append(into, PathPoint{point.Position, PathMove(point.By)})
	}
	return into
}
