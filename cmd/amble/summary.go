package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/trace"
)

// A summary fits on one screen.
const (
	maxSummaryRows = 12
	maxHighlights  = 12
)

// summary is what run and replay print.
type summary struct {
	world *amble.World
	title string
	name  func(amble.ID) string
	first amble.Tick

	tallies    []*tally // of the first characters to appear
	characters map[amble.ID]*tally
	highlights []amble.Event
	omitted    int // highlights
}

type tally struct {
	last            amble.State
	distance        float64
	ticks, grounded int
	jumps           int
}

func newSummary(w *amble.World, title string, name func(amble.ID) string) *summary {
	return &summary{world: w, title: title, name: name, first: w.Tick(), characters: map[amble.ID]*tally{}}
}

func (s *summary) seeTick() {
	states := s.world.States()
	for i := range states {
		s.tallyOf(&states[i]).add(&states[i])
	}
	for _, e := range s.world.Events() {
		if t := s.characters[e.Character]; t != nil && e.Kind == amble.EventJump {
			t.jumps++
		}
		switch {
		case narrate(e) == "":
		case len(s.highlights) < maxHighlights:
			s.highlights = append(s.highlights, e)
		default:
			s.omitted++
		}
	}
}

func (s *summary) tallyOf(state *amble.State) *tally {
	t := s.characters[state.ID]
	if t == nil {
		t = &tally{last: *state}
		s.characters[state.ID] = t
		if len(s.tallies) < maxSummaryRows {
			s.tallies = append(s.tallies, t)
		}
	}
	return t
}

func (t *tally) add(now *amble.State) {
	if now.Teleports == t.last.Teleports {
		t.distance += now.Position.Distance(t.last.Position)
	}
	if t.ticks++; now.Grounded {
		t.grounded++
	}
	t.last = *now
}

// narrate puts an event into words, if it is worth a line.
func narrate(e amble.Event) string {
	switch e.Kind {
	case amble.EventEnter:
		return "reaches " + printable(e.Name)
	case amble.EventOutOfBounds:
		return "falls out of the level"
	case amble.EventCrush:
		return "is crushed by a platform"
	case amble.EventStuck:
		return "is stuck inside geometry"
	}
	return ""
}

func (s *summary) print(out io.Writer) {
	w := s.world
	rate, ticks := w.Settings().Rate, int(w.Tick())-int(s.first)
	fmt.Fprintf(out, "%s: %s, %s, %s, %s at %v Hz (%.1f s)\n", s.title, plural(len(s.characters), "character"),
		plural(w.Level().Len(), "triangle"), plural(len(w.Platforms()), "platform"), plural(ticks, "tick"), rate, float64(ticks)/rate)

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if len(s.highlights) > 0 {
		fmt.Fprintln(table)
	}
	for _, e := range s.highlights {
		fmt.Fprintf(table, "%6.2f s\t%s\t%s\n", float64(e.Tick)/rate, s.name(e.Character), narrate(e))
	}
	printRest(table, s.omitted)
	fmt.Fprintln(table, "\ncharacter\tends at\ttravelled\ton the ground\tjumps")
	for _, t := range s.tallies {
		fmt.Fprintf(table, "%s\t%s\t%.1f m\t%.0f%%\t%d\n", s.name(t.last.ID), formatPoint(t.last.Position),
			t.distance, 100*float64(t.grounded)/float64(t.ticks), t.jumps)
	}
	printRest(table, len(s.characters)-len(s.tallies))
	fmt.Fprintf(table, "\nhash %s at tick %d, the same on every platform\n", trace.Hash(w.Hash()), w.Tick())
	_ = table.Flush()
}

func printRest(out io.Writer, n int) {
	if n > 0 {
		fmt.Fprintf(out, "and %d more\n", n)
	}
}

// explain words a difference with the name of its character, if it is a character's.
func (s *summary) explain(d amble.Difference) string {
	if s.characters[d.ID] == nil {
		return d.String()
	}
	return fmt.Sprintf("character %s: %v", s.name(d.ID), amble.Difference{Field: d.Field, A: d.A, B: d.B})
}
