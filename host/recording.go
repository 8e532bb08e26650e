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

// recording is a room's file. One that fails is logged, and the room plays on. A nil one does nothing.
type recording struct {
	file     *os.File
	buffer   *bufio.Writer
	recorder *replay.Recorder
	flushed  time.Time
	log      *slog.Logger
}

// flushInterval is the most of a recording that a crash can lose.
const flushInterval = time.Second

func startRecording(dir, room string, world *amble.World, log *slog.Logger) *recording {
	file, err := os.CreateTemp(dir, room+time.Now().UTC().Format("-20060102-150405-")+"*.amblerec")
	if err != nil {
		log.Error("recording failed", "cause", err)
		return nil
	}
	r := &recording{file: file, buffer: bufio.NewWriter(file), log: log.With("file", file.Name())}
	if r.recorder, err = replay.NewRecorder(r.buffer, world); err != nil {
		r.end(err)
		return nil
	}
	r.recorder.Label(0, "room", room)
	r.log.Info("recording")
	return r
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
	if err = errors.Join(err, r.file.Close()); err != nil {
		r.log.Error("recording failed", "cause", err)
	}
	r.file = nil
}
