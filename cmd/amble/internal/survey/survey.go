// Package survey measures a level, and says when it looks exported with the wrong units or axes.
package survey

import (
	"fmt"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/trace"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Survey is what amble inspect prints.
type Survey struct {
	Triangles      int        `json:"triangles"`
	LevelTriangles int        `json:"level_triangles"` // that markup leaves in the level
	ZeroArea       int        `json:"zero_area"`
	Vertices       int        `json:"vertices"`
	Min            [3]float64 `json:"min"`
	Max            [3]float64 `json:"max"`
	LevelMin       [3]float64 `json:"level_min"`
	LevelMax       [3]float64 `json:"level_max"`
	Area           float64    `json:"area_m2"`
	WalkableArea   float64    `json:"walkable_m2"` // that faces up, within the default slope limit
	Surfaces       []string   `json:"surfaces"`
	Hash           string     `json:"hash"`
	Marks          []Mark     `json:"marks"`
	Ignored        []string   `json:"ignored"`
	Warnings       []string   `json:"warnings"`

	Reach *Reach `json:"reach,omitempty"`
}

// Of surveys a level.
func Of(lvl *level.Level) Survey {
	mesh, bounds := lvl.Source(), lvl.Bounds()
	s := Survey{
		LevelTriangles: lvl.Len(), Vertices: len(mesh.Vertices), Marks: []Mark{}, Ignored: []string{},
		Surfaces: []string{}, Hash: trace.Hash(lvl.Hash()), Warnings: []string{},
	}
	s.SetWhole(lvl)
	s.LevelMin, s.LevelMax = s.Min, s.Max
	for _, field := range mesh.Heightfields {
		s.Vertices += len(field.Heights)
	}
	for _, name := range mesh.SurfaceNames {
		if name != "" {
			s.Surfaces = append(s.Surfaces, name)
		}
	}
	_, flatEnough := geom.SinCosDegrees(amble.DefaultCharacter().MaxSlope)
	var facingZ float64
	for t := range lvl.Triangles() {
		normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
		area, unit := normal.Len()/2, normal.Unit()
		s.Area += area
		switch {
		case area == 0:
			s.ZeroArea++
		case unit.Y >= flatEnough:
			s.WalkableArea += area
		case unit.Z >= flatEnough:
			facingZ += area
		}
	}
	if len(mesh.Triangles) > 0 && len(mesh.Heightfields) == 0 { // whose size is given in metres
		s.checkUnits(bounds.Size())
		s.checkUp(bounds.Size(), facingZ)
	}
	return s
}

// SetWhole takes the count of triangles and the bounds from a level.
func (s *Survey) SetWhole(lvl *level.Level) {
	s.Triangles, s.Min, s.Max = lvl.Len(), trace.Triple(lvl.Bounds().Min), trace.Triple(lvl.Bounds().Max)
}

// What a level in metres looks like.
const (
	leastWidth    = 3.0
	greatestWidth = 20_000.0
	// Between this width and the greatest, only the size of its triangles tells open country from rooms in centimetres.
	doubtfulWidth = 300.0
	coarseEdge    = 20.0
)

func (s *Survey) checkUnits(size geom.Vec3) {
	width, edge := max(size.X, size.Y, size.Z), math.Sqrt(2*s.Area/float64(max(s.Triangles, 1)))
	const smallUnits = "does not look like metres: for centimetres use a scale of 0.01, for inches 0.0254, for millimetres 0.001"
	switch {
	case width < leastWidth:
		s.warn("the level is only %.3g across, which does not look like metres: a character is %v m tall, so it may need a scale",
			width, amble.DefaultCharacter().Height)
	case width > greatestWidth:
		s.warn("the level is %.0f across, which %s", width, smallUnits)
	case width > doubtfulWidth && edge > coarseEdge:
		s.warn("the level is %.0f across and its triangles about %.0f, which %s", width, edge, smallUnits)
	}
}

func (s *Survey) checkUp(size geom.Vec3, facingZ float64) {
	const clearly = 2
	switch {
	case facingZ > clearly*s.WalkableArea && size.Y > clearly*size.Z:
		s.warn("the level is tall in Y and mostly faces +Z, so its up axis may be Z: try --up z, or up = [0, 0, 1] in a scenario")
	case s.WalkableArea == 0:
		s.warn("no triangle faces up; characters can still stand on the backs of any that face down")
	}
}

func (s *Survey) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}
