package amble

import (
	"cmp"
	"encoding/binary"
	"errors"
	"sort"
	"unsafe"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/idmap"
)

// prop is a thing in a world. One without a thing stands for nothing under its ID.
type prop struct {
	id    ID
	kind  sceneryKind
	thing thing
	status

	digest uint64 // of the thing
	hash   uint64 // of all this, once it is stored
}

// status is what a step can change about a prop. It is a value, so that a change does not allocate.
type status struct {
	platformStatus
	lastClaim
}

// stored returns a pointer to the part of the status that its kind uses, or nil.
func (p *prop) stored() any {
	switch p.kind {
	case platformKind:
		return &p.platformStatus
	case pickupKind:
		return &p.lastClaim
	}
	return nil
}

// prepare is for a prop that has just been made or read.
func (p *prop) prepare() error {
	if p.thing == nil {
		return errors.New("the thing is missing")
	}
	if err := cmp.Or(p.thing.prepare(), p.check()); err != nil {
		return err
	}
	p.digest = wire.Hash(0, appendProp(nil, &prop{kind: p.kind, thing: p.thing}, appendShapeHash))
	return nil
}

var (
	poseLayout     = layoutOf[geom.Pose]()
	waypointLayout = layoutOf[Waypoint]()
)

func (p *prop) rehash() {
	var room [128]byte
	data := room[:0]
	for _, n := range [...]uint32{uint32(p.id), uint32(p.Added), uint32(p.Path.From), uint32(p.Path.Started), uint32(p.ClaimedBy), uint32(p.ClaimedAt)} {
		data = binary.LittleEndian.AppendUint32(data, n)
	}
	data = wire.AppendBool(wire.AppendBool(wire.AppendBool(data, p.Disabled), p.Path.Resting), p.Parked)
	p.hash = wire.Hash(p.digest, poseLayout.Append(data, unsafe.Pointer(&p.ParkedAt)))
	for i := range p.Path.Waypoints {
		p.hash = wire.Hash(p.hash, waypointLayout.Append(room[:0], unsafe.Pointer(&p.Path.Waypoints[i])))
	}
}

// isScenery is false for nil, and for what is only kept with the scenery.
func (p *prop) isScenery() bool { return p != nil && p.kind != datumKind && p.kind != laterKind }

// sceneryState is what a snapshot keeps of the scenery. Snapshots share the settled props, so saving costs nothing for
// what stands still. Changing those allocates, so a step notes its changes beside them, and the next command settles them.
type sceneryState struct {
	settled idmap.Map[prop]
	edits   []prop // in order of ID
	hash    uint64 // the sum of the props'
	driven  []drivenPlatform
}

func (s *sceneryState) edit(id ID) (index int, found bool) {
	i := sort.Search(len(s.edits), func(i int) bool { return s.edits[i].id >= id })
	return i, i < len(s.edits) && s.edits[i].id == id
}

// find returns a prop, which is good until the next change, or nil.
func (s *sceneryState) find(id ID) *prop {
	if i, found := s.edit(id); found {
		return s.edits[i].orNil()
	}
	return s.settled.Get(uint32(id))
}

func (p *prop) orNil() *prop {
	if p.thing == nil {
		return nil
	}
	return p
}

// store puts a prop among the edits, in place of any of its ID.
func (s *sceneryState) store(p prop) {
	if old := s.find(p.id); old != nil {
		s.hash -= old.hash
	}
	if p.thing != nil {
		p.rehash()
		s.hash += p.hash
	}
	if i, found := s.edit(p.id); found {
		s.edits[i] = p
	} else {
		s.edits = inserted(s.edits, i, p)
	}
}

func (s *sceneryState) settle() {
	for _, p := range s.edits {
		s.settled = s.settled.With(uint32(p.id), p.orNil())
	}
	clear(s.edits)
	s.edits = s.edits[:0]
}

func (s *sceneryState) copyFrom(from *sceneryState) {
	s.settled, s.hash = from.settled, from.hash
	s.edits, s.driven = append(s.edits[:0], from.edits...), append(s.driven[:0], from.driven...)
}

// each visits the props in order of ID.
func (s *sceneryState) each(visit func(*prop)) {
	edits := s.edits
	editsUpTo := func(id ID) (replaced bool) {
		for ; len(edits) > 0 && edits[0].id <= id; edits = edits[1:] {
			if replaced = edits[0].id == id; edits[0].thing != nil {
				visit(&edits[0])
			}
		}
		return replaced
	}
	s.settled.Each(func(p *prop) {
		if !editsUpTo(p.id) {
			visit(p)
		}
	})
	editsUpTo(^ID(0))
}

// since visits each prop that is not as it was in another state, at the cost of those and of the edits. Either may be nil.
func (s *sceneryState) since(old *sceneryState, visit func(was, is *prop)) {
	compare := func(id ID) {
		if was, is := old.find(id), s.find(id); was != is && (was == nil || is == nil || was.hash != is.hash || was.thing != is.thing) {
			visit(was, is)
		}
	}
	s.settled.Since(old.settled, func(was, is *prop) {
		id := cmp.Or(is, was).id
		if _, edited := s.edit(id); !edited {
			if _, edited = old.edit(id); !edited {
				compare(id)
			}
		}
	})
	for i := range s.edits {
		compare(s.edits[i].id)
	}
	for i := range old.edits {
		if _, both := s.edit(old.edits[i].id); !both {
			compare(old.edits[i].id)
		}
	}
}
