package asset

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/internal/format/gltf"
	"github.com/amble/amble/level"
)

// A role says what becomes of a node's triangles. Its descendants inherit it.
type role struct {
	into     *meshBuilder
	platform *site // that the node is under, if any
	walls    func() (*level.Level, error)
	tags
}

// tags are the keys that anything solid takes.
type tags struct {
	Surface string      // in place of the materials' names
	Layer   level.Layer `range:"0 31"`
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
	walls := s.still.built()
	roles := make([]role, len(file.Nodes))
	for _, i := range file.Order {
		roles[i] = role{into: &s.still, walls: walls, tags: tags{Layer: l.Layer}}
		if parent := file.Parents[i]; parent >= 0 && roles[parent].into != nil {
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
		if err := s.addNode(node, roles[node.index]); err != nil {
			return nil, atNode(file, node.index, err)
		}
	}
	if markup {
		if err := s.castMaterials(); err != nil {
			return nil, err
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
	here := &site{where: nodePlace(s.file, i), name: node.Name, index: len(s.sites), extras: e, place: s.places[i], carrier: r.platform, walls: r.walls, loader: &s.Loader}
	switch e.kind {
	case "ignore":
		r.into, s.ignored = ignored, append(s.ignored, node.Name)
		return nil
	case "solid":
		r.into = s.solid(r)
		return cmp.Or(e.take(&r.tags), e.finish())
	case "surface":
		keys := struct{ Name string }{node.Name}
		err = here.take(&keys)
		r.into, r.Surface = s.solid(r), keys.Name
		err = cmp.Or(err, here.take(&r.tags))
		here.surface, s.sites = r.Surface, append(s.sites, here)
		return err
	case "platform":
		r.platform, r.walls, err = here, here.built(), here.take(&r.tags)
	default:
		if node.Extensions.Instancing != nil {
			err = errors.New("it has instances, which only a solid or a platform may have; export it without GPU instancing")
		}
	}
	r.into, s.sites = &here.meshBuilder, append(s.sites, here)
	return err
}

// solid returns where the triangles of a solid node go.
func (s *sorter) solid(r *role) *meshBuilder {
	if r.platform != nil {
		return &r.platform.meshBuilder
	}
	return &s.still
}

// castMaterials adds a site for each material that says how its surface behaves.
func (s *sorter) castMaterials() error {
	for i, material := range s.file.Materials {
		e, err := readExtras(material.Extras)
		if err == nil && e.kind != "" && e.kind != "surface" {
			err = errors.New("a material can only be a surface; put the property on an object")
		}
		here := &site{where: fmt.Sprintf("materials[%d] %.60q", i, material.Name), name: material.Name, surface: material.Name, extras: e, loader: &s.Loader}
		if err != nil {
			return fmt.Errorf("%s: %w", here.where, err)
		}
		if e.kind != "" {
			s.sites = append(s.sites, here)
		}
	}
	return nil
}

func (s *sorter) marks() (marks []Mark, err error) {
	surfaces := map[string]amble.SurfaceDef{}
	for _, site := range s.sites {
		mark, err := site.mark()
		if def, ok := mark.Def.(amble.SurfaceDef); ok && err == nil {
			if earlier, known := surfaces[def.Name]; known && earlier != def {
				err = fmt.Errorf("an earlier mark gives the surface %.60q other keys", def.Name)
			}
			surfaces[def.Name] = def
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", site.where, err)
		}
		marks = append(marks, mark)
	}
	return marks, nil
}
