// Package textfile reads the text files that people write for the commands.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest file.
const MaxBytes = 64 << 20

// Read returns a file's text as UTF-8 without a byte order mark. A nil fsys is the disk.
func Read(fsys fs.FS, path string) ([]byte, error) {
	open := func(path string) (fs.File, error) { return os.Open(path) }
	if fsys != nil {
		open = fsys.Open
	}
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read from
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s: is larger than the limit of %d MiB", path, MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// Line returns the number of the line that a byte of text is on.
func Line(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
