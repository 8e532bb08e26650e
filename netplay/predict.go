package netplay

import (
	"bytes"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/view"
)

// predictor runs the client's character ahead of the server, and again from wherever the server disagrees.
type predictor struct {
	*timing
	world   *amble.World
	library *library
	report  *reporter
	around  surroundings
	scene   view.Scene // the last two ticks

	character amble.ID
	ridden    amble.ID // the platform that it last stood on; 0 for the level
	tick      int64    // the last that has been predicted; 0 before the first
	past      ring[prediction]
	fallback  fallback
	settled   int64 // the tick of the last update acted on
	taken     int64 // and of the last whose state it took

	present []byte        // the character before it is predicted again
	begun   []amble.Event // scratch
}

// prediction is one tick: what went in, and what came of it.
type prediction struct {
	tick     int64
	input    amble.Input
	hasInput bool
	row      []int64 // as the server is sent it
	saved    []byte  // the character at its end
}

// step predicts the next tick, given when the player saw the others. It reports whether the input cannot wait.
func (p *predictor) step(input *amble.Input, seenAt int64) (urgent bool, err error) {
	tick := p.tick + 1
	next := p.past.at(tick)
	next.tick = 0
	copyInput(&next.input, input)
	row, err := hooks.Flatten(append(next.row[:0], 0, tick*viewSteps-seenAt), &next.input)
	if err == nil { // what is predicted is what the server will read
		err = hooks.Unflatten(&next.input, row[columnInput:])
	}
	if err != nil {
		return false, err
	}
	next.tick, next.row, next.hasInput = tick, row, true
	urgent = p.fallback.isUrgent(&next.input, tick)
	p.fallback.follow(&next.input, p.fallback.until)
	p.simulate(next, false)
	return urgent, nil
}

// skipTo predicts the ticks that are too late for any input of their own.
func (p *predictor) skipTo(tick int64) {
	for p.tick < tick {
		next, in, last := p.past.at(p.tick+1), p.fallback.at(p.tick+1), p.past.at(p.tick).row
		// The rest of the row is not read, and packs best if it is the one before.
		next.row = append(append(next.row[:0], 1), last[min(columnLag, len(last)):]...)
		if next.tick, next.hasInput = p.tick+1, in != nil; next.hasInput {
			copyInput(&next.input, in)
		}
		p.simulate(next, false)
	}
}

func (p *predictor) simulate(next *prediction, again bool) {
	p.around.extrapolate(p.tick)
	if next.hasInput && p.character != 0 {
		_ = p.world.SetInput(p.character, next.input) // it has been checked
	}
	p.world.Step()
	p.tick = next.tick
	p.save(next)
	for _, e := range p.world.Events() {
		if e.Character == p.character {
			p.report.predicted(timedEvent{e, p.tick}, again, p.timing)
		}
	}
}

func (p *predictor) save(made *prediction) {
	if made.saved = made.saved[:0]; p.character != 0 {
		made.saved, _ = p.world.SaveCharacter(made.saved, p.character) // it is there
	}
	if s := p.world.State(p.character); s.Grounded || s.Seated {
		p.ridden = s.Ground.Platform
	}
	p.scene.Capture(p.world)
}

// reconciled is what an update did to the prediction.
type reconciled struct {
	replayed, corrected bool
	cause               Cause
}

// reconcile goes back to an update's tick and predicts again, if anything calls for it.
func (p *predictor) reconcile(u *update, n *notice, changed bool) (result reconciled) {
	changed = p.around.take(u, n, p.character) || changed
	then, character, settled, taken := p.past.at(u.tick), p.character, p.settled, p.taken
	predicted := p.tick >= u.tick && then.tick == u.tick
	told := len(n.state) > 0 || n.character == 0 // for a spectator, no state is the whole of it
	right := predicted && bytes.Equal(n.state, then.saved)
	p.settled, p.present = u.tick, append(p.present[:0], p.past.at(p.tick).saved...)
	switch {
	case told && !right && p.takeState(n):
		p.taken = u.tick
		p.replay(u.tick, settled)
		result = reconciled{replayed: true, corrected: predicted && p.character == character}
	case predicted && changed:
		if p.character != 0 {
			_, _ = p.world.RestoreCharacter(then.saved) // if the scenery has taken its ID, the server will send another
		}
		p.replay(u.tick, u.tick)
		result = reconciled{replayed: true, corrected: !bytes.Equal(p.present, p.past.at(p.tick).saved)}
	default:
		p.report.confirm(p.character, p.library.tickOffset, p.timing)
	}
	p.begun = p.appendBegun(p.begun[:0])
	if p.report.settle(p.begun, p.world.Tick()); result.corrected {
		result.cause = p.cause(n, taken)
	}
	return result
}

// takeState makes the character the server's. It fails while its definition is still on the way.
func (p *predictor) takeState(n *notice) bool {
	var id amble.ID
	if n.character != 0 {
		var err error
		if id, err = p.world.RestoreCharacter(n.state); err != nil {
			p.library.redefine(n.state)
			return false
		}
	}
	if p.character != id && p.character != 0 {
		_ = p.world.Remove(p.character) // it is there
	}
	p.character = id
	return true
}

// replay predicts again from a tick that the character has been put back to. Events after since may happen anew.
func (p *predictor) replay(from, since int64) {
	present := p.tick
	p.tick = from
	p.around.seek(p.character)
	start := p.past.at(from)
	if start.tick != from {
		start.tick, start.row = from, start.row[:0]
	}
	p.save(start)
	p.report.confirm(p.character, p.library.tickOffset, p.timing)
	p.report.reopen(since)
	for p.tick < present {
		p.simulate(p.past.at(p.tick+1), true)
	}
}

func (p *predictor) appendBegun(begun []amble.Event) []amble.Event {
	if k := p.library.kindOf(p.character); k != nil {
		for _, name := range k.abilities {
			if p.world.AbilityActive(p.character, name) {
				begun = append(begun, amble.Event{Kind: amble.EventStart, Tick: p.world.Tick(), Character: p.character, Name: name})
			}
		}
	}
	for _, e := range p.report.begun {
		if e.Kind == amble.EventEnter {
			begun = append(begun, e)
		}
	}
	return begun
}

// cause names what the client could not foresee, since the last tick whose state it took.
func (p *predictor) cause(n *notice, since int64) Cause {
	switch {
	case n.commanded > since:
		return CauseGame
	case p.mattered(n.missed, since):
		return CauseLateInput
	}
	return p.around.cause(p.character)
}

// mattered reports whether the player asked for anything in the ticks that the server missed,
// beyond the last input that it went on with.
func (p *predictor) mattered(missed span, since int64) bool {
	inputAt := func(tick int64) (numbers []int64, given bool) {
		if then := p.past.at(tick); then.tick == tick && len(then.row) > columnInput {
			return then.row[columnInput:], then.row[columnSkipped] == 0
		}
		return nil, false
	}
	last, _ := inputAt(missed.first - 1)
	for tick := max(missed.first, since+1, p.tick-p.history); tick <= min(missed.last, p.tick); tick++ {
		if numbers, given := inputAt(tick); given && (!slices.Equal(numbers, last) || tick-missed.first >= p.hold) {
			return true
		}
	}
	return false
}
