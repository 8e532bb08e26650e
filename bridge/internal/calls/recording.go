package calls

import (
	"bytes"
	"errors"
	"io"

	"github.com/amble/amble"
	"github.com/amble/amble/replay"
)

// Recorder is a [replay.Recorder] and what it has written.
type Recorder struct {
	recorder *replay.Recorder
	written  bytes.Buffer
}

// RecorderNew starts a recording of a world, with its level and its state now.
//
//bridge:extra
func RecorderNew(world *OwnWorld) (*Recorder, error) {
	r := new(Recorder)
	var err error
	r.recorder, err = replay.NewRecorder(&r.written, world.World)
	return r, err
}

// RecorderRecord writes the last step. Call it after every step.
//
//bridge:extra
func RecorderRecord(recorder *Recorder) error { return recorder.recorder.Record() }

// RecorderFinish marks the recording as whole, and lets go of the world.
//
//bridge:extra
func RecorderFinish(recorder *Recorder) error { return recorder.recorder.Close() }

// RecorderBytes returns the recording so far. One that is not finished plays up to its last tick.
//
//bridge:extra
func RecorderBytes(recorder *Recorder) []byte { return recorder.written.Bytes() }

// Close lets go of the world, whose journal would otherwise grow for ever.
func (r *Recorder) Close() { _ = r.recorder.Close() } // nobody is left to read the rest

// Replay is a [replay.Player], and a view of its world.
type Replay struct {
	player *replay.Player
	world  World
}

// ReplayOpen reads a recording from here, from Go or from the amble command, and stands at its first tick.
//
//bridge:extra
func ReplayOpen(recording []byte) (*Replay, error) {
	player, err := replay.Open(bytes.NewReader(bytes.Clone(recording)), int64(len(recording)))
	if err != nil {
		return nil, err
	}
	return &Replay{player, World{World: player.World(), keeper: "a replay's world is the recording's to change"}}, nil
}

// ReplayWorld returns a new handle to the world that is played, which can be read but not changed.
//
//bridge:extra
func ReplayWorld(subject *Replay) *World { return &subject.world }

// ReplayStep plays the next tick, and reports whether there was one.
//
//bridge:extra
func ReplayStep(subject *Replay) (bool, error) {
	err := subject.player.Step()
	if subject.world.replace(subject.player.World()); errors.Is(err, io.EOF) {
		return false, nil
	}
	return err == nil, err
}

// ReplaySeek goes to a tick, forward or back.
//
//bridge:extra
func ReplaySeek(subject *Replay, tick amble.Tick) error {
	err := subject.player.Seek(tick)
	subject.world.replace(subject.player.World())
	return err
}

// ReplayStatus is what is known of a recording.
type ReplayStatus struct {
	FirstTick, LastTick amble.Tick
	Diverged            bool       // a tick since the start or the last seek came out differently
	DivergedAt          amble.Tick // the first that did
}

// ReplayRead returns a replay's status.
//
//bridge:extra
func ReplayRead(subject *Replay) ReplayStatus {
	var status ReplayStatus
	status.FirstTick, status.LastTick = subject.player.Ticks()
	if all := subject.player.Divergences(); len(all) > 0 {
		status.Diverged, status.DivergedAt = true, all[0].Tick
	}
	return status
}
