package asset

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/gltf"
	"github.com/amble/amble/level"
)

// A role says what becomes of a node's triangles. Its descendants inherit it.
type role struct {
	into     *meshBuilder
	platform *site // that the node is under, if any
	tags
}

// tags are the keys that anything solid takes.
type tags struct {
	Surface string      // in place of the materials' names
	Layer   level.Layer `range:"0 31"`
}

// A site is a marked node, and the triangles under it.
type site struct {
	node int
	name string
	extras
	meshBuilder
	place   anim.Matrix // of the node
	carrier *site       // the platform that it is under, if any
	loader  *Loader
}

// A sorter deals the nodes of a glTF file out to the level and the marks.
type sorter struct {
	Loader
	file    *gltf.File
	places  []anim.Matrix
	still   meshBuilder
	sites   []*site
	ignored []string
}

func (l Loader) sort(file *gltf.File, markup bool) (*Scene, error) {
	s := sorter{Loader: l, file: file, places: file.Places(l.placement())}
	kept, err := l.keptNodes(file)
	if err != nil {
		return nil, err
	}
	roles := make([]role, len(file.Nodes))
	for _, i := range file.Order {
		roles[i] = role{into: &s.still, tags: tags{Layer: l.Layer}}
		if parent := file.Parents[i]; parent >= 0 && roles[parent] != (role{}) {
			roles[i] = roles[parent]
		}
		if markup && kept[i] {
			if err := s.cast(i, &roles[i]); err != nil {
				return nil, atNode(file, i, err)
			}
		}
		kept[i] = kept[i] && roles[i].into != ignored
	}
	nodes, err := l.meshNodes(file, kept)
	if err != nil {
		return nil, err
	}
	for _, node := range nodes {
		if err := roles[node.index].into.addNode(file, node, s.places, roles[node.index].tags); err != nil {
			return nil, atNode(file, node.index, err)
		}
	}
	marks, err := s.marks()
	return &Scene{Mesh: s.still.Mesh, Marks: marks, Ignored: s.ignored}, err
}

// ignored stands for where the triangles of an ignored node go. Nothing is ever added to it.
var ignored = new(meshBuilder)

// extrasGrowth is about how many bytes one of JSON unpacks to.
const extrasGrowth = 8

// cast changes the role that a node has inherited as its markup says.
func (s *sorter) cast(i int, r *role) error {
	node := &s.file.Nodes[i]
	texts := s.file.Extras(node)
	// Many nodes may share the extras of one mesh.
	if err := s.file.Spend(int64(len(texts[0])) * extrasGrowth); err != nil {
		return err
	}
	e, err := readExtras(texts...)
	if err != nil || e.kind == "" {
		return err
	}
	here := &site{node: i, name: node.Name, extras: e, place: s.places[i], carrier: r.platform, loader: &s.Loader}
	switch e.kind {
	case "ignore":
		r.into, s.ignored = ignored, append(s.ignored, node.Name)
		return nil
	case "solid":
		if r.into = &s.still; r.platform != nil {
			r.into = &r.platform.meshBuilder
		}
		return cmp.Or(e.take(&r.tags), e.finish())
	case "platform":
		r.platform, err = here, here.take(&r.tags)
	default:
		if node.Extensions.Instancing != nil {
			err = errors.New("it has instances, which only a solid or a platform may have; export it without GPU instancing")
		}
	}
	r.into, s.sites = &here.meshBuilder, append(s.sites, here)
	return err
}

func (s *sorter) marks() (marks []Mark, err error) {
	for _, site := range s.sites {
		kind := kinds[site.kind]
		if site.carrier != nil && !kind.rides {
			err = fmt.Errorf("a %s does not move with the platform %.60q that it is under; take it out", site.kind, site.carrier.name)
			return nil, atNode(s.file, site.node, err)
		}
		def, err := kind.read(site)
		// A misspelt key comes first, since it is why another is missing.
		if err := cmp.Or(site.finish(), err); err != nil {
			return nil, atNode(s.file, site.node, err)
		}
		marks = append(marks, Mark{Name: site.name, Kind: site.kind, Def: def, Extras: site.table})
	}
	return marks, nil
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
