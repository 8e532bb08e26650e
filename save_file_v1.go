package amble

import (
	"unsafe"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

// readVersion1 reads a body that has no tags. Its parts are today's sections, but for the scenery.
func (s *Snapshot) readVersion1(r *wire.Reader) {
	s.readWorld(r)
	s.scenery.readVersion1(r)
	s.readCharacters(r)
	s.readEvents(r)
}

// readVersion1 reads a list for each kind of scenery that there then was.
func (s *sceneryState) readVersion1(r *wire.Reader) {
	for _, kind := range [...]sceneryKind{triggerKind, gravityFieldKind} {
		for n := r.Count(); n > 0 && r.Err == nil; n-- {
			id, t := ID(r.Uvarint()), sceneryKinds[kind].defaults()
			fields.ReadStruct(r, t)
			s.keep(r, id, prop{kind: kind, thing: t})
		}
	}
	shapes := wire.List(r, func() *level.Level { return readShape(r) })
	layout := layoutOf[Platform]().ReadNames(r, nil)
	for n := r.Count(); n > 0 && r.Err == nil; n-- {
		def, p := DefaultPlatform(pick(r, shapes)), Platform{}
		fields.ReadStruct(r, &def)
		layout.Read(r, unsafe.Pointer(&p))
		read := prop{kind: platformKind, thing: &def}
		read.Added, read.Disabled = p.added, !p.Enabled
		s.keep(r, p.ID, read)
		if p.Driven {
			s.driven = append(s.driven, drivenPlatform{Pose: p.Pose, Previous: p.Previous, Goal: p.goal, ID: p.ID})
			r.Fail(s.driven[len(s.driven)-1].check())
		}
	}
}
