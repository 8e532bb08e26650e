package host

import (
	"bufio"
	"errors"
	"log/slog"
	"os"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/replay"
)

// recording is a room's file. One that fails is logged and counted, and the room plays on.
type recording struct {
	world    *amble.World
	file     *os.File // nil unless it is being written
	buffer   *bufio.Writer
	recorder *replay.Recorder
	flushed  time.Time
	log      *slog.Logger
	metrics  *metrics
}

// flushInterval is the most of a recording that a crash can lose.
const flushInterval = time.Second

// record follows each step.
func (r *room) record(now time.Time) {
	switch dir, world := r.host.config.RecordDir, r.server.World(); {
	case dir == "" || !r.begun:
	case world == r.recording.world:
		r.recording.addTick(now)
	case r.recording.world != nil:
		r.recording.changeWorld(world)
	default:
		r.recording = recording{world: world, log: r.log, metrics: r.host.metrics}
		r.recording.start(dir, r.name)
	}
}

func (r *recording) start(dir, room string) {
	file, err := os.CreateTemp(dir, room+time.Now().UTC().Format("-20060102-150405-")+"*.amblerec")
	if err != nil {
		r.report(err)
		return
	}
	r.file, r.buffer, r.log = file, bufio.NewWriter(file), r.log.With("file", file.Name())
	if r.recorder, err = replay.NewRecorder(r.buffer, r.world); err != nil {
		r.end(err)
		return
	}
	r.recorder.Label(0, "room", room)
	r.log.Info("recording")
}

func (r *recording) changeWorld(world *amble.World) {
	if r.world = world; r.file != nil && r.recorder.ChangeWorld(world) != nil {
		r.close()
	}
}

func (r *recording) addTick(now time.Time) {
	if r.file == nil {
		return
	}
	err := r.recorder.Record()
	if err == nil && now.Sub(r.flushed) >= flushInterval {
		r.flushed, err = now, r.buffer.Flush()
	}
	if err != nil {
		r.close()
	}
}

// close also logs the error that addTick met, which the buffer and the recorder give again.
func (r *recording) close() {
	if r.file != nil {
		r.end(errors.Join(r.recorder.Close(), r.buffer.Flush()))
	}
}

func (r *recording) end(err error) {
	r.report(errors.Join(err, r.file.Close()))
	r.file = nil
}

func (r *recording) report(err error) {
	if err != nil {
		r.metrics.recordingFailures.Inc()
		r.log.Error("recording failed", "cause", err)
	}
}
