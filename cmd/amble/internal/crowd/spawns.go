package crowd

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/textfile"
	"github.com/amble/amble/level"
)

// ReadSpawns reads a JSON list of feet positions, each [x, y, z].
func ReadSpawns(path string) ([]geom.Vec3, error) {
	text, err := textfile.Read(nil, path)
	if err != nil {
		return nil, err
	}
	var tree any
	if err := json.Unmarshal(text, &tree); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("%s:%d: %w", path, textfile.Line(text, int(syntax.Offset)), err)
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var file struct {
		Spawns []geom.Vec3 `range:"-1e7 1e7"`
	}
	if err := fields.Assign(&file, map[string]any{"spawns": tree}); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(file.Spawns) == 0 {
		return nil, fmt.Errorf("%s: the list is empty; want [[x, y, z], ...]", path)
	}
	return file.Spawns, nil
}

const (
	triesPerSpawn = 50
	minTries      = 10_000
	spawnGap      = 0.05 // metres from the floor
)

var up = geom.Vec3{Y: 1}

// FindSpawns picks up to count points, evenly by area and always the same,
// on ground that a [Walker] can stand on with room for its body.
func FindSpawns(lvl *level.Level, count int) ([]geom.Vec3, error) {
	def := Walker()
	// Triangles collide on both sides, but one wound to face down is more often a ceiling than a floor.
	for _, facing := range []float64{1, -1} {
		floor := newFloor(lvl, facing, def.MaxSlope)
		random := rand.New(rand.NewPCG(1, 1))
		var spawns []geom.Vec3
		var hits []level.Hit
		for try := 0; len(floor.patches) > 0 && len(spawns) < count && try < max(triesPerSpawn*count, minTries); try++ {
			point, flatness := floor.pick(random)
			feet := point.AddScaled(up, (def.Radius+spawnGap)/flatness-def.Radius)
			if hits = lvl.Overlap(hits[:0], level.Capsule(feet, up, def.Radius, def.Height), level.Filter{}); len(hits) == 0 {
				spawns = append(spawns, feet)
			}
		}
		if len(spawns) > 0 {
			return spawns, nil
		}
	}
	return nil, fmt.Errorf("has no ground with room for a character %v m tall", def.Height)
}

// floor is the triangles that are flat enough to stand on.
type floor struct {
	patches []patch
	areas   []float64 // the running total
}

type patch struct {
	corner, u, v geom.Vec3
	flatness     float64 // the cosine of the slope
}

func newFloor(lvl *level.Level, facing, maxSlope float64) (f floor) {
	_, least := geom.SinCosDegrees(maxSlope)
	const most = 1 << 20 // of a larger level, such as a terrain, an even sample of triangles will do
	total, seen, stride := 0.0, 0, lvl.Len()/most|1
	for t := range lvl.Triangles() {
		if seen++; seen%stride != 0 {
			continue
		}
		corner, u, v := t[0], t[1].Sub(t[0]), t[2].Sub(t[0])
		normal := u.Cross(v)
		if flatness := normal.Unit().Y * facing; flatness >= least {
			total += normal.Len()
			f.patches, f.areas = append(f.patches, patch{corner, u, v, flatness}), append(f.areas, total)
		}
	}
	return f
}

func (f *floor) pick(random *rand.Rand) (point geom.Vec3, flatness float64) {
	i, _ := slices.BinarySearch(f.areas, random.Float64()*f.areas[len(f.areas)-1])
	p, a, b := f.patches[i], random.Float64(), random.Float64()
	if a+b > 1 {
		a, b = 1-a, 1-b
	}
	return p.corner.AddScaled(p.u, a).AddScaled(p.v, b), p.flatness
}
