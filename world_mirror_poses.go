package amble

import (
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
)

// poses keeps a world's platforms as a snapshot does, and works out where one is when that is asked.
type poses struct {
	sceneryState
	tick Tick
	rate float64
	byID []uint64 // the ID of each driven platform, above its index
}

// Poses copies those of the platforms into an earlier result, unless that is nil.
func (m seam) Poses(into mirror.Poses) mirror.Poses {
	p, _ := into.(*poses)
	if p == nil {
		p = new(poses)
	}
	s := &m.w.scenery
	p.settled, p.driven, p.tick, p.rate = s.settled, append(p.driven[:0], s.driven...), s.tick, s.rate
	p.edits, p.byID = p.edits[:0], p.byID[:0]
	for i := range s.edits {
		if e := &s.edits[i]; e.kind == platformKind || e.thing == nil {
			p.edits = append(p.edits, *e)
		}
	}
	for i := range p.driven {
		p.byID = append(p.byID, uint64(p.driven[i].ID)<<32|uint64(i))
	}
	slices.Sort(p.byID)
	return p
}

func (p *poses) Of(id ID) (previous, pose geom.Pose, ok bool) {
	if i, _ := slices.BinarySearch(p.byID, uint64(id)<<32); i < len(p.byID) && ID(p.byID[i]>>32) == id {
		d := &p.driven[uint32(p.byID[i])]
		return d.Previous, d.Pose, true
	}
	found := p.find(id)
	if found == nil || found.kind != platformKind {
		return previous, pose, false
	}
	own := platform{found.thing.(*PlatformDef), found.platformStatus}
	if pose = own.poseOn(p.tick, p.rate); !own.moves() {
		return pose, pose, true
	}
	return own.poseOn(max(p.tick, 1)-1, p.rate), pose, true
}
