// Package output writes a command's files so that a slip loses nothing. An output takes
// the place only of an earlier one of its own kind, and only once the command has succeeded.
//
//	files := output.NewSet(stdout, stderr, inputPaths...)
//	out, err := files.Create(path, output.Trace)
//	// If err is nil, write to out.
//	err = files.Finish(err)
package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// Standard stands for standard output in place of a file's name.
const Standard = "-"

// Set is the files that one command writes.
type Set struct {
	// Summary is where the command's own words go: standard output, unless a file has taken that.
	Summary io.Writer

	stdout, stderr io.Writer
	inUse          []fs.FileInfo
	endings        []func() error
	refused        bool
	interrupts     chan os.Signal

	mutex sync.Mutex // against an interrupt
	files []*file
}

// NewSet returns a set that refuses to write to the command's inputs.
func NewSet(stdout, stderr io.Writer, inputs ...string) *Set {
	s := &Set{Summary: stdout, stdout: stdout, stderr: stderr}
	for _, path := range inputs {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			s.inUse = append(s.inUse, info)
		}
	}
	return s
}

// Create starts an output. Call it once the inputs have been read, and [Set.Finish] whatever it returns.
func (s *Set) Create(path string, kind Kind) (io.Writer, error) {
	if s.interrupts == nil {
		s.watchInterrupts()
	}
	f := &file{path: path, kind: kind}
	if err := s.open(f); err != nil {
		f.discard()
		s.refused = true
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.files = append(s.files, f)
	return f, nil
}

var errInUse = errors.New("this command already reads or writes that; choose another file")

func (s *Set) open(f *file) error {
	if f.path == Standard {
		return s.takeStandard(f)
	}
	info, err := os.Stat(f.path)
	for _, other := range s.inUse {
		if err == nil && os.SameFile(info, other) {
			return fmt.Errorf("%s: %w", f.path, errInUse)
		}
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = f.open(nil)
	case err != nil:
	case isNull(info):
		f.to = io.Discard
		return nil
	case isBehind(info, s.stdout):
		return s.takeStandard(f)
	case isBehind(info, s.stderr):
		f.to = s.stderr
	case info.Mode().IsRegular() && info.Size() > 0:
		err = f.openBeside(info)
	default:
		err = f.open(info)
	}
	if err != nil {
		return err
	}
	// It exists by now, so the system itself tells whether a later path is another spelling of it.
	info, err = os.Stat(f.path)
	s.inUse = append(s.inUse, info)
	return err
}

func (s *Set) takeStandard(f *file) error {
	for _, other := range s.files {
		if other.to == s.stdout {
			return fmt.Errorf("%s: %w", f.path, errInUse)
		}
	}
	f.to, s.Summary = s.stdout, s.stderr
	return nil
}

func isNull(info fs.FileInfo) bool {
	null, err := os.Stat(os.DevNull)
	return err == nil && os.SameFile(info, null)
}

// isBehind reports whether a stream goes to a file.
func isBehind(info fs.FileInfo, stream io.Writer) bool {
	opened, ok := stream.(interface{ Stat() (fs.FileInfo, error) })
	if !ok {
		return false
	}
	behind, err := opened.Stat()
	return err == nil && os.SameFile(info, behind)
}

// OnFinish has [Set.Finish] call a function that writes the end of an output.
func (s *Set) OnFinish(end func() error) { s.endings = append(s.endings, end) }

// Finish takes the error of the command's work, closes the files, and returns the first error of all.
// After an error every earlier output stays, and so does what there is of a file that replaces none.
func (s *Set) Finish(err error) error {
	if s.interrupts == nil {
		return err
	}
	defer s.ignoreInterrupts()
	if s.refused {
		s.each((*file).discard)
		return err
	}
	for _, end := range s.endings {
		err = cmp.Or(err, end())
	}
	for _, f := range s.files {
		err = cmp.Or(err, f.close())
	}
	s.each(func(f *file) {
		if err == nil && f.replaces != "" {
			err = os.Rename(f.made, f.replaces)
		}
		if err != nil && f.replaces != "" {
			err = fmt.Errorf("%w (the earlier %s stays)", err, f.path)
		}
		if f.err != nil {
			f.discard()
		} else if err != nil {
			f.leaveUnfinished()
		}
	})
	return err
}

func (s *Set) each(do func(*file)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, f := range s.files {
		do(f)
	}
}

// watchInterrupts lets a signal end the process as it would have, but between two writes and with no file left astray.
func (s *Set) watchInterrupts() {
	s.interrupts = make(chan os.Signal, 1)
	if signal.Notify(s.interrupts, os.Interrupt, syscall.SIGTERM); !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(s.interrupts, syscall.SIGHUP)
	}
	go func() {
		const bySignal = 128 // plus its number, as shells have it
		for received := range s.interrupts {
			s.mutex.Lock()
			for _, f := range s.files {
				if f.regular {
					f.disk.Lock()
					f.leaveUnfinished()
				}
			}
			os.Exit(bySignal + int(received.(syscall.Signal)))
		}
	}()
}

func (s *Set) ignoreInterrupts() {
	signal.Stop(s.interrupts)
	close(s.interrupts)
}
