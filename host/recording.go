package host

import (
	"bufio"
	"errors"
	"log/slog"
	"os"
	"time"

	"github.com/amble/amble/replay"
)

// recording is a room's file. One that fails is logged and counted, and the room plays on. A nil one does nothing.
type recording struct {
	file     *os.File
	buffer   *bufio.Writer
	recorder *replay.Recorder
	flushed  time.Time
	log      *slog.Logger
	metrics  *metrics
}

// flushInterval is the most of a recording that a crash can lose.
const flushInterval = time.Second

func (r *room) startRecording() *recording {
	started := &recording{log: r.log, metrics: r.host.metrics}
	file, err := os.CreateTemp(r.host.config.RecordDir, r.name+time.Now().UTC().Format("-20060102-150405-")+"*.amblerec")
	if err != nil {
		started.report(err)
		return nil
	}
	started.file, started.buffer, started.log = file, bufio.NewWriter(file), r.log.With("file", file.Name())
	if started.recorder, err = replay.NewRecorder(started.buffer, r.server.World()); err != nil {
		started.end(err)
		return nil
	}
	started.recorder.Label(0, "room", r.name)
	started.log.Info("recording")
	return started
}

func (r *recording) record(now time.Time) {
	if r == nil || r.file == nil {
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

// close also logs the error that record met, which the buffer and the recorder give again.
func (r *recording) close() {
	if r != nil && r.file != nil {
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
