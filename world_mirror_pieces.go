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

// MirrorMark is a world's pieces at one moment, for [Mirror.Changed]. The zero value has none.
type MirrorMark struct{ props idmap.Map[prop] }

// Mark returns the pieces as they are now. It copies nothing.
func (m Mirror) Mark() MirrorMark { return MirrorMark{m.w.scenery.props} }

// Changed appends the pieces that have come, gone or changed since a mark, at the cost of those alone.
func (m Mirror) Changed(ids []ID, since MirrorMark) []ID {
	m.w.scenery.props.Since(since.props, func(was, is *prop) {
		if was == nil || is == nil || was.hash != is.hash || shapeOf(was.thing) != shapeOf(is.thing) {
			ids = append(ids, cmp.Or(is, was).id)
		}
	})
	return ids
}

func shapeOf(t thing) *level.Level {
	if p, ok := t.(*platform); ok {
		return p.Shape
	}
	return nil
}

// Near appends the pieces that may overlap a box.
func (m Mirror) Near(ids []ID, bounds geom.Box) []ID {
	for _, item := range m.w.threads.workers[0].motor.Search.Within(&m.w.space, space.Filter{Kinds: space.Scenery}, bounds) {
		ids = append(ids, ID(item.ID))
	}
	return ids
}

// Placeless appends the pieces that [Mirror.Near] never finds. It goes through all.
func (m Mirror) Placeless(ids []ID) []ID {
	m.w.scenery.props.Each(func(p *prop) {
		if _, ok := p.thing.(listed); ok {
			ids = append(ids, p.id)
		}
	})
	return ids
}

// Owned appends the pieces that belong to a character.
func (m Mirror) Owned(ids []ID, owner ID) []ID {
	for _, d := range m.w.scenery.data[owner] {
		ids = append(ids, d.id)
	}
	for _, due := range m.w.scenery.schedule {
		if due.Owner == owner {
			ids = append(ids, due.id)
		}
	}
	return ids
}

// secret is a thing that not every client may see.
type secret interface {
	audience() (Audience, ID)
}

// Piece describes one, if there is one with that ID.
func (m Mirror) Piece(id ID) (mirror.Piece, bool) {
	p := m.w.scenery.find(id)
	if p == nil {
		return mirror.Piece{}, false
	}
	piece := mirror.Piece{Public: true}
	switch t := p.thing.(type) {
	case *platform:
		piece.Placed, piece.Bounds, piece.Shape = true, m.w.scenery.mover(id).Bounds, t.Shape
	case volume:
		piece.Bounds, _ = t.place()
		if fixed, ok := t.(fixture); ok {
			if carrier := m.w.scenery.mover(fixed.fixedTo()); carrier != nil {
				piece.Bounds = piece.Bounds.Placed(carrier.Pose)
			}
		}
		piece.Placed = true
	case secret:
		audience, owner := t.audience()
		if piece.Public = audience == Everyone; audience == OwnerOnly {
			piece.Owner = owner
		}
	}
	return piece, true
}

// AppendPiece appends all of a piece but its shape.
func (m Mirror) AppendPiece(dst []byte, id ID) []byte {
	p := m.w.scenery.find(id)
	return appendThing(dst, p.kind, p.thing, func(dst []byte, _ *level.Level) []byte { return dst })
}

// Put makes an ID stand for what [Mirror.AppendPiece] wrote or, without data, for nothing. It reports no event.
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
