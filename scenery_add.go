package amble

import (
	"encoding/binary"
	"errors"
	"strconv"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
)

// add puts a thing into the scenery, which keeps it.
func (w *World) add(kind sceneryKind, t thing) (ID, error) {
	return w.newest(do(w, addScenery{packedThing{kind, t}}))
}

type addScenery struct {
	Thing packedThing `key:"thing"`
}

var _ = defineCommand("add_scenery", addScenery{})

func (cmd addScenery) apply(w *World) error {
	t := cmd.Thing.thing
	if t == nil {
		return fields.Fault("thing", "is missing")
	}
	if p, ok := t.(*platform); ok {
		p.Added = w.tick
	}
	if err := t.prepare(); err != nil {
		return err
	}
	w.lastID++
	w.scenery.put(w.lastID, newProp(w.lastID, cmd.Thing.kind, t))
	if a, ok := t.(announcer); ok {
		a.announce(w, w.lastID, true)
	}
	return nil
}

// packedThing is a thing as a field of a command, with any shape in full.
type packedThing struct {
	kind  sceneryKind
	thing thing
}

func (p packedThing) PackField() []byte { return appendThing(nil, p.kind, p.thing, appendShape) }

func (p *packedThing) UnpackField(data []byte) error {
	r := &wire.Reader{Data: data}
	p.kind, p.thing = readThing(r, readShape)
	return r.Finish()
}

// appendThing appends a thing's kind and settings. A platform's shape is large and may be shared, so the caller spells that.
func appendThing(dst []byte, kind sceneryKind, t thing, shape func([]byte, *level.Level) []byte) []byte {
	dst = fields.AppendStruct(wire.AppendBytes(dst, sceneryKinds[kind].name), t)
	if p, ok := t.(*platform); ok {
		dst = shape(dst, p.Shape)
	}
	return dst
}

// readThing returns a thing that has yet to be prepared, unless the reader fails.
func readThing(r *wire.Reader, shape func(*wire.Reader) *level.Level) (sceneryKind, thing) {
	name := r.Text()
	for kind, k := range sceneryKinds {
		if k.name == name {
			t := k.defaults()
			fields.ReadStruct(r, t)
			if p, ok := t.(*platform); ok {
				p.Shape = shape(r)
			}
			return sceneryKind(kind), t
		}
	}
	r.Fail(errors.New("scenery of the kind " + strconv.Quote(name) + " is unknown; a later amble may have written it"))
	return 0, nil
}

func appendShapeHash(dst []byte, shape *level.Level) []byte {
	return binary.LittleEndian.AppendUint64(dst, mirror.Identity(shape))
}

func appendShape(dst []byte, shape *level.Level) []byte {
	encoded, _ := shape.AppendBinary(nil)
	return wire.AppendBytes(dst, encoded)
}

func readShape(r *wire.Reader) *level.Level {
	shape, err := level.Decode(r.Bytes())
	r.Fail(err)
	return shape
}
