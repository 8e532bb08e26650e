package asset

import (
	"encoding/binary"
	"encoding/json"
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/levelfile"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

// Bake returns a level and its marks as one file, which gives the same hash wherever
// it is read. [LoadScene] reads all of it, and [level.Decode] the level alone.
func Bake(lvl *level.Level, marks []Mark) ([]byte, error) {
	stored, _ := lvl.AppendBinary(nil)
	w := levelfile.Resume(stored)
	for _, mark := range marks {
		extras, err := json.Marshal(mark.Extras)
		if _, known := kinds[mark.Kind]; err == nil && !known {
			err = fmt.Errorf("%.60q is no kind of mark", mark.Kind)
		}
		if err != nil {
			return nil, fmt.Errorf("the mark %.60q: %w", mark.Name, err)
		}
		w.Add(levelfile.Mark, func(data []byte) []byte {
			data = wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(data, mark.Kind), mark.Name), extras)
			data = fields.AppendStruct(binary.AppendVarint(data, int64(mark.FixedTo)), mark.Def)
			if platform, ok := mark.Def.(amble.PlatformDef); ok {
				data, _ = platform.Shape.AppendBinary(data)
			}
			return data
		})
	}
	return w.End(), nil
}

func (l Loader) unbake(data []byte, markup bool) (*Scene, error) {
	lvl, err := level.Decode(data)
	if err != nil {
		return nil, err
	}
	scene := &Scene{Mesh: lvl.Source()}
	if triangles := len(scene.Mesh.Triangles); triangles > l.MaxTriangles {
		return nil, fmt.Errorf("the level has more than the limit of %d triangles", l.MaxTriangles)
	}
	return scene, levelfile.Read(data, nil, func(name string, r *wire.Reader) {
		if name == levelfile.Mark && markup {
			scene.Marks = append(scene.Marks, readMark(r))
		} else {
			r.Take(len(r.Data))
		}
	})
}

func readMark(r *wire.Reader) Mark {
	mark := Mark{Kind: r.Text(), Name: r.Text()}
	r.Fail(json.Unmarshal(r.Bytes(), &mark.Extras))
	mark.FixedTo = int(r.Varint())
	kind, known := kinds[mark.Kind]
	if !known {
		r.Fail(fmt.Errorf("%.60q is no kind of mark", mark.Kind))
		return mark
	}
	mark.Def = kind.decode(r)
	if platform, ok := mark.Def.(amble.PlatformDef); ok {
		var err error
		platform.Shape, err = level.Decode(r.Take(len(r.Data)))
		mark.Def = platform
		r.Fail(err)
	}
	return mark
}
