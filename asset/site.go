package asset

import (
	"cmp"
	"fmt"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// A site is a marked node or material, and the triangles under it.
type site struct {
	where   string // for messages
	name    string
	index   int    // among the marks
	surface string // the name that it gives its triangles, if it is a surface
	extras
	meshBuilder
	place   anim.Matrix                  // of the node
	carrier *site                        // the platform that it is under, if any
	walls   func() (*level.Level, error) // builds the triangles of that platform, or else the level, once
	loader  *Loader
}

func (s *site) mark() (Mark, error) {
	kind := kinds[s.kind]
	if s.carrier != nil && !kind.rides {
		return Mark{}, fmt.Errorf("a %s does not move with the platform %.60q that it is under; take it out", s.kind, s.carrier.name)
	}
	def, err := kind.read(s)
	err = cmp.Or(s.finish(), err) // a misspelt key may be why another is missing
	mark := Mark{Name: s.name, Kind: s.kind, Def: def, Extras: s.table}
	if s.carrier != nil && (s.kind == "ladder" || s.kind == "water") {
		mark.FixedTo = s.carrier.index - s.index
	}
	return mark, err
}

// pose returns where the node is in the world, without its scale.
func (s *site) pose() geom.Pose {
	return geom.Pose{Position: s.place.Origin, Rotation: s.place.Transform().Rotation}
}

// box returns the bounds of the triangles in the axes of [site.pose]. A node
// that has none is a cube from -1 to 1, as Blender draws an empty.
func (s *site) box() geom.Box {
	points, pose := s.Vertices, s.pose()
	if len(points) == 0 {
		points = level.BoxMesh(geom.Box{}.Grow(1)).Vertices
		for i := range points {
			points[i] = s.place.Point(points[i])
		}
	}
	box := geom.Box{Min: pose.ToLocal(points[0]), Max: pose.ToLocal(points[0])}
	for _, point := range points {
		point = pose.ToLocal(point)
		box = box.Union(geom.Box{Min: point, Max: point})
	}
	return box
}

// vector takes a length with a direction from the file's units and axes to the world's.
func (s *site) vector(v geom.Vec3) geom.Vec3 { return s.loader.placement().Direction(v) }
