package netplay

import (
	"github.com/amble/amble"
	"github.com/amble/amble/view"
)

// predictor runs the client's character ahead of the server, and again from wherever the server disagrees.
type predictor struct {
	*timing
	world   *amble.World
	library *library
	scenery *scenery
	report  *reporter
	around  surroundings
	scene   view.Scene // the last two ticks

	confirmed amble.Snapshot // the world as the server last had it, without characters
	held      bool           // the character stays as the server had it, for want of ground

	character amble.ID
	ridden    amble.ID // the platform that it last stood on; 0 for the level
	tick      int64    // the last that has been predicted; 0 before the first
	past      ring[prediction]
	fallback  fallback
	settled   int64 // the tick of the last update acted on
	taken     int64 // and of the last whose state it took

	unused  [][]byte      // the room of characters that were saved on ticks that are settled
	present []byte        // the character before it is predicted again
	begun   []amble.Event // scratch
}

// prediction is one tick: what went in, and what came of it.
type prediction struct {
	tick     int64
	input    amble.Input
	hasInput bool
	row      []int64 // as the server is sent it
	saved    []byte  // the character at its end, until a later tick is settled
}

// step predicts the next tick, given when the player saw the others. It reports whether the input cannot wait.
func (p *predictor) step(input *amble.Input, seenAt int64) (urgent bool, err error) {
	tick := p.tick + 1
	next := p.past.at(tick)
	next.tick = 0
	copyInput(&next.input, input)
	row, err := append(next.row[:0], 0, tick*viewSteps-seenAt), codecOf(&next.input).Check()
	if err == nil { // what is predicted is what the server will read
		row = codecOf(&next.input).Flatten(row)
		err = codecOf(&next.input).Unflatten(row[columnInput:])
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
	if next.hasInput && p.character != 0 && !p.held {
		_ = p.world.SetInput(p.character, next.input) // it has been checked
	}
	if p.world.Step(); p.held {
		_, _ = p.world.RestoreCharacter(p.past.at(p.tick).saved) // it has just been saved
	}
	p.tick = next.tick
	p.save(next)
	for _, e := range p.world.Events() {
		if e.Character == p.character && p.character != 0 && !p.held {
			p.report.predicted(timedEvent{e, p.tick}, again, p.timing)
		}
	}
}

func (p *predictor) save(made *prediction) {
	if p.world.Fingerprint(p.character) == 0 { // a command for this tick has removed it
		p.character = 0
	}
	if last := len(p.unused) - 1; made.saved == nil && last >= 0 {
		made.saved, p.unused = p.unused[last], p.unused[:last]
	}
	if made.saved = made.saved[:0]; p.character != 0 {
		made.saved, _ = p.world.SaveCharacter(made.saved, p.character) // it is there
	}
	if s := p.world.State(p.character); s.Grounded || s.Seated {
		p.ridden = s.Ground.Platform
	}
	p.scene.Capture(p.world)
}

// settle goes on to an update's tick. No later one can ask what was predicted before it.
func (p *predictor) settle(tick int64) {
	for done := max(p.settled, p.tick-p.history+1); done < min(tick, p.tick); done++ {
		if old := p.past.at(done); old.saved != nil {
			p.unused, old.saved = append(p.unused, old.saved), nil
		}
	}
	p.settled = tick
}
