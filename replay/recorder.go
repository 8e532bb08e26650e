package replay

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
)

// Recorder writes a recording of a world, whatever code drives that, and of any that follow it.
// Use it on the goroutine that steps the world.
type Recorder struct {
	// SnapshotEvery is how many ticks pass between snapshots; it starts at five
	// seconds' worth. Fewer make a larger file, quicker seeks, and a closer
	// playback by other versions of the simulation.
	SnapshotEvery int

	out     io.Writer
	world   *amble.World
	journal *amble.Journal
	err     error // the first, which stops the recording

	written       int64
	pending       []byte
	body          []byte
	snapshot      amble.Snapshot
	sinceSnapshot int
	lastHash      uint64
}

const defaultSnapshotSeconds = 5

var errClosed = errors.New("the recorder is closed")

// NewRecorder writes a world's level and its state now, at whatever tick it is.
func NewRecorder(out io.Writer, world *amble.World) (*Recorder, error) {
	r := &Recorder{
		SnapshotEvery: int(defaultSnapshotSeconds * world.Settings().Rate),
		out:           out, pending: append([]byte(magic), formatVersion),
	}
	if err := r.begin(world); err != nil {
		return nil, err
	}
	return r, nil
}

// ChangeWorld goes on with another world, such as the next map, from its state now.
// The old one ends at the last [Recorder.Record].
func (r *Recorder) ChangeWorld(world *amble.World) error {
	if r.err != nil {
		return r.err
	}
	r.endWorld()
	r.journal.Close()
	return r.begin(world)
}

func (r *Recorder) begin(world *amble.World) error {
	r.world, r.journal = world, world.NewJournal()
	encoded, err := world.Level().AppendBinary(nil)
	r.fail(err)
	r.add(kindLevel, encoded)
	r.addSnapshot()
	err = r.flush()
	r.pending = nil // it has the size of the level
	return err
}

// endWorld adds a last snapshot, by which a divergence can be explained.
func (r *Recorder) endWorld() {
	if r.err == nil && r.sinceSnapshot > 0 && r.world.Hash() == r.lastHash {
		r.addSnapshot()
	}
}

// Label attaches text to an ID of the present world, or with ID 0 to the whole recording, for [Player.Label].
// It is written with the next tick. The amble command shows a character by its "name".
func (r *Recorder) Label(id amble.ID, key, value string) {
	r.body = wire.AppendBytes(wire.AppendBytes(binary.AppendUvarint(r.body[:0], uint64(id)), key), value)
	r.add(kindLabel, r.body)
}

// Record writes the last step's inputs and the commands since the last call, in one
// Write. Call it after every step. Once a write has failed, the recorder
// lets go of the world, which can go on, and every call returns that error.
func (r *Recorder) Record() error {
	if r.err != nil {
		return r.err
	}
	r.lastHash = r.world.Hash()
	head := frame{tick: r.world.Tick(), hash: r.lastHash, places: hashPlaces(r.world, &r.body)}
	r.body = r.journal.Take(appendFrameHead(r.body[:0], head))
	r.add(kindFrame, r.body)
	if r.sinceSnapshot++; r.sinceSnapshot >= r.SnapshotEvery {
		r.addSnapshot()
	}
	return r.flush()
}

// Close marks the recording as whole, up to the last [Recorder.Record]. It does not close the writer.
func (r *Recorder) Close() error {
	r.endWorld()
	r.add(kindEnd, nil)
	err := r.flush()
	r.fail(errClosed)
	return err
}

func (r *Recorder) addSnapshot() {
	r.world.Save(&r.snapshot)
	encoded, err := r.snapshot.MarshalBinary()
	r.fail(err)
	r.add(kindSnapshot, encoded)
	r.sinceSnapshot = 0
}

func (r *Recorder) add(k kind, body []byte) {
	if len(body) > maxBody {
		r.fail(errors.New("one part of the recording takes " + decimal(len(body)) + " bytes; the limit is " + decimal(maxBody)))
	}
	if r.err == nil {
		r.pending = appendChunk(r.pending, r.written+int64(len(r.pending)), k, body)
	}
}

func (r *Recorder) flush() error {
	if r.err == nil {
		n, err := r.out.Write(r.pending)
		r.written, r.pending = r.written+int64(n), r.pending[:0]
		r.fail(err)
	}
	return r.err
}

func (r *Recorder) fail(err error) {
	if err != nil && r.err == nil {
		r.err = err
		r.journal.Close()
	}
}
