// Package gltf reads the geometry, skins and animations of glTF 2 files, text
// or binary, and writes binary ones.
//
//amble:simulation
package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/amble/amble/anim"
)

// maxJSONValues bounds the memory that the JSON alone can claim.
const maxJSONValues = 10_000_000

// File is a parsed document. It reads buffers when they are first needed.
type File struct {
	Document
	Parents []int // of each node, or -1
	Order   []int // the nodes of the default scene, parents first

	all       []int // every node, parents first
	source    Source
	bytesLeft int64
	binary    []byte
	buffers   map[Whole][]byte
	views     map[Whole][]byte
	accessors map[Whole][]float64
	shapes    map[Whole][]Shape
	skins     map[Whole]*anim.Skin
	skinRoots map[Whole]anim.Bone
	renumber  []uint32
}

// Source says where a file's buffers come from and how much they may hold.
type Source struct {
	// Read returns the file at a slash-separated path relative to the document.
	Read func(path string) ([]byte, error)
	// MaxBytes bounds the sum of all that is read and unpacked.
	MaxBytes int64
}

// Parse reads a .glb file, or a .gltf file without a byte order mark.
func Parse(data []byte, source Source) (*File, error) {
	f := &File{
		source: source, bytesLeft: source.MaxBytes,
		buffers: map[Whole][]byte{}, views: map[Whole][]byte{},
		accessors: map[Whole][]float64{}, shapes: map[Whole][]Shape{},
		skins: map[Whole]*anim.Skin{}, skinRoots: map[Whole]anim.Bone{},
	}
	if IsBinary(data) {
		var err error
		if data, f.binary, err = splitChunks(data); err != nil {
			return nil, err
		}
	}
	if err := f.decodeJSON(data); err != nil {
		return nil, err
	}
	if err := f.checkExtensions(); err != nil {
		return nil, err
	}
	if err := f.linkNodes(); err != nil {
		return nil, err
	}
	return f, nil
}

// A binary file is a header and chunks, each with a length and a type.
const (
	magic           = "glTF"
	binaryVersion   = 2
	headerSize      = 12
	chunkHeaderSize = 8
	jsonChunk       = "JSON"
	binaryChunk     = "BIN\x00"
)

// IsBinary reports whether data starts as a .glb file does.
func IsBinary(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

func splitChunks(data []byte) (text, buffer []byte, err error) {
	if len(data) < headerSize {
		return nil, nil, fmt.Errorf("the file is cut short: it has %d bytes", len(data))
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != binaryVersion {
		return nil, nil, fmt.Errorf("this is version %d of binary glTF; amble reads version 2", version)
	}
	size := int64(binary.LittleEndian.Uint32(data[8:]))
	if size > int64(len(data)) {
		return nil, nil, fmt.Errorf("the file is cut short: it has %d bytes of %d", len(data), size)
	}
	for at := int64(headerSize); at+chunkHeaderSize <= size; {
		start := at + chunkHeaderSize
		end := start + int64(binary.LittleEndian.Uint32(data[at:]))
		switch kind := string(data[at+4 : start]); {
		case end > size:
			return nil, nil, fmt.Errorf("byte %d: the chunk runs past the end of the file", at)
		case kind == jsonChunk && text == nil:
			text = data[start:end]
		case kind == binaryChunk && buffer == nil:
			buffer = data[start:end]
		}
		at = end
	}
	if text == nil {
		return nil, nil, errors.New("the file has no JSON chunk")
	}
	// Some exporters pad the text with zeros.
	return bytes.TrimRight(text, "\x00"), buffer, nil
}

func (f *File) decodeJSON(text []byte) error {
	if bytes.Count(text, []byte(",")) >= maxJSONValues {
		return fmt.Errorf("the JSON has more than the limit of %d values", maxJSONValues)
	}
	err := json.Unmarshal(text, &f.Document)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return fmt.Errorf("line %d: not glTF, whose text is JSON: %w", line, err)
	}
	// Version 1 is shaped so differently that its errors would mislead.
	if version := f.Asset.Version; version != "" && !strings.HasPrefix(version, "2") {
		return fmt.Errorf("this is version %.20q of glTF; amble reads version 2", version)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Errorf("%s: unexpected %.60s", strings.ReplaceAll(mismatch.Field, ".Span", ""), mismatch.Value)
	}
	if f.Asset.Version == "" {
		return errors.New("not glTF: the JSON has no asset.version")
	}
	return err
}

var (
	supported = []string{"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing"}
	// An extension with one of these in its name changes how things look, not where they are.
	cosmetic = []string{"_material", "_texture", "_technique", "_lights", "_image", "_blend", "_xmp", "_node_visibility"}
)

func (f *File) checkExtensions() error {
	for _, name := range f.ExtensionsRequired {
		switch {
		case slices.Contains(supported, name):
		case slices.ContainsFunc(cosmetic, func(word string) bool { return strings.Contains(name, word) }):
		default:
			return fmt.Errorf("extensionsRequired: amble does not read %.80q; export the file without it", name)
		}
	}
	return nil
}

// Spend counts bytes about to be allocated against the limit.
func (f *File) Spend(bytes int64) error {
	if f.bytesLeft -= bytes; f.bytesLeft < 0 {
		return fmt.Errorf("the data unpacks to more than the limit of %d bytes", f.source.MaxBytes)
	}
	return nil
}

// item returns an entry of the list that the JSON calls name.
func item[T any](list []T, name string, index Whole) (*T, error) {
	if int(index) >= len(list) {
		return nil, fmt.Errorf("%s[%d] does not exist: there are %d", name, index, len(list))
	}
	return &list[index], nil
}

// cached reads an entry of a list once, and puts its place before any error.
func cached[T, V any](cache map[Whole]V, list []T, name string, index Whole, read func(*T) (V, error)) (V, error) {
	value, ok := cache[index]
	if ok {
		return value, nil
	}
	entry, err := item(list, name, index)
	if err != nil {
		return value, err
	}
	if value, err = read(entry); err != nil {
		return value, fmt.Errorf("%s[%d]: %w", name, index, err)
	}
	cache[index] = value
	return value, nil
}
