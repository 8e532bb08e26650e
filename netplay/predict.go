package netplay

import (
	"bytes"
	"errors"
	"math"

	"github.com/amble/amble"
)

// predictor runs the client's character ahead of the server, and again from wherever the server disagrees.
type predictor struct {
	uplink    envelope
	clock     float64 // ticks
	tick      int64   // the last that has been predicted; 0 before the first
	due       int
	past      ring[prediction]
	stopgap   stopgap
	character amble.ID
	ownKind   *kind
	checked   bool  // against ClientConfig.Def
	settled   int64 // the tick of the last update acted on

	told []toldEvent // lately, oldest first

	surroundings
}

// prediction is one tick: what went in, and what came of it.
type prediction struct {
	tick     int64
	input    amble.Input
	hasInput bool
	row      []int64 // as the server is sent it
	saved    []byte  // the character at its end
}

// Step predicts one of the ticks that [Client.Advance] asked for, and readies its
// input to be sent. After an error for bad input, the tick is still due.
func (c *Client) Step(input amble.Input) error {
	if c.due == 0 {
		return errors.New("no tick is due; call Step as often as Advance says")
	}
	tick := c.tick + 1
	p := c.past.at(tick)
	p.tick = 0
	copyInput(&p.input, &input)
	row, err := hooks.Flatten(append(p.row[:0], 0, tick*viewSteps-c.seenAt()), &p.input)
	if err == nil { // what is predicted is what the server will read
		err = hooks.Unflatten(&p.input, row[columnInput:])
	}
	if err != nil {
		return err
	}
	p.tick, p.row, p.hasInput = tick, row, true
	c.urgent = c.urgent || c.stopgap.isUrgent(&p.input, tick)
	c.stopgap.follow(&p.input, c.stopgap.until)
	c.due, c.stepped = c.due-1, true
	c.simulate(p)
	return nil
}

// skipTo predicts the ticks that are too late for any input of their own.
func (c *Client) skipTo(tick int64) {
	for c.tick < tick {
		p, in := c.past.at(c.tick+1), c.stopgap.at(c.tick+1)
		// The rest of the row is not read, and packs best if it is the one before.
		p.row = append(append(p.row[:0], 1), c.past.at(c.tick).row[min(columnLag, len(c.past.at(c.tick).row)):]...)
		if p.tick, p.hasInput = c.tick+1, in != nil; p.hasInput {
			copyInput(&p.input, in)
		}
		c.simulate(p)
	}
}

func (c *Client) simulate(p *prediction) {
	c.extrapolate()
	if p.hasInput && c.character != 0 {
		_ = c.world.SetInput(c.character, p.input) // it has been checked
	}
	c.world.Step()
	c.tick = p.tick
	c.save(p)
	c.reportEvents()
}

func (c *Client) save(p *prediction) {
	if p.saved = p.saved[:0]; c.character != 0 {
		p.saved, _ = c.world.SaveCharacter(p.saved, c.character) // it is there
	}
	c.scene.Capture(c.world)
}

// catchUp acts on the newest update, and brings the prediction to within a few ticks of the clock.
// It simulates at most twice the history, however long the client has been away.
func (c *Client) catchUp() {
	known, goal := c.tickOf(c.newest), int64(math.Floor(c.clock))
	if goal-known >= c.history-1 { // too far to see; a later update will do
		return
	}
	if c.tick != 0 && known-c.tick < c.history/2 {
		c.skipTo(known)
	}
	if c.verdict.pending {
		c.verdict.pending = false
		c.reconcile(known)
	}
	if c.tick >= known && c.ended == nil {
		c.skipTo(goal - c.inputEvery - 1)
		c.due = int(max(goal-c.tick, 0))
	}
}

// reconcile goes back to the newest update's tick and predicts again, if anything in that update calls for it.
func (c *Client) reconcile(known int64) {
	before, character := c.glimpse(), c.character
	changed := c.applyScenery(known)
	if !c.hasScenery || c.ended != nil {
		return
	}
	c.newest.worldTick = amble.Tick(known) + c.tickOffset
	changed = c.takeSurroundings(c.newest) || changed

	v, then, settled := &c.verdict, c.past.at(known), c.settled
	predicted := c.tick >= known && then.tick == known
	told := len(v.state) > 0 || v.character == 0 // for a spectator, no state is the whole of it
	right := predicted && bytes.Equal(v.state, then.saved)
	c.settled = known
	switch {
	case told && !right && c.takeState():
		c.replay(known, settled)
		if distance := c.smooth(&before); predicted && c.character == character {
			c.reportCorrection(distance)
		}
	case predicted && changed:
		if c.character != 0 {
			_, _ = c.world.RestoreCharacter(then.saved) // if the scenery has taken its ID, the server will send another
		}
		c.replay(known, known)
		c.smooth(&before)
	}
}

// takeState makes the character the server's. It fails while its definition is still on the way.
func (c *Client) takeState() bool {
	var id amble.ID
	if v := &c.verdict; v.character != 0 {
		var err error
		if id, err = c.world.RestoreCharacter(v.state); err != nil {
			c.redefine(v.state)
			return false
		}
	}
	if c.character != id && c.character != 0 {
		_ = c.world.Remove(c.character) // it is there
	}
	if c.character = id; id != 0 {
		c.checkCharacter()
	}
	return true
}

// replay predicts again from a tick that the character has been put back to. Events after since may happen anew.
func (c *Client) replay(from, since int64) {
	present := c.tick
	c.tick = from
	c.seek()
	start := c.past.at(from)
	if start.tick != from {
		start.tick, start.row = from, start.row[:0]
	}
	c.save(start)
	c.reopenEvents(since)
	for c.tick < present {
		c.simulate(c.past.at(c.tick + 1))
	}
}
