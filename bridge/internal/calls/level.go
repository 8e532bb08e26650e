package calls

import (
	"errors"
	"runtime"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// largeLevel is the number of triangles from which a build leaves garbage worth collecting at once.
const largeLevel = 10_000

// LevelNew makes a copy of a mesh ready for collision, as a world's level or a platform's shape.
// It never changes, so worlds can share it.
func LevelNew(mesh *level.Mesh) (*level.Level, error) {
	made, err := level.New(*mesh)
	if inWasm && len(mesh.Triangles) >= largeLevel {
		// There the collector runs only during calls, so left alone it would run during the first ticks.
		runtime.GC()
	}
	return made, err
}

const inWasm = runtime.GOARCH == "wasm"

// LevelDecode builds a level from what [LevelEncode], or Go's Level.AppendBinary, wrote.
func LevelDecode(data []byte) (*level.Level, error) { return level.Decode(data) }

// LevelEncode returns a level's file, which Go's level.Decode and every later release can read.
func LevelEncode(level *level.Level) ([]byte, error) { return level.AppendBinary(nil) }

// LevelExtent is how much there is of a level.
type LevelExtent struct {
	Triangles uint32
	Min, Max  geom.Vec3 // of the least box that holds them
}

// LevelMeasure says how much there is of a level.
func LevelMeasure(level *level.Level) LevelExtent {
	return LevelExtent{uint32(level.Len()), level.Bounds().Min, level.Bounds().Max}
}

// LevelHash identifies the triangles, on every platform and in every release.
func LevelHash(level *level.Level) uint64 { return level.Hash() }

// LevelMesh returns a new mesh of a level's triangles, those of its terrain too.
func LevelMesh(level *level.Level) (*level.Mesh, error) {
	if inWasm && level.Len() > 2*maxInWasm {
		return nil, errors.New("the level has too many triangles to list in wasm; draw its terrain from the heights")
	}
	return new(level.Mesh()), nil
}
