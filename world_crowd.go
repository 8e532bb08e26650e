package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// peer is a character as the others see it for a whole tick.
type peer struct {
	shape   level.Shape
	rules   *rules
	id      ID
	handle  space.Handle // 0 until it is filed
	up      geom.Vec3
	length  float64 // of its axis
	lookYaw float64
}

func (p *peer) center() geom.Vec3 { return p.shape.A.Add(p.shape.B).Scale(0.5) }

// boxRound returns the corners of the box that holds a capsule round a segment. Unlike a [geom.Box], they stay in registers.
func boxRound(a, b geom.Vec3, radius float64) (low, high geom.Vec3) {
	by := geom.Vec3{X: radius, Y: radius, Z: radius}
	return a.Min(b).Sub(by), a.Max(b).Add(by)
}

func capsuleKind(def *CharacterDef) space.Kind {
	switch {
	case def.Solid:
		return space.Solid
	case def.SoftLayers != 0:
		return space.Soft
	}
	return space.Ghost
}

// crowd is the characters as peers, filed in the world's space. It catches up only
// when it is asked, so a world in which nobody asks about another pays nothing.
type crowd struct {
	peers   []peer  // beside the states
	current bool    // but for those in changed
	changed []int32 // by commands

	solid, soft bool // whether any was so at the start of the tick
	heads       heads
}

// meets reports whether any character pushes or blocks another in this tick.
func (k *crowd) meets() bool { return k.solid || k.soft }

// note must follow any change to character i between steps.
func (k *crowd) note(w *World, i int) {
	switch {
	case w.members[i].def == nil:
		k.peers[i].unfile(w)
	case len(k.changed) > len(k.peers):
		k.current = false
	case k.current:
		k.changed = append(k.changed, int32(i))
	}
}

func (k *crowd) insert(w *World, i int) {
	k.peers = inserted(k.peers, i, peer{})
	for later := i + 1; later < len(k.peers); later++ {
		k.peers[later].setSlot(w, later)
		k.current = false
	}
}

func (k *crowd) renumber(w *World, from, to int) {
	k.peers[to], k.peers[from] = k.peers[from], peer{}
	k.peers[to].setSlot(w, to)
}

// reset must follow a change to the whole roster.
func (k *crowd) reset(w *World) {
	for len(k.peers) < len(w.states) {
		k.peers = append(k.peers, peer{})
	}
	for i := len(w.states); i < len(k.peers); i++ {
		k.peers[i].unfile(w)
	}
	k.peers, k.current = k.peers[:len(w.states)], false
}

// begin readies the crowd for a tick, in which it stays as it is now.
func (k *crowd) begin(w *World) {
	k.solid, k.soft, k.heads.any = false, false, false
	if w.lookers > 0 {
		k.current = false // to find who is solid or soft
		k.update(w)
	}
	if k.heads.any {
		k.heads.note(w)
	}
}

func (k *crowd) update(w *World) {
	switch {
	case w.stepping:
		return
	case k.current:
		for _, i := range k.changed {
			k.follow(w, int(i))
		}
	default:
		for i := range k.peers {
			k.follow(w, i)
		}
	}
	k.current, k.changed = true, k.changed[:0]
}

func (k *crowd) follow(w *World, i int) {
	d, s, p := w.members[i].def, &w.states[i], &k.peers[i]
	if d == nil {
		return
	}
	r, before := d.rulesFor(s), p.shape.A
	if p.handle != 0 && (p.id != s.ID || p.rules != r && (p.rules.kind != r.kind || p.rules.Layer != r.Layer)) {
		p.unfile(w)
	}
	p.shape.A, p.shape.B, p.shape.Radius = s.Position.AddScaled(s.Up, r.Radius), s.Position.AddScaled(s.Up, s.Height-r.Radius), r.Radius
	p.rules, p.id, p.up, p.length, p.lookYaw = r, s.ID, s.Up, s.Height-r.Radius-r.Radius, s.lookYaw()
	k.solid, k.soft, k.heads.any = k.solid || r.Solid, k.soft || r.SoftLayers != 0, k.heads.any || r.Carries
	if low, high := boxRound(p.shape.A, p.shape.B, r.Radius); p.handle == 0 {
		p.handle = w.space.Add(space.Item{ID: uint32(s.ID), Slot: int32(i), Layers: 1 << r.Layer, Kind: r.kind}, geom.Box{Min: low, Max: high})
	} else {
		w.space.Move(p.handle, low, high, p.shape.A.Sub(before))
	}
}

func (p *peer) setSlot(w *World, i int) {
	if p.handle != 0 {
		w.space.SetSlot(p.handle, int32(i))
	}
}

func (p *peer) unfile(w *World) {
	if p.handle != 0 {
		w.space.Remove(p.handle)
	}
	*p = peer{}
}

// peer returns a character as the others see it, or nil.
func (w *World) peer(id ID) *peer {
	i, ok := w.index(id)
	if !ok {
		return nil
	}
	w.crowd.update(w)
	return &w.crowd.peers[i]
}

// charactersNear returns those who may overlap a box, between steps. The list is good until the next search.
func (w *World) charactersNear(bounds geom.Box) []space.Item {
	w.crowd.update(w)
	return w.threads.workers[0].motor.Search.Within(&w.space, space.Filter{Kinds: space.Capsules}, bounds)
}
