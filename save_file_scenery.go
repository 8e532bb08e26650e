package amble

import (
	"encoding/binary"
	"unsafe"

	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

func (s *Snapshot) appendScenery(dst []byte) []byte {
	dst = wire.AppendCount(drivenLayout.AppendNames(dst), len(s.scenery.driven))
	return s.scenery.appendProps(s.scenery.appendDriven(dst))
}

func (s *Snapshot) readScenery(r *wire.Reader) {
	s.scenery.readDriven(r)
	s.scenery.readProps(r)
}

// appendProps has each shape once, however many platforms share it.
func (s *sceneryState) appendProps(dst []byte) []byte {
	var shapes, props []byte
	known := map[*level.Level]int{}
	s.each(func(p *prop) {
		props = appendProp(binary.AppendUvarint(props, uint64(p.id)), p, func(dst []byte, shape *level.Level) []byte {
			if _, ok := known[shape]; !ok {
				known[shape], shapes = len(known), appendShape(shapes, shape)
			}
			return wire.AppendCount(dst, known[shape])
		})
	})
	return append(append(wire.AppendCount(dst, len(known)), shapes...), props...)
}

func (s *sceneryState) readProps(r *wire.Reader) {
	shapes := wire.List(r, func() *level.Level { return readShape(r) })
	for len(r.Data) > 0 {
		id := ID(r.Uvarint())
		s.keep(r, id, readProp(r, func(r *wire.Reader) *level.Level { return pick(r, shapes) }))
	}
}

// keep prepares a prop that has just been read, and stores it.
func (s *sceneryState) keep(r *wire.Reader, id ID, p prop) {
	if p.id = id; r.Err == nil {
		r.Fail(p.prepare())
	}
	if s.find(id) != nil {
		r.Fail(errIDs)
	}
	if r.Err == nil {
		s.store(p)
		s.settle()
	}
}

func (s *sceneryState) appendDriven(dst []byte) []byte {
	for i := range s.driven {
		dst = drivenLayout.Append(dst, unsafe.Pointer(&s.driven[i]))
	}
	return dst
}

func (s *sceneryState) readDriven(r *wire.Reader) {
	layout := drivenLayout.ReadNames(r, nil)
	s.driven = wire.List(r, func() (d drivenPlatform) {
		layout.Read(r, unsafe.Pointer(&d))
		r.Fail(d.check())
		return d
	})
}

func (s *sceneryState) checkIDs(lastID ID) (err error) {
	s.each(func(p *prop) {
		if p.id == 0 || p.id > lastID {
			err = errIDs
		}
	})
	met := map[ID]bool{}
	for _, d := range s.driven {
		if p := s.find(d.ID); p == nil || p.kind != platformKind || met[d.ID] {
			return errIDs
		}
		met[d.ID] = true
	}
	return err
}
