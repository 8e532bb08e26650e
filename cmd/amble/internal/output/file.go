package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// file is one output. It passes on whole writes only, so that a trace never ends in half a line.
type file struct {
	path    string // as the user gave it
	kind    Kind
	to      io.Writer
	pending []byte
	err     error // the first

	handle   *os.File // nil for one of the command's own streams
	regular  bool     // and not a pipe or a device
	made     string   // the path that did not exist before, if any
	replaces string   // the earlier output, while this one is written beside it

	disk    sync.Mutex // held while a regular file changes, and for good after an interrupt
	written bool
}

// open writes to a path where there is nothing to lose. info is nil if there is no file.
func (f *file) open(info fs.FileInfo) (err error) {
	// Not for reading too, or a pipe would never see its reader leave.
	if f.handle, err = os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return err
	}
	f.to, f.regular = f.handle, info == nil || info.Mode().IsRegular()
	if info == nil {
		f.made, err = filepath.EvalSymlinks(f.path)
	}
	return err
}

// openBeside starts a file that is to take the place of an earlier output.
func (f *file) openBeside(earlier fs.FileInfo) error {
	if err := f.checkEarlier(); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return err
	}
	if f.handle, err = os.CreateTemp(filepath.Dir(target), "amble-*.part"); err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	f.to, f.regular, f.made, f.replaces = f.handle, true, f.handle.Name(), target
	_ = f.handle.Chmod(earlier.Mode().Perm()) // not every file system has modes
	return nil
}

func (f *file) checkEarlier() error {
	const headSize = 64 << 10
	earlier, err := os.OpenFile(f.path, os.O_RDWR, 0) // which honours a file that is read-only
	if err != nil {
		return err
	}
	defer earlier.Close() //nolint:errcheck // only read from
	head, err := io.ReadAll(io.LimitReader(earlier, headSize))
	if err == nil && !f.kind.starts(head) {
		return fmt.Errorf("%s: is not a %s that amble wrote, so it stays; choose another file, or delete it first", f.path, f.kind.name)
	}
	return err
}

func (f *file) Write(data []byte) (int, error) {
	const bufferSize = 64 << 10
	f.pending = append(f.pending, data...)
	if f.kind.stamp == nil && (f.kind.immediate || len(f.pending) >= bufferSize) {
		f.flush()
	}
	if f.err != nil {
		return 0, f.err
	}
	return len(data), nil
}

func (f *file) flush() {
	if f.regular { // A pipe may block for ever, and must not hold up an interrupt.
		f.disk.Lock()
		defer f.disk.Unlock()
	}
	if f.err == nil && len(f.pending) > 0 {
		_, err := f.to.Write(f.pending)
		f.fail(err)
		f.written = true
	}
	f.pending = f.pending[:0]
}

// fail names the file as the user did.
func (f *file) fail(err error) {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = &fs.PathError{Op: inner.Op, Path: f.path, Err: inner.Err}
	}
	f.err = cmp.Or(f.err, err)
}

// close writes the rest, and makes sure of it if an earlier output is to go.
func (f *file) close() error {
	if f.kind.stamp != nil && len(f.pending) > 0 {
		f.pending = f.kind.stamp(f.pending)
	}
	if f.flush(); f.replaces != "" {
		f.fail(f.handle.Sync())
	}
	if f.handle != nil {
		f.fail(f.handle.Close())
	}
	return f.err
}

// discard removes the file if the command made it.
func (f *file) discard() {
	if f.made != "" {
		_ = f.handle.Close() // Windows removes no open file
		_ = os.Remove(f.made)
	}
}

// leaveUnfinished keeps what there is of the file, unless that would take an earlier output's place.
func (f *file) leaveUnfinished() {
	if f.replaces != "" || !f.written {
		f.discard()
	}
}
