package netplay

import (
	"math"
	"math/bits"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/netplay/internal/bitpack"
)

// An update carries the events since the one that its client last acknowledged, so
// none is lost with a packet, and each is there before its tick is drawn.

// timedEvent is an event at one of the server's ticks.
type timedEvent struct {
	amble.Event
	tick int64
}

type eventLabel struct {
	kind amble.EventKind
	name string
}

// commonEvents are sent by their place here.
var commonEvents = [...]eventLabel{
	{amble.EventLand, ""}, {amble.EventJump, ""}, {amble.EventStart, "jump"}, {amble.EventStop, "jump"},
	{amble.EventStart, "run"}, {amble.EventStop, "run"}, {amble.EventStart, "crouch"}, {amble.EventStop, "crouch"},
	{amble.EventTeleport, ""},
}

const (
	maxUpdateEvents = 4096 // past which the oldest are left out
	maxEventName    = 1024 // bytes, past which a name is cut
	landingSteps    = 8    // to the metre a second
)

// appendEvents packs events that are in order of tick, up to an update's.
func appendEvents(dst []byte, events []*timedEvent, tick int64) []byte {
	lowest, highest := events[0].Character, events[0].Character
	for _, e := range events {
		lowest, highest = min(lowest, e.Character), max(highest, e.Character)
	}
	w, width := bitpack.Writer{Data: dst}, uint(bits.Len32(uint32(highest-lowest)))
	w.Golomb(uint64(len(events)), 3)
	w.Golomb(uint64(lowest), 2)
	w.Golomb(uint64(width), 2)
	w.Golomb(uint64(tick-events[0].tick), 3)
	last := timedEvent{tick: events[0].tick}
	for _, e := range events {
		if w.Flag(e.tick != last.tick || e.Character != last.Character) {
			w.Golomb(uint64(e.tick-last.tick), 0)
			w.Bits(uint64(e.Character-lowest), width)
		}
		last = *e
		writeEvent(&w, &e.Event)
	}
	return w.Finish()
}

func writeEvent(w *bitpack.Writer, e *amble.Event) {
	code := slices.Index(commonEvents[:], eventLabel{e.Kind, e.Name})
	if e.Kind != amble.EventLand && (e.Other != 0 || e.Value != 0) {
		code = -1
	}
	w.Golomb(uint64(code+1), 2)
	if code < 0 {
		name := e.Name[:min(len(e.Name), maxEventName)]
		w.Golomb(uint64(e.Kind), 3)
		w.Golomb(uint64(len(name)), 2)
		for i := range len(name) {
			w.Bits(uint64(name[i]), 8)
		}
		if w.Flag(e.Value != 0) {
			w.Bits(math.Float64bits(e.Value), 64)
		}
	} else if e.Kind == amble.EventLand {
		w.Golomb(uint64(steps(geom.Max(e.Value, 0), landingSteps)), 5)
	}
	if (code < 0 || e.Kind == amble.EventLand) && w.Flag(e.Other != 0) {
		w.Golomb(uint64(e.Other), 5)
	}
}

// readEvents undoes appendEvents.
func readEvents(from *wire.Reader, events []timedEvent, tick int64, names nameSet) []timedEvent {
	r := bitpack.Reader{Data: from.Data}
	count, lowest, width := r.Golomb(3), r.Golomb(2), r.Golomb(2)
	last, ok := timedEvent{tick: tick - int64(r.Golomb(3))}, count <= maxUpdateEvents && width <= 32
	for ; count > 0 && ok; count-- {
		if r.Flag() {
			last.tick += int64(r.Golomb(0))
			last.Character = amble.ID(lowest + r.Bits(uint(width)))
		}
		events = append(events, last)
		ok = readEvent(&r, &events[len(events)-1].Event, names) && last.tick <= tick
	}
	rest, whole := r.Finish()
	if from.Data = rest; !ok || !whole {
		from.Fail(wire.ErrShort)
	}
	return events
}

func readEvent(r *bitpack.Reader, e *amble.Event, names nameSet) bool {
	code := r.Golomb(2)
	switch {
	case code > uint64(len(commonEvents)):
		return false
	case code == 0:
		kind, length := r.Golomb(3), r.Golomb(2)
		if length > maxEventName {
			return false
		}
		var name [maxEventName]byte
		for i := range length {
			name[i] = byte(r.Bits(8))
		}
		if e.Kind, e.Name = amble.EventKind(kind), names.intern(name[:length]); r.Flag() {
			e.Value = math.Float64frombits(r.Bits(64))
		}
	default:
		if e.Kind, e.Name = commonEvents[code-1].kind, commonEvents[code-1].name; e.Kind != amble.EventLand {
			return true
		}
		e.Value = float64(r.Golomb(5)) / landingSteps
	}
	if r.Flag() {
		e.Other = amble.ID(r.Golomb(5))
	}
	return true
}

// nameSet spares a string for each event.
type nameSet map[string]string

func (s nameSet) intern(text []byte) string {
	const most = 1024
	name, ok := s[string(text)]
	if !ok {
		if len(s) >= most {
			clear(s)
		}
		name = string(text)
		s[name] = name
	}
	return name
}

// noteEvents keeps the last step's events for the next update.
func (s *Server) noteEvents() {
	for _, e := range s.world.Events() {
		s.events = append(s.events, timedEvent{e, s.tick})
	}
}

// pickEvents lists the unacknowledged events of the player's own character, of those that an update shows it, and of those that have just gone.
func (p *Player) pickEvents(picked []*timedEvent, u *update) []*timedEvent {
	s, shown, before := p.server, p.sent.at(u.number).shown, p.sentUpdate(p.baseline)
	for number := max(p.baseline+1, p.first, u.number-s.updatesKept+1); number <= u.number; number++ {
		from := s.updates.at(number)
		for i := 0; from.number == number && i < len(from.events); i++ {
			e := &from.events[i]
			at := u.find(e.Character)
			gone := at < 0 && before != nil && before.shown.has(s.updates.at(before.number).find(e.Character))
			// A command that fails may have been for its owner, or for nobody, to know of.
			if (gone || shown.has(at)) && e.Kind != amble.EventFailed || e.Character == p.character && p.character != 0 {
				picked = append(picked, e)
			}
		}
	}
	return picked[max(len(picked)-maxUpdateEvents, 0):]
}
