package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// standardOutput stands for it in place of a file's name.
const standardOutput = "-"

// outputs are the files that one command writes.
type outputs struct {
	console *console
	summary io.Writer // standard output, unless a file has taken that
	inUse   []string
	closers []func() error
}

// newOutputs returns outputs that refuse to overwrite the command's inputs.
func newOutputs(c *console, inputs ...string) *outputs {
	return &outputs{console: c, summary: c.out, inUse: inputs}
}

// reserve refuses, before any file is made, a path that is taken or has no folder.
func (o *outputs) reserve(paths ...string) error {
	for _, path := range paths {
		if path == "" {
			continue
		}
		for _, other := range o.inUse {
			if sameFile(path, other) {
				return fmt.Errorf("%s: this command already reads or writes that; choose another file", path)
			}
		}
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		o.inUse = append(o.inUse, path)
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return filepath.Clean(a) == filepath.Clean(b)
	}
	return os.SameFile(infoA, infoB) && infoA.Mode().IsRegular()
}

func (o *outputs) create(path string) (io.Writer, error) {
	if path == standardOutput {
		o.summary = o.console.err
		return o.console.out, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	o.onClose(file.Close)
	return file, nil
}

func (o *outputs) createBuffered(path string) (io.Writer, error) {
	const bufferSize = 64 << 10
	file, err := o.create(path)
	if err != nil {
		return nil, err
	}
	buffer := bufio.NewWriterSize(file, bufferSize)
	o.onClose(buffer.Flush)
	return buffer, nil
}

func (o *outputs) onClose(finish func() error) { o.closers = append(o.closers, finish) }

// closeAfter finishes every file, newest first, even if the work failed, and returns the first error.
func (o *outputs) closeAfter(err error) error {
	for i := len(o.closers) - 1; i >= 0; i-- {
		if failure := o.closers[i](); err == nil {
			err = failure
		}
	}
	o.closers = nil
	return err
}
