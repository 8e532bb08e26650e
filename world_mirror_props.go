package amble

import (
	"cmp"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/idmap"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// MirrorMark is a world's props at one moment, for [Mirror.Changed]. The zero value has none.
type MirrorMark struct{ props idmap.Map[prop] }

// Changed visits the props that have come, gone or changed since a mark, at the cost of those alone,
// and moves the mark to now. visit may be nil.
func (m Mirror) Changed(mark *MirrorMark, visit func(ID)) {
	if visit != nil {
		m.w.scenery.props.Since(mark.props, func(was, is *prop) {
			if was == nil || is == nil || was.hash != is.hash || shapeOf(was.thing) != shapeOf(is.thing) {
				visit(cmp.Or(is, was).id)
			}
		})
	}
	mark.props = m.w.scenery.props
}

func shapeOf(t thing) *level.Level {
	if p, ok := t.(*platform); ok {
		return p.Shape
	}
	return nil
}

// Near appends the props that may overlap a box, and all that have no place.
func (m Mirror) Near(ids []ID, bounds geom.Box) []ID {
	for _, item := range m.w.threads.workers[0].motor.Search.Within(&m.w.space, space.Filter{Kinds: space.Scenery}, bounds) {
		ids = append(ids, ID(item.ID))
	}
	return append(ids, m.w.scenery.placeless...)
}

// secret is a thing that not every client may see.
type secret interface {
	audience() (Audience, ID)
}

// Prop describes one, if there is one with that ID.
func (m Mirror) Prop(id ID) (mirror.Prop, bool) {
	p := m.w.scenery.find(id)
	if p == nil {
		return mirror.Prop{}, false
	}
	seen := mirror.Prop{Public: true}
	switch t := p.thing.(type) {
	case *platform:
		now := m.w.scenery.mover(id)
		seen.Placed, seen.Bounds, seen.Shape, seen.Pose, seen.Previous = true, now.Bounds, t.Shape, now.Pose, now.Previous
	case volume:
		seen.Bounds, _ = t.place()
		if fixed, ok := t.(fixture); ok {
			if carrier := m.w.scenery.mover(fixed.fixedTo()); carrier != nil {
				seen.Bounds = seen.Bounds.Placed(carrier.Pose)
			}
		}
		seen.Placed = true
	case secret:
		audience, owner := t.audience()
		if seen.Public = audience == Everyone; audience == OwnerOnly {
			seen.Owner = owner
		}
	}
	return seen, true
}

// AppendProp appends all of a prop but its shape, or nothing if there is none with that ID.
func (m Mirror) AppendProp(dst []byte, id ID) []byte {
	p := m.w.scenery.find(id)
	if p == nil {
		return dst
	}
	return appendThing(dst, p.kind, p.thing, func(dst []byte, _ *level.Level) []byte { return dst })
}

// Put makes an ID stand for what [Mirror.AppendProp] wrote or, without data, for nothing. It reports no event.
func (m Mirror) Put(id ID, data []byte, shape *level.Level) error {
	cmd := put{ID: id}
	if len(data) > 0 {
		r := &wire.Reader{Data: data}
		kind, t := readThing(r, func(*wire.Reader) *level.Level { return shape })
		if err := r.Finish(); err != nil {
			return err
		}
		cmd.Things = []packedThing{{kind, t}}
	}
	return do(m.w, cmd)
}

type put struct {
	ID     ID            `key:"id" range:"1 inf"`
	Things []packedThing `key:"things"` // one, or none
}

var _ = defineCommand("put", put{})

func (cmd put) apply(w *World) error {
	var next *prop
	for _, t := range cmd.Things {
		if err := t.thing.prepare(); err != nil {
			return err
		}
		next = newProp(cmd.ID, t.kind, t.thing)
	}
	if cmd.ID == 0 {
		return fields.Fault("id", "is 0")
	}
	if i, ok := w.index(cmd.ID); ok {
		w.redefine(i, nil)
	}
	if next != nil || w.scenery.find(cmd.ID) != nil {
		w.scenery.put(cmd.ID, next)
	}
	w.lastID = max(w.lastID, cmd.ID)
	return nil
}
