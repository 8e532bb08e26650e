package scenario

import (
	"cmp"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
)

// script is the entries that have yet to apply, by tick and then as the file has them.
type script[E any] []cue[E]

type cue[E any] struct {
	tick  amble.Tick
	index int // in the file
	entry E
}

func readScript[E any](tables []amble.Values, read func(amble.Values) (E, error)) (script[E], error) {
	cues, err := each("script", tables, func(table amble.Values) (c cue[E], err error) {
		var when struct {
			Tick amble.Tick `range:"0 1e8"`
		}
		missing := need(table, "tick")
		if err := take(&when, table); err != nil {
			return c, err
		}
		c.tick = when.Tick
		c.entry, err = read(table)
		return c, cmp.Or(err, missing)
	})
	for i := range cues {
		cues[i].index = i
	}
	slices.SortStableFunc(cues, func(a, b cue[E]) int { return cmp.Compare(a.tick, b.tick) })
	return cues, err
}

// play applies and drops the entries up to a tick.
func (s *script[E]) play(tick amble.Tick, apply func(*E) error) error {
	for ; len(*s) > 0 && (*s)[0].tick <= tick; *s = (*s)[1:] {
		next := &(*s)[0]
		if err := apply(&next.entry); err != nil {
			return fields.Under(fields.Index("script", next.index), err)
		}
	}
	return nil
}
