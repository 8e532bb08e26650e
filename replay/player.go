package replay

import (
	"errors"
	"io"
	"sort"

	"github.com/amble/amble"
)

// Player simulates a recording again, and compares each tick with what was recorded.
type Player struct {
	chunks        chunks
	index         index
	part          int
	firstSnapshot int64 // where that of the last world read is
	world         *amble.World
	version       int

	divergences []Divergence
	adrift      bool  // the latest divergence has yet to meet a snapshot
	stalled     bool  // this version cannot apply the frames until the next snapshot
	failure     error // that stopped the player, until a seek

	stored, own amble.Snapshot
	scratch     []byte
}

// Divergence is a stretch of a recording that came out differently.
// It ends at the next snapshot, from which the player goes on.
type Divergence struct {
	Tick amble.Tick // the first that differed

	// Snapshot is the tick of that snapshot, or 0 until the player has gone past one.
	// Difference is what differed there, if anything: A as recorded and B as played.
	Snapshot   amble.Tick
	Difference amble.Difference
}

// World returns the world at the tick that the player is at. Read it, but do not change it.
// After a [Recorder.ChangeWorld] it is another.
func (p *Player) World() *amble.World { return p.world }

// Worlds returns which of the recording's worlds the player is in, from 0, and how many there are.
func (p *Player) Worlds() (index, count int) { return p.part, len(p.index.parts) }

// Ticks returns the first tick of the present world, and the last that can be played.
func (p *Player) Ticks() (first, last amble.Tick) {
	own := &p.index.parts[p.part]
	return own.marks[0].furthest, own.furthest
}

// SimulationVersion returns that of the amble which made the recording. If it is
// not [amble.SimulationVersion], divergences are to be expected, and only a
// difference in where the characters are counts as one.
func (p *Player) SimulationVersion() int { return p.version }

// Label returns the last text that [Recorder.Label] was given for an ID and key, or "".
func (p *Player) Label(id amble.ID, key string) string { return p.index.labels[keyOf(p.part, id, key)] }

// Divergences returns those since the start or the last seek. A recording that plays to its end with none is verified.
func (p *Player) Divergences() []Divergence { return p.divergences }

// Step plays the next tick, or goes to the start of the next world. Past the last it returns [io.EOF] if the recording
// is whole, and otherwise [ErrCutShort] or [ErrDamaged]. No part of a tick that
// is cut or damaged reaches the world.
func (p *Player) Step() error {
	for played := false; !played && p.failure == nil; {
		played, p.failure = p.playChunk()
	}
	return p.failure
}

func (p *Player) playChunk() (played bool, err error) {
	if p.chunks.offset >= p.index.end {
		return false, p.index.ending
	}
	if next := p.part + 1; next < len(p.index.parts) && p.chunks.offset == p.index.parts[next].offset {
		return true, p.enter(next)
	}
	k, body, err := p.chunks.next()
	switch {
	case err != nil:
		return false, err
	case k == kindFrame && !p.stalled:
		err = p.playFrame(body)
		return !p.stalled, err
	case k == kindSnapshot:
		return p.stalled, p.meetSnapshot(body)
	}
	return false, nil
}

func (p *Player) playFrame(body []byte) error {
	f, err := readFrame(body)
	if err != nil {
		return err
	}
	foreign := p.version != amble.SimulationVersion
	if err := p.world.Play(f.journal); err != nil {
		if !foreign {
			return explained{"tick " + decimal(f.tick) + ": ", err, ""}
		}
		p.stalled = true
	}
	if p.adrift {
		return nil
	}
	if p.stalled || hashPlaces(p.world, &p.scratch) != f.places || !foreign && p.world.Hash() != f.hash {
		p.adrift, p.divergences = true, append(p.divergences, Divergence{Tick: f.tick})
	}
	return nil
}

// meetSnapshot brings a world that has diverged, or may have unseen, back to what was recorded.
func (p *Player) meetSnapshot(body []byte) error {
	if !p.adrift && p.version == amble.SimulationVersion {
		return nil
	}
	if err := p.stored.UnmarshalBinary(body); err != nil {
		return err
	}
	if p.adrift {
		p.world.Save(&p.own)
		latest := &p.divergences[len(p.divergences)-1]
		latest.Snapshot = p.stored.Tick()
		latest.Difference, _ = p.stored.Diff(&p.own)
	}
	p.adrift, p.stalled = false, false
	return p.world.Restore(&p.stored)
}

// SeekWorld goes to the start of one of the recording's worlds.
func (p *Player) SeekWorld(index int) error {
	if index < 0 || index >= len(p.index.parts) {
		return errors.New("cannot seek to world " + decimal(index) + ": the recording has worlds 0 to " + decimal(len(p.index.parts)-1))
	}
	p.divergences, p.failure = nil, p.enter(index)
	return p.failure
}

func (p *Player) enter(part int) error {
	p.chunks.seek(p.index.parts[part].offset)
	err := p.readWorld()
	if err == nil {
		p.part = part
	}
	return err
}

// Seek goes to a tick of the present world, forward or back, by playing from the snapshot before it.
func (p *Player) Seek(tick amble.Tick) error {
	if first, last := p.Ticks(); tick < first || tick > last {
		return errors.New("cannot seek to tick " + decimal(tick) + ": the recording has ticks " + decimal(first) + " to " + decimal(last))
	}
	// A snapshot of the tick itself would come without that tick's events.
	part, marks := p.part, p.index.parts[p.part].marks
	after := sort.Search(len(marks), func(i int) bool { return marks[i].furthest >= tick })
	p.chunks.seek(marks[max(after-1, 0)].offset)
	p.divergences, p.adrift, p.stalled = nil, false, false
	if p.failure = p.readSnapshot(); p.failure == nil {
		p.failure = p.world.Restore(&p.stored)
	}
	for p.failure == nil && p.part == part && p.world.Tick() < tick {
		_ = p.Step() // its error is p.failure
	}
	if errors.Is(p.failure, io.EOF) {
		return errors.New("cannot seek to tick " + decimal(tick) + ": playing ends at tick " + decimal(p.world.Tick()))
	}
	return p.failure
}
