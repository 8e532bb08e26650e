package netplay

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Seen returns the world as the player's client drew it when it made the input of
// the last tick or, within [ServerConfig.Message], when it sent the message. Other
// characters are where it drew them, though no further back than
// [ServerConfig.MaxRewind]. Platforms, which a client predicts, are as they are now.
//
// Queries hit characters if the filter says so, but never the player's own, nor
// one that the client was not sent. If the player has leant its head through a wall, a query
// from the head or near it starts at [amble.World.Eyes], on the body's side. The result is good until the next call on any player.
func (p *Player) Seen() level.Querier {
	s := p.server
	seen := &s.seen
	*seen = seenBy(s.world, p.Character(), seen.avatars[:0])
	tick := geom.Clamp(p.viewTick, float64(s.tick)-s.config.MaxRewind*s.rate, float64(s.tick))
	from, to := p.updatesAround(tick)
	if from == nil {
		return seen
	}
	m := newMoment(s.world, s.updates.at(from.number), s.updates.at(to.number), tick)
	poseOf := func(id amble.ID) (geom.Pose, bool) { return poseNow(s.world, id) }
	for i := range m.from.summaries {
		first := &m.from.summaries[i]
		if !from.shown.has(i) || first.id == p.character || s.world.Fingerprint(first.id) == 0 {
			continue
		}
		var second *summary
		if j := m.to.find(first.id); j >= 0 && to.shown.has(j) {
			second = &m.to.summaries[j]
		}
		seen.avatars = append(seen.avatars, m.avatar(first, second, poseOf))
	}
	return seen
}

// updatesAround returns the updates that the client drew a tick between. Those that
// it has acknowledged count only nearby, or it could stretch the rewind by holding back.
func (p *Player) updatesAround(tick float64) (from, to *sentUpdate) {
	s := p.server
	number := int64(math.Floor(tick / float64(s.updateEvery)))
	reach := s.ticks(maxUpdateGap)/s.updateEvery + 1
	nearest := func(start, step int64) (sent *sentUpdate) {
		for i := range reach {
			if u := p.sentUpdate(start + i*step); u != nil && u.acked {
				return u
			} else if sent == nil {
				sent = u
			}
		}
		return sent
	}
	from, to = nearest(number, -1), nearest(number+1, 1)
	switch {
	case from == nil:
		return to, to
	case to == nil || from.acked && !to.acked:
		return from, from
	}
	return from, to
}

// Seen returns the world as [Client.Others] last had it, to show a shot at once. See [Player.Seen].
func (c *Client) Seen() level.Querier {
	r := c.session.replica
	if r.world == nil {
		return &level.Level{}
	}
	r.display.seen = seenBy(r.world, c.Character(), r.display.others)
	return &r.display.seen
}

// seenWorld is a world's geometry with avatars in place of its characters.
type seenWorld struct {
	world      *amble.World
	avatars    []Avatar
	head, eyes geom.Vec3 // the viewer's; they differ if the head is past a wall
}

func seenBy(world *amble.World, viewer amble.ID, avatars []Avatar) seenWorld {
	seen := seenWorld{world: world, avatars: avatars}
	if s := world.State(viewer); s.ID != 0 {
		seen.head, seen.eyes = s.Head(), world.Eyes(viewer)
	}
	return seen
}

// behindWalls moves a shape to the eyes, if it starts by a head that is past a wall and is past one too.
func (w *seenWorld) behindWalls(shape level.Shape) level.Shape {
	const armsLength, beyond = 1, 0.01 // metres; a start in the very plane of a wall is past it
	if w.head == w.eyes || shape.A.Distance(w.head) > armsLength {
		return shape
	}
	way := shape.A.Sub(w.eyes)
	if _, past := w.world.Cast(level.Ray(w.eyes), way.AddScaled(way.Unit(), beyond), level.Filter{}); past {
		shape.A, shape.B = w.eyes, shape.B.Sub(way)
	}
	return shape
}

func (w *seenWorld) Cast(shape level.Shape, travel geom.Vec3, filter level.Filter) (level.Hit, bool) {
	shape = w.behindWalls(shape)
	best, found := w.world.Cast(shape, travel, withoutCharacters(filter))
	for i := range w.avatars {
		a := &w.avatars[i]
		if !a.passes(shape, filter) || !travel.IsFinite() {
			continue
		}
		if hit, ok := a.capsule().Cast(shape, travel); ok && (!found || hit.Distance < best.Distance) {
			best, found = hit, true
		}
	}
	return best, found
}

func (w *seenWorld) Overlap(hits []level.Hit, shape level.Shape, filter level.Filter) []level.Hit {
	shape = w.behindWalls(shape)
	hits = w.world.Overlap(hits, shape, withoutCharacters(filter))
	for i := range w.avatars {
		if a := &w.avatars[i]; a.passes(shape, filter) {
			if hit := a.capsule().Contact(shape); hit.Distance < 0 {
				hits = append(hits, hit)
			}
		}
	}
	return hits
}

func withoutCharacters(filter level.Filter) level.Filter {
	filter.Characters = false
	return filter
}

// passes reports whether a query can hit the avatar.
func (a *Avatar) passes(shape level.Shape, filter level.Filter) bool {
	return filter.Characters && a.ID != filter.Ignore && !filter.IgnoreLayers.Has(a.layer) &&
		shape.Radius >= 0 && geom.IsFinite(shape.Radius) && shape.A.IsFinite() && shape.B.IsFinite()
}
