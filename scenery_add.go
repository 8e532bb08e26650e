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
	return w.newest(do(w, addScenery{packedProp{kind: kind, thing: t}}))
}

type addScenery struct {
	Thing packedProp `key:"thing"`
}

var _ = defineCommand("add_scenery", addScenery{})

func (cmd addScenery) apply(w *World) error { return applyPrepared(w, cmd) }

func (cmd addScenery) prepared() (command, error) {
	p := prop(cmd.Thing)
	err := p.prepare()
	return addProp(p), err
}

type addProp prop

func (cmd addProp) apply(w *World) error {
	w.lastID++
	if cmd.id = w.lastID; cmd.kind == platformKind {
		cmd.Added = w.tick
	}
	w.scenery.put(prop(cmd))
	if a, ok := cmd.thing.(announcer); ok {
		a.announce(w, cmd.id, true)
	}
	return nil
}

// packedProp is a prop as a field of a command, without its ID and with any shape in full.
type packedProp prop

func (p packedProp) PackField() []byte { return appendProp(nil, (*prop)(&p), appendShape) }

func (p *packedProp) UnpackField(data []byte) error {
	r := &wire.Reader{Data: data}
	*p = packedProp(readProp(r, readShape))
	return r.Finish()
}

// table returns the settings of a prop's thing, and its status among them.
func (p *prop) table() Values {
	table, _ := fields.Table(p.thing) // every kind can be stored
	if stored := p.stored(); stored != nil {
		status, _ := fields.Table(stored)
		for _, key := range fields.Keys(status) {
			table[key] = status[key]
		}
	}
	return table
}

// appendProp appends its kind and its table. A platform's shape is large and may be shared, so the caller spells that.
func appendProp(dst []byte, p *prop, shape func([]byte, *level.Level) []byte) []byte {
	dst = fields.AppendTree(wire.AppendBytes(dst, sceneryKinds[p.kind].name), p.table())
	if def, ok := p.thing.(*PlatformDef); ok {
		dst = shape(dst, def.Shape)
	}
	return dst
}

// readProp returns one that has yet to be prepared, unless the reader fails.
func readProp(r *wire.Reader, shape func(*wire.Reader) *level.Level) prop {
	name := r.Text()
	for kind, k := range sceneryKinds {
		if k.name == name {
			p := prop{kind: sceneryKind(kind), thing: k.defaults()}
			if tree := fields.ReadTree(r); r.Err == nil {
				r.Fail(p.assign(tree))
			}
			if def, ok := p.thing.(*PlatformDef); ok {
				def.Shape = shape(r)
			}
			return p
		}
	}
	r.Fail(errors.New("scenery of the kind " + strconv.Quote(name) + " is unknown; a later amble may have written it"))
	return prop{}
}

// assign undoes table.
func (p *prop) assign(tree any) error {
	table, err := fields.AsTable(tree)
	if stored := p.stored(); stored != nil && err == nil {
		err = fields.Assign(stored, fields.Take(table, stored))
	}
	if err != nil {
		return err
	}
	return fields.Assign(p.thing, table)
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
