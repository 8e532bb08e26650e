package netplay

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/netplay/internal/bitpack"
	"github.com/amble/amble/rotator"
)

// A client simulates the players that are about to bump into it. The server already holds their
// inputs for the next few ticks, and passes on the part that moves a body.

// intent is one player's inputs, a row for each tick from an update's on. The last goes on.
type intent struct {
	id    amble.ID
	table bitpack.Table
}

type intents []intent

// The columns of an intent.
const (
	intentRight = iota
	intentForward
	intentYaw
	intentPitch
	intentHeld
	intentPressed
	intentColumns
)

const (
	maxIntents    = 8    // in one update: the nearest
	maxIntentRows = 32   // ticks
	intentTime    = 0.35 // seconds at full speed within which another is near enough
	stickSteps    = 64
	intentBits    = 10 // to the turn
)

// neighbor is a player that another may bump into.
type neighbor struct {
	*Player
	distance float64
}

// appendIntents appends those of the players who can get in this one's way, if there are any.
func (p *Player) appendIntents(dst []byte, u *update) []byte {
	s, own := p.server, u.find(p.character)
	if own < 0 || !u.social {
		return dst
	}
	self, near := &u.summaries[own], s.neighbors[:0]
	for _, other := range s.players {
		i := u.find(other.character)
		if !p.sent.at(u.number).shown.has(i) || other.input == nil || u.summaries[i].is(flagTracked) {
			continue
		}
		body := &u.summaries[i]
		distance := body.position().Distance(self.position())
		if (self.is(flagSocial) || body.is(flagSocial)) && distance < self.reach(intentTime)+body.reach(intentTime) {
			near = append(near, neighbor{other, distance})
		}
	}
	if s.neighbors = near; len(near) == 0 {
		return dst
	}
	slices.SortStableFunc(near, func(a, b neighbor) int { return cmp.Compare(a.distance, b.distance) })
	near = near[:min(len(near), maxIntents)]
	dst = append(dst, byte(len(near)))
	for _, other := range near {
		dst = append(binary.AppendUvarint(dst, uint64(other.character)), other.packedIntent()...)
	}
	return dst
}

// packedIntent is made once a tick, however many it is sent to.
func (p *Player) packedIntent() []byte {
	s := p.server
	if p.intentTick == s.tick {
		return p.intent
	}
	rows := int64(1)
	for rows < maxIntentRows && p.slots.at(s.tick+rows).holds(s.tick+rows) {
		rows++
	}
	moving := s.catalog.byFingerprint[s.world.Fingerprint(p.character)].buttons // the rest, such as a trigger, are not for others to know
	s.table.Reset(int(rows), intentColumns)
	for i := range rows {
		in, row := p.input, s.table.Row(int(i))
		if i > 0 {
			in = &p.slots.at(s.tick + i).input
		}
		row[intentRight], row[intentForward] = int64(steps(in.Move.X, stickSteps)), int64(steps(in.Move.Y, stickSteps))
		row[intentYaw], row[intentPitch] = int64(unitSteps(in.Look.Yaw, intentBits)), int64(unitSteps(in.Look.Pitch, intentBits))
		row[intentHeld], row[intentPressed] = int64(in.Held&moving), int64(in.Pressed&moving)
	}
	p.intent, p.intentTick = s.table.Append(p.intent[:0]), s.tick
	return p.intent
}

// read undoes appendIntents.
func (list *intents) read(r *wire.Reader) {
	count := min(int(r.Byte()), maxIntents)
	*list = slices.Grow(*list, count)[:count]
	for i := range *list {
		in := &(*list)[i]
		in.id = amble.ID(r.Uvarint())
		rest, ok := in.table.Read(r.Data, maxIntentRows, intentColumns)
		if r.Data = rest; !ok || in.table.Rows() == 0 {
			r.Fail(wire.ErrShort)
		}
	}
}

func (list intents) find(id amble.ID) *intent {
	if i := slices.IndexFunc(list, func(in intent) bool { return in.id == id }); i >= 0 {
		return &list[i]
	}
	return nil
}

// input returns that of some ticks after the update's.
func (in *intent) input(ahead int64) (input amble.Input) {
	var row [intentColumns]int64
	last := int64(in.table.Rows() - 1)
	if copy(row[:], in.table.Row(int(min(ahead, last)))); ahead <= last {
		input.Pressed = amble.Buttons(row[intentPressed])
	}
	input.Move.X, input.Move.Y = float64(row[intentRight])/stickSteps, float64(row[intentForward])/stickSteps
	input.Look, input.Held = lookOf(row[intentPitch], row[intentYaw]), amble.Buttons(row[intentHeld])
	return input
}

func lookOf(pitch, yaw int64) rotator.Rotator {
	return rotatorOf(int32(pitch), int32(yaw), 0, intentBits)
}
