package gltf

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/amble/amble/internal/format/meshopt"
)

func (f *File) view(index Whole) ([]byte, error) {
	return cached(f.views, f.BufferViews, "bufferViews", index, func(view *BufferView) ([]byte, error) {
		if packed := cmp.Or(view.Extensions.KHRMeshopt, view.Extensions.EXTMeshopt); packed != nil {
			return f.unpack(packed)
		}
		return f.span(view.Span)
	})
}

func (f *File) unpack(packed *Meshopt) ([]byte, error) {
	data, err := f.span(packed.Span)
	if err != nil {
		return nil, err
	}
	if err := f.Spend(int64(packed.Count) * int64(packed.ByteStride)); err != nil {
		return nil, err
	}
	layout := meshopt.Layout{Mode: packed.Mode, Filter: packed.Filter, Count: int(packed.Count), Stride: int(packed.ByteStride)}
	if data, err = meshopt.Decode(data, layout); err != nil {
		return nil, fmt.Errorf("meshopt: %w", err)
	}
	return data, nil
}

func (f *File) span(s Span) ([]byte, error) {
	data, err := f.buffer(s.Buffer)
	if err != nil {
		return nil, err
	}
	end := int64(s.ByteOffset) + int64(s.ByteLength)
	if end > int64(len(data)) {
		return nil, fmt.Errorf("it ends at byte %d, but buffers[%d] has %d", end, s.Buffer, len(data))
	}
	return data[s.ByteOffset:end], nil
}

func (f *File) buffer(index Whole) ([]byte, error) {
	return cached(f.buffers, f.Buffers, "buffers", index, func(buffer *Buffer) (data []byte, err error) {
		switch {
		case buffer.URI != "":
			if data, err = f.fetch(buffer.URI); err != nil {
				return nil, err
			}
		case index == 0 && f.binary != nil:
			data = f.binary
		default:
			return nil, errors.New("it has no uri and is not the file's binary chunk")
		}
		if len(data) < int(buffer.ByteLength) {
			return nil, fmt.Errorf("it is cut short: it has %d bytes of %d", len(data), buffer.ByteLength)
		}
		return data, f.Spend(int64(len(data)))
	})
}

// fetch returns the content of a data URI or of a relative path, and refuses all else.
func (f *File) fetch(uri string) ([]byte, error) {
	scheme, rest, hasScheme := strings.Cut(uri, ":")
	if hasScheme && strings.EqualFold(scheme, "data") {
		return decodeDataURI(rest)
	}
	// Exporters on Windows write backslashes.
	path := strings.ReplaceAll(unescape(uri), `\`, "/")
	if hasScheme && !strings.Contains(scheme, "/") || strings.HasPrefix(path, "/") {
		return nil, fmt.Errorf("uri %.200q is not a relative path; keep the buffer beside the file, or export a .glb", uri)
	}
	data, err := f.source.Read(path)
	if err != nil {
		return nil, fmt.Errorf("uri %.200q: %w", uri, err)
	}
	return data, nil
}

func decodeDataURI(uri string) ([]byte, error) {
	mediaType, content, ok := strings.Cut(uri, ",")
	if !ok {
		return nil, errors.New("the data uri has no comma")
	}
	content = unescape(content)
	if !strings.HasSuffix(mediaType, ";base64") {
		return []byte(content), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "="))
	if err != nil {
		return nil, fmt.Errorf("data uri: %w", err)
	}
	return data, nil
}

// unescape undoes percent-encoding. Text that has a bare % was never encoded.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
