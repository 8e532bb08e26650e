package gltf

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/amble/amble/internal/format/draco"
)

// decompress sets a shape's triangles, and the attributes that place its vertices.
// As in other readers, the counts of the compressed data overrule the accessors'.
func (f *File) decompress(s *Shape, packed *Draco) error {
	data, err := f.view(packed.BufferView)
	if err != nil {
		return err
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(packed.Attributes)), func(name string) bool {
		_, declared := s.primitive.Attributes[name]
		return !declared || name != "POSITION" && !strings.HasPrefix(name, "JOINTS_") && !strings.HasPrefix(name, "WEIGHTS_")
	})
	const mostAttributes = 64
	switch {
	case !slices.Contains(names, "POSITION"):
		return errors.New("its attributes lack POSITION")
	case len(names) > mostAttributes:
		return fmt.Errorf("it has more than the limit of %d attributes", mostAttributes)
	}
	ids := make([]int, len(names))
	for i, name := range names {
		ids[i] = int(packed.Attributes[name])
	}
	mesh, err := draco.Decode(data, ids, f.Spend)
	if err != nil {
		return err
	}
	s.Triangles, s.decompressed = mesh.Triangles, map[string][]float64{}
	for i, name := range names {
		if s.decompressed[name], err = f.asDeclared(mesh.Attributes[ids[i]], s.primitive.Attributes[name]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return f.Spend(int64(mesh.Points) * vertexSize)
}

func (f *File) asDeclared(attribute draco.Attribute, index Whole) ([]float64, error) {
	accessor, err := item(f.Accessors, "accessors", index)
	if err != nil {
		return nil, err
	}
	if attribute.Width != Widths[accessor.Type] {
		return nil, fmt.Errorf("it has %d components, but accessors[%d] is a %.20q", attribute.Width, index, accessor.Type)
	}
	values := attribute.Values
	if accessor.Normalized { // Two names may share an attribute.
		if err := f.Spend(int64(len(values)) * float64Size); err != nil {
			return nil, err
		}
		values = slices.Clone(values)
	}
	return values, accessor.normalize(values)
}
