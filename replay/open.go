package replay

import (
	"errors"
	"io"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

// index is what one pass over a recording learns of it.
type index struct {
	parts  []part
	labels map[labelKey]string
	end    int64 // where the chunks that can be played stop
	ending error // why they stop there: io.EOF for a whole recording
}

// part is one world's stretch of a recording. It starts with a level and a snapshot.
type part struct {
	offset   int64
	marks    []mark
	furthest amble.Tick
}

// mark is a snapshot's place in the recording.
type mark struct {
	offset   int64
	furthest amble.Tick // the latest tick up to there; a world that was restored goes back in time
}

type labelKey struct {
	part int // 0 for ID 0
	id   amble.ID
	key  string
}

func keyOf(part int, id amble.ID, key string) labelKey {
	if id == 0 {
		part = 0
	}
	return labelKey{part, id, key}
}

// Open reads through a recording of size bytes, such as a file or a [bytes.Reader],
// and returns a player at its first tick. The abilities in it must be registered.
// One that is cut short or damaged opens as long as its level and first snapshot are whole.
func Open(recording io.ReaderAt, size int64) (*Player, error) {
	p := &Player{chunks: chunks{source: recording, size: max(size, 0)}}
	if err := p.chunks.readPreamble(); err != nil {
		return nil, err
	}
	start := p.chunks.offset
	if err := p.readWorld(); err != nil {
		return nil, err
	}
	resume := p.chunks.offset
	p.index = index{parts: []part{{start, []mark{{p.firstSnapshot, p.stored.Tick()}}, p.stored.Tick()}}, labels: map[labelKey]string{}}
	p.index.scan(&p.chunks)
	p.chunks.seek(resume)
	return p, nil
}

// readWorld makes the world that starts at the next chunk.
func (p *Player) readWorld() error {
	body, err := p.expect(kindLevel)
	if err != nil {
		return err
	}
	lvl, err := level.Decode(body)
	if err != nil {
		return err
	}
	p.firstSnapshot = p.chunks.offset
	if err := p.readSnapshot(); err != nil {
		return err
	}
	world, err := p.restoreIn(lvl)
	if err != nil && lvl.Len() == 0 { // the zero Level is stored as any empty one, but has a hash of its own
		world, err = p.restoreIn(&level.Level{})
	}
	if err == nil {
		p.world, p.version, p.adrift, p.stalled = world, p.stored.SimulationVersion(), false, false
	}
	return err
}

func (p *Player) restoreIn(lvl *level.Level) (*amble.World, error) {
	world, err := amble.NewWorld(lvl, p.stored.Settings())
	if err != nil {
		return nil, err
	}
	return world, world.Restore(&p.stored)
}

func (p *Player) expect(want kind) ([]byte, error) {
	k, body, err := p.chunks.next()
	if err == nil && k != want {
		err = explained{"", ErrDamaged, ": it does not start with a level and a snapshot"}
	}
	return body, err
}

func (p *Player) readSnapshot() error {
	body, err := p.expect(kindSnapshot)
	if err != nil {
		return err
	}
	return p.stored.UnmarshalBinary(body)
}

func (x *index) scan(c *chunks) {
	for x.ending == nil {
		x.end = c.offset
		k, body, err := c.next()
		if x.ending = err; err == nil {
			x.ending = x.note(k, body, c)
		}
	}
	if errors.Is(x.ending, io.EOF) && c.offset < c.size {
		x.ending = explained{"", ErrDamaged, ": other data follows its end, at byte " + decimal(c.offset)}
	}
}

// note takes in the chunk at x.end.
func (x *index) note(k kind, body []byte, c *chunks) error {
	last := &x.parts[len(x.parts)-1]
	switch k {
	case kindLevel:
		return x.noteWorld(c)
	case kindEnd:
		return io.EOF
	case kindSnapshot:
		last.marks = append(last.marks, mark{x.end, last.furthest})
	case kindFrame:
		f, err := readFrame(body)
		if err != nil {
			return err
		}
		last.furthest = max(last.furthest, f.tick)
	case kindLabel:
		r := wire.Reader{Data: body}
		key, value := keyOf(len(x.parts)-1, amble.ID(r.Uvarint()), r.Text()), r.Text()
		if r.Finish() != nil {
			return ErrDamaged
		}
		x.labels[key] = value
	}
	return nil
}

// noteWorld takes in the snapshot after a level. Without that the world is no part of what can be played.
func (x *index) noteWorld(c *chunks) error {
	offset := c.offset
	k, body, err := c.next()
	if err != nil {
		return err
	}
	var first amble.Snapshot
	if k != kindSnapshot {
		return explained{"", ErrDamaged, ": a level has no snapshot after it, at byte " + decimal(offset)}
	}
	if err := first.UnmarshalBinary(body); err != nil {
		return err
	}
	x.parts = append(x.parts, part{x.end, []mark{{offset, first.Tick()}}, first.Tick()})
	return nil
}
