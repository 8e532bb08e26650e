package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/amble/amble/internal/format/gltf"
	"github.com/amble/amble/internal/format/levelfile"
)

// load reads a file, hands it to parse and puts its name before any error.
func load[T any](l Loader, name string, parse func(Loader, content) (T, error)) (T, error) {
	var result T
	var file content
	l, err := l.withDefaults()
	if err == nil {
		file, err = l.read(name)
	}
	if err == nil {
		result, err = parse(l, file)
	}
	if err != nil {
		var nothing T
		return nothing, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}

// content is a file in one of the formats.
type content struct {
	format format
	data   []byte
	gltf   *gltf.File // in place of data
}

// A format is named as messages need it.
type format string

const (
	gltfFormat      format = "a glTF file"
	objFormat       format = "an OBJ file"
	heightmapFormat format = "a heightmap"
	bakedFormat     format = "a baked level"
)

func (l Loader) read(name string) (content, error) {
	files := l.FS
	if files == nil {
		files = disk{}
	}
	data, err := readFile(files, name, l.MaxBytes)
	if err != nil {
		return content{}, err
	}
	extension := strings.ToLower(path.Ext(name))
	if extension != ".r16" {
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return content{}, errors.New("this is a Git LFS pointer, not the file itself; fetch that with: git lfs pull")
	case extension == ".r16" || bytes.HasPrefix(data, []byte(pngMagic)):
		return content{format: heightmapFormat, data: data}, nil
	case levelfile.Is(data):
		return content{format: bakedFormat, data: data}, nil
	case gltf.IsBinary(data):
	case extension == ".png" || extension == ".level":
		return content{}, fmt.Errorf("not what a %s file holds: this starts with %.16q", extension, data)
	case extension == ".raw":
		return content{}, errors.New("a .raw file does not say what it holds; if that is a square of little-endian 16-bit heights, rename it to .r16")
	case extension != ".obj" && extension != ".gltf" && extension != ".glb":
		return content{}, fmt.Errorf("amble reads .glb, .gltf, .obj, .png, .r16 and baked files, not %q; export it as glTF, for example from Blender", extension)
	case extension == ".glb" && !bytes.HasPrefix(data, []byte("{")):
		return content{}, fmt.Errorf(`not binary glTF, which starts with "glTF": this starts with %.16q`, data)
	case bytes.IndexByte(data, 0) >= 0:
		return content{}, fmt.Errorf("byte %d is zero, so this is not UTF-8 text; if it is UTF-16, save it as UTF-8", bytes.IndexByte(data, 0))
	case extension == ".obj":
		return content{format: objFormat, data: data}, nil
	}
	readBuffer := func(relative string) ([]byte, error) { return l.readBeside(name, relative) }
	file, err := gltf.Parse(data, gltf.Source{Read: readBuffer, MaxBytes: int64(l.MaxBytes)})
	return content{format: gltfFormat, gltf: file}, err
}

// readBeside reads a file that another refers to, without leaving the folder or FS.
func (l Loader) readBeside(name, relative string) ([]byte, error) {
	files, folder := l.FS, path.Dir(name)
	if files == nil {
		// A root also stops symbolic links from leading out.
		root, err := os.OpenRoot(filepath.Dir(name))
		if err != nil {
			return nil, err
		}
		defer func() { _ = root.Close() }()
		files, folder = root.FS(), "."
	}
	target := path.Join(folder, relative)
	if !fs.ValidPath(target) {
		return nil, errors.New("it leads outside the folder; keep the buffer beside the file, or export a .glb")
	}
	return readFile(files, target, l.MaxBytes)
}

func readFile(files fs.FS, name string, maxBytes int) ([]byte, error) {
	// Look before opening, since opening a pipe can block for ever.
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case info.IsDir():
		return nil, errors.New("this is a folder, not a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not a regular file")
	case info.Size() > int64(maxBytes):
		return nil, fmt.Errorf("the file has %d bytes, more than the limit of %d", info.Size(), maxBytes)
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, withoutPath(err)
}

// withoutPath drops the name from a file error, since the caller adds its own.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// disk opens operating system paths, absolute ones too.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
