package netplay

import (
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/netplay/internal/channel"
)

// scenery is a client's end of a [feed]: the props on their way into its world.
type scenery struct {
	downloads *downloads
	received  uint64 // batches
	bases     map[amble.ID][]byte
	last      []byte

	batches []batch           // until the updates reach their ticks
	ready   []prop            // until the next rewind
	waiting map[amble.ID]prop // until their shapes come
	applied []amble.ID        // by the last rewind

	tickOffset amble.Tick // from the server's count to its world's
	shifted    bool       // since the last rewind
}

type batch struct {
	tick   int64
	offset amble.Tick
	props  []prop
}

type prop struct {
	id     amble.ID
	data   []byte // nil for one that has gone
	shape  uint64 // its identity; 0 for none
	bounds geom.Box
}

func newScenery(d *downloads) scenery {
	return scenery{downloads: d, bases: map[amble.ID][]byte{}, waiting: map[amble.ID]prop{}}
}

func (s *scenery) worldTick(tick int64) amble.Tick { return amble.Tick(tick) + s.tickOffset }

// takeBatch reads what [Player.feedProps] wrote.
func (s *scenery) takeBatch(r *wire.Reader) error {
	b := batch{tick: int64(r.Uvarint()), offset: amble.Tick(r.Fixed(4))}
	for len(r.Data) > 0 {
		if len(b.props) == batchSize {
			return channel.ErrMalformed
		}
		b.props = append(b.props, s.readProp(r))
	}
	s.batches, s.received = append(s.batches, b), s.received+1
	return r.Err
}

func (s *scenery) readProp(r *wire.Reader) prop {
	p, form, base := prop{id: amble.ID(r.Uvarint())}, r.Byte(), s.last
	own := s.bases[p.id]
	delete(s.bases, p.id)
	switch {
	case form == propGone:
		return p
	case form == propShaped:
		var coming bool
		if p.shape, coming = s.downloads.readReference(r); coming {
			for _, x := range boxFloats(&p.bounds) {
				*x = r.Float()
			}
		}
	case form == propPlaceless && own != nil:
		base = own
	case form > propShaped:
		r.Fail(channel.ErrMalformed)
	}
	if p.data = readPatch(r, nil, base); form == propPlaceless {
		s.bases[p.id] = p.data
	}
	s.last = p.data
	return p
}

// reach readies the batches up to an update's tick, and reports whether a rewind has anything to do.
func (s *scenery) reach(tick int64) bool {
	due := 0
	for ; due < len(s.batches) && s.batches[due].tick <= tick; due++ {
		b := &s.batches[due]
		s.ready, s.tickOffset, s.shifted = append(s.ready, b.props...), b.offset, true
	}
	s.batches = slices.Delete(s.batches, 0, due)
	return s.shifted || len(s.waiting) > 0
}

// apply puts into the world what is ready, and what was waiting for a shape that has come.
func (s *scenery) apply(world *amble.World) error {
	var ready []prop
	for _, p := range s.waiting { // in any order, since each has an ID of its own
		if s.downloads.shapes[p.shape] != nil {
			ready = append(ready, p)
		}
	}
	ready = append(ready, s.ready...)
	s.ready, s.applied, s.shifted = nil, s.applied[:0], false
	for _, p := range ready {
		shape := s.downloads.shapes[p.shape]
		if delete(s.waiting, p.id); p.shape != 0 && shape == nil {
			s.waiting[p.id], p.data = p, nil
		}
		if err := world.Mirror().Apply(mirror.Put{ID: p.id, Data: p.data, Shape: shape}); err != nil {
			return &ending{ErrMismatch, "the client cannot use the server's scenery or data: " + err.Error()}
		}
		s.applied = append(s.applied, p.id)
	}
	return nil
}

// lacksGround reports whether a character stands on, or could come within some metres of, a platform that is yet to come.
func (s *scenery) lacksGround(state *amble.State, reach float64) bool {
	for id, p := range s.waiting {
		if id == state.Ground.Platform || gapTo(p.bounds, state.Position) < reach {
			return true
		}
	}
	return false
}
