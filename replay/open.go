package replay

import (
	"errors"
	"fmt"
	"io"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

// index is what one pass over a recording learns of it.
type index struct {
	marks    []mark
	labels   map[labelKey]string
	furthest amble.Tick
	end      int64 // where the chunks that can be played stop
	ending   error // why they stop there: io.EOF for a whole recording
}

// mark is a snapshot's place in the recording.
type mark struct {
	offset   int64
	furthest amble.Tick // the latest tick up to there; a world that was restored goes back in time
}

type labelKey struct {
	id  amble.ID
	key string
}

// Open reads through a recording of size bytes, such as a file or a [bytes.Reader],
// and returns a player at its first tick. The abilities in it must be registered.
// One that is cut short or damaged opens as long as its level and first snapshot are whole.
func Open(recording io.ReaderAt, size int64) (*Player, error) {
	p := &Player{chunks: chunks{source: recording, size: max(size, 0)}}
	if err := p.chunks.readPreamble(); err != nil {
		return nil, err
	}
	body, err := p.expect(kindLevel)
	if err != nil {
		return nil, err
	}
	lvl, err := level.Decode(body)
	if err != nil {
		return nil, err
	}
	start := p.chunks.offset
	if err := p.readSnapshot(); err != nil {
		return nil, err
	}
	if p.world, err = amble.NewWorld(lvl, p.stored.Settings()); err != nil {
		return nil, err
	}
	if err := p.world.Restore(&p.stored); err != nil {
		return nil, err
	}
	p.version = p.stored.SimulationVersion()
	p.index = index{marks: []mark{{start, p.stored.Tick()}}, labels: map[labelKey]string{}, furthest: p.stored.Tick()}
	resume := p.chunks.offset
	p.index.scan(&p.chunks)
	p.chunks.seek(resume)
	return p, nil
}

func (p *Player) expect(want kind) ([]byte, error) {
	k, body, err := p.chunks.next()
	if err == nil && k != want {
		err = fmt.Errorf("%w: it does not start with a level and a snapshot", ErrDamaged)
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
			x.ending = x.note(k, body)
		}
	}
	if errors.Is(x.ending, io.EOF) && c.offset < c.size {
		x.ending = fmt.Errorf("%w: other data follows its end, at byte %d", ErrDamaged, c.offset)
	}
}

// note takes in the chunk at x.end.
func (x *index) note(k kind, body []byte) error {
	switch k {
	case kindEnd:
		return io.EOF
	case kindSnapshot:
		x.marks = append(x.marks, mark{x.end, x.furthest})
	case kindFrame:
		f, err := readFrame(body)
		if err != nil {
			return err
		}
		x.furthest = max(x.furthest, f.tick)
	case kindLabel:
		r := wire.Reader{Data: body}
		key, value := labelKey{amble.ID(r.Uvarint()), r.Text()}, r.Text()
		if r.Finish() != nil {
			return ErrDamaged
		}
		x.labels[key] = value
	}
	return nil
}
