package netplay

import (
	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
)

// Correction says that the server had the client's character otherwise than it had predicted.
type Correction struct {
	Tick     amble.Tick // at which they differed
	Distance float64    // metres by which the prediction moved; for a rider, on its platform
	Cause    Cause
}

// Cause is the likeliest reason for a [Correction]. Later versions may add causes.
type Cause uint8

// The causes.
const (
	CauseGame      Cause = iota // a command by game code on the server
	CauseLateInput              // an input did not reach the server in time
	CausePlatform               // one that game code moves
	CauseCharacter              // another, that blocks or pushes
)

// String returns the cause in snake_case, such as "late_input".
func (c Cause) String() string {
	return fields.Enum[Cause]{"game", "late_input", "platform", "character"}.Name(c)
}

// report is what a client has to tell the game.
type report struct {
	events      []amble.Event
	corrections []Correction
}

type toldEvent struct {
	amble.Event
	tick int64
	open bool // its tick has been undone, so if it happens again that is not news
}

// eventDrift is the seconds by which a correction can shift an event and leave it the same one.
const eventDrift = 0.2

// Events returns what has happened to the predicted character since [Client.Advance]
// was last called. An event comes once, however often its tick is predicted; one that
// only a correction brings about comes late. Those that the server's commands cause do not come.
func (c *Client) Events() []amble.Event { return c.events }

// Corrections returns those that the last [Client.Advance] made.
func (c *Client) Corrections() []Correction { return c.corrections }

func (c *Client) reportCorrection(distance float64) {
	c.stats.Corrections++
	c.corrections = append(c.corrections, Correction{c.newest.worldTick, distance, c.cause()})
}

func (c *Client) reopenEvents(since int64) {
	for i := range c.told {
		c.told[i].open = c.told[i].open || c.told[i].tick > since
	}
}

func (c *Client) reportEvents() {
	for _, e := range c.world.Events() {
		if e.Character != c.character || c.wasTold(e) {
			continue
		}
		old := 0
		for old < len(c.told) && c.told[old].tick < c.tick-c.history {
			old++
		}
		e.Replayed = false
		c.told = append(append(c.told[:0], c.told[old:]...), toldEvent{Event: e, tick: c.tick})
		c.events = append(c.events, e)
	}
}

// wasTold closes the earliest open event that is the same as e, if there is one.
func (c *Client) wasTold(e amble.Event) bool {
	drift := c.ticks(eventDrift)
	for i := range c.told {
		t := &c.told[i]
		same := t.Kind == e.Kind && t.Name == e.Name && t.Other == e.Other && (e.Kind != amble.EventAction || t.Value == e.Value)
		if t.open && same && t.tick-drift <= c.tick && c.tick <= t.tick+drift {
			t.open, t.tick = false, c.tick
			return true
		}
	}
	return false
}
