package amble

import (
	"slices"

	"github.com/amble/amble/geom"
)

// claim is a character's bid for a pickup, on one tick. Bids sort by character, and then by pickup.
type claim uint64

func claimOf(character ID, pickup uint32) claim { return claim(character)<<32 | claim(pickup) }

func (bid claim) character() ID { return ID(bid >> 32) }
func (bid claim) pickup() ID    { return ID(bid) }

// claimer is what a worker needs for claims.
type claimer struct {
	claiming bool // whether the world has pickups
	claims   []claim

	// The character at the start of its tick.
	presenceBefore  presence
	teleportsBefore uint16
	heldBefore      Buttons
}

func (c *Character) noteStart() {
	if c.claiming {
		c.noteClaimant()
	}
}

func (c *Character) noteClaimant() {
	c.presenceBefore, c.teleportsBefore, c.heldBefore = c.presence(), c.Teleports, c.held
}

// claimTouched claims the pickups that the character has reached in this tick.
func (c *Character) claimTouched() {
	if c.claiming {
		c.claimReached()
	}
}

func (c *Character) claimReached() {
	pressed := c.input.Pressed | c.input.Held&^c.heldBefore
	c.claimWhere(func(p *pickup) bool {
		if p.Button != 0 {
			return !p.Manual && pressed&p.Button != 0
		}
		return !p.Manual && (!p.Shared || !c.isInside(&p.shape, c.presenceBefore))
	})
}

// Claim claims each pickup of that name which the character touches, and reports whether there was one that
// is ready. Another character may still get it: the pickup's Ability starts only on the one that does.
func (c *Character) Claim(name string) bool {
	return c.claiming && c.world.stepping && c.claimWhere(func(p *pickup) bool { return p.Name == name })
}

func (c *Character) claimWhere(wanted func(*pickup) bool) (claimed bool) {
	from, now := c.presenceBefore, c.presence()
	if c.Teleports != c.teleportsBefore {
		from = now
	}
	for _, item := range c.volumesNear(from.swept(now.feet).Union(now.swept(now.feet))) {
		p, ok := c.world.scenery.volume(item).(*pickup)
		if !ok || !p.isReady(c.world.scenery.volumes[item.Slot].lastClaim, c.tick, c.world.settings.Rate) || !wanted(p) {
			continue
		}
		if c.isInside(&p.shape, now) || p.shape.isCrossed(from, now.shape().A.Sub(from.shape().A)) {
			c.claims, claimed = append(c.claims, claimOf(c.ID, item.ID)), true
		}
	}
	return claimed
}

// settleClaims grants those of the tick that has just been made, and adds to its events.
func (w *World) settleClaims() {
	first := w.threads.workers[0]
	for _, k := range w.threads.workers[1:] {
		first.claims, k.claims = append(first.claims, k.claims...), k.claims[:0]
	}
	slices.Sort(first.claims)
	for _, bid := range slices.Compact(first.claims) {
		if p := w.scenery.find(bid.pickup()); p.thing.(*pickup).isReady(p.lastClaim, w.tick, w.settings.Rate) {
			w.grant(bid, w.tick)
		}
	}
	first.claims, w.events, w.pending = first.claims[:0], append(w.events, w.pending...), w.pending[:0]
}

// claimPads is for a command that has put a character somewhere. The next tick would find it in a pad already, and not coming in.
func (w *World) claimPads(c *Character, before presence) {
	if !c.claiming {
		return
	}
	pads, now := c.claims[:0], c.presence() // no claim is waiting between ticks
	for _, item := range c.volumesNear(now.swept(now.feet)) {
		p, ok := w.scenery.volume(item).(*pickup)
		if ok && p.Shared && !p.Manual && p.Button == 0 && c.isInside(&p.shape, now) && !c.isInside(&p.shape, before) {
			pads = append(pads, claimOf(c.ID, item.ID))
		}
	}
	c.claims = pads[:0]
	for _, bid := range pads {
		w.grant(bid, w.tick+1)
	}
}

func (w *World) grant(bid claim, tick Tick) {
	taken := *w.scenery.find(bid.pickup())
	p := taken.thing.(*pickup)
	if !p.Shared {
		taken.lastClaim = lastClaim{bid.character(), tick}
		w.scenery.put(taken)
	}
	i, _ := w.index(bid.character())
	c := w.borrow(i)
	c.tick = tick
	if c.report(Event{Kind: EventClaim, Other: bid.pickup(), Name: p.Name}); p.Launch != (geom.Vec3{}) {
		c.Launch(p.Launch)
	}
	c.RenewAbility(p.Ability)
	w.finishChange(c, i)
	if p.Platform != 0 {
		_, _ = startPath{p.Platform}.try(w) // one that has gone, or is on its way, stays as it is
	}
}
