package netplay

import (
	"bytes"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/mirror"
)

// reconciled is what an update did to the prediction.
type reconciled struct {
	replayed, corrected bool
	cause               Cause
}

// reconcile goes back to an update's tick and predicts again, if anything calls for it.
func (p *predictor) reconcile(u *update, n *notice) (result reconciled, err error) {
	changed := p.scenery.reach(u.tick) || p.held
	u.worldTick = p.scenery.worldTick(u.tick)
	changed = p.around.take(u, n, p.character) || changed

	then, character, wasHeld, since := p.past.at(u.tick), p.character, p.held, p.settled
	predicted := p.tick >= u.tick && then.tick == u.tick
	told := n.character == 0 || len(n.state) > 0 && p.library.kinds[n.definition] != nil // for a spectator, no state is the whole of it
	wrong := told && (!predicted || !bytes.Equal(n.state, then.saved))
	p.settle(u.tick)
	if !wrong && (!predicted || !changed) {
		p.report.confirm(p.character, false, p.scenery.tickOffset, p.timing)
		p.settleEvents()
		return result, nil
	}

	state := n.state
	if !wrong {
		state, since = then.saved, u.tick
	}
	p.present = append(p.present[:0], p.past.at(p.tick).saved...)
	if err := p.rewind(u, state, p.library.kinds[n.definition]); err != nil {
		return result, err
	}
	p.held = p.lacksGround() || p.scenery.received < n.ground && (wrong || wasHeld)
	p.report.confirm(p.character, wrong, p.scenery.tickOffset, p.timing)
	p.replay(u.tick, since)
	if p.settleEvents(); p.scenery.received >= n.batches {
		p.report.checkClaims(p.world, p.timing)
	}

	moved := wrong || !bytes.Equal(p.present, p.past.at(p.tick).saved)
	result = reconciled{replayed: true, corrected: moved && predicted && p.character == character && !p.held && !wasHeld}
	if result.corrected {
		result.cause = p.cause(n)
	}
	if wrong {
		p.taken = u.tick
	}
	return result, nil
}

// rewind undoes all that was predicted, and makes the world the server's at an update's tick.
func (p *predictor) rewind(u *update, character []byte, k *kind) error {
	p.character = 0
	_ = p.world.Restore(&p.confirmed) // it is this world's
	tick := uint32(u.worldTick)
	_ = p.world.Mirror().Apply(mirror.Seek{Tick: tick}) // for the props to be posed at; the drives may be of those
	if err := p.scenery.apply(p.world); err != nil {
		return err
	}
	if err := p.world.Mirror().Apply(mirror.Seek{Tick: tick, Drives: u.drives}); err != nil {
		return err
	}
	p.world.Save(&p.confirmed)
	if len(character) > 0 {
		p.library.retry(k, func() (err error) { // without one the hashes differ, and the server sends it again
			p.character, err = p.world.RestoreCharacter(character)
			return err
		})
	}
	p.around.enter(p.character)
	return nil
}

// lacksGround reports whether the character could touch a platform that is yet to come before the next update.
func (p *predictor) lacksGround() bool {
	const ahead, margin = 0.5, 2 // seconds, and metres
	if p.character == 0 || len(p.scenery.waiting) == 0 {
		return false
	}
	s := p.world.State(p.character)
	speed := max(s.Velocity.Add(s.Carried).Len(), p.world.Def(s.ID).RunSpeed)
	return p.scenery.lacksGround(&s, s.Height+margin+speed*(ahead+float64(max(p.tick-p.settled, 0))/p.rate))
}

// replay predicts again from a tick that the world has been put back to. Events after since may happen anew.
func (p *predictor) replay(from, since int64) {
	present, start := p.tick, p.past.at(from)
	if p.tick = from; start.tick != from {
		start.tick, start.row = from, start.row[:0]
	}
	p.save(start)
	p.report.reopen(since)
	for p.tick < present {
		p.simulate(p.past.at(p.tick+1), true)
	}
}

func (p *predictor) settleEvents() {
	p.begun = p.begun[:0]
	p.world.Mirror().Character(p.character, &p.begun)
	p.report.settle(p.begun, p.world.Tick())
}

// cause names what the client could not foresee, since the last tick whose state it took.
func (p *predictor) cause(n *notice) Cause {
	switch {
	case n.commanded > p.taken:
		return CauseGame
	case p.mattered(n.missed):
		return CauseLateInput
	case p.report.contestedAt > max(p.taken, p.settled-p.ticks(maxUpdateGap)):
		return CauseClaim
	}
	return p.around.cause(p.character, p.scenery.applied)
}

// mattered reports whether the player asked for anything in the ticks that the server missed,
// beyond the last input that it went on with.
func (p *predictor) mattered(missed span) bool {
	inputAt := func(tick int64) (numbers []int64, given bool) {
		if then := p.past.at(tick); then.tick == tick && len(then.row) > columnInput {
			return then.row[columnInput:], then.row[columnSkipped] == 0
		}
		return nil, false
	}
	last, _ := inputAt(missed.first - 1)
	for tick := max(missed.first, p.taken+1, p.tick-p.history); tick <= min(missed.last, p.tick); tick++ {
		if numbers, given := inputAt(tick); given && (!slices.Equal(numbers, last) || tick-missed.first >= p.hold) {
			return true
		}
	}
	return false
}

// checkClaims takes back those that the game was told of, and that the world no longer bears out.
func (r *reporter) checkClaims(world *amble.World, t *timing) {
	r.told = slices.DeleteFunc(r.told, func(e toldEvent) bool {
		if e.Kind != amble.EventClaim || e.confirmed {
			return false
		}
		now, ok := world.Pickup(e.Other)
		lost := ok && !now.Shared && now.ClaimedBy != e.Character && now.ClaimedAt <= e.Tick+amble.Tick(t.ticks(eventDrift))
		if lost {
			r.lostClaims, r.contestedAt = append(r.lostClaims, e.Event), e.tick
		}
		return lost
	})
}
