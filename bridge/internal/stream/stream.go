// Package stream carries calls into the wasm module. The host writes a call's arguments to shared memory, runs it by
// its index, and reads the result from there. Each way there are two streams: numbers, and data for text, bytes and
// trees of settings. The order in them is that of generated.go.
package stream

import (
	"errors"

	"github.com/amble/amble/bridge/internal/engine"
	"github.com/amble/amble/internal/format/wire"
)

const (
	maxBytes    = 1 << 28 // in each stream of one call's arguments, so that none exhausts wasm's memory
	keptBytes   = 1 << 16 // a stream of arguments larger than this is freed after use
	keptResults = 1 << 23 // likewise of results, which a crowd fills on every tick

	numberBytes = 8
)

var errNoExtras = errors.New("this wasm has no heroes or recordings: await init(EXTRAS_WASM) of amble/extras, or build your own with -tags amble_extras")

var errNoNav = errors.New("this wasm has no navigation: await init(NAV_WASM) of amble/nav, or build your own with -tags amble_nav")

// Stream is an engine, and the call in progress.
type Stream struct {
	Numbers []float64 // room for the arguments
	Data    []byte
	Results []float64
	Output  []byte

	engine  engine.Engine
	numbers []float64 // the arguments
	read    int       // of those
	data    wire.Reader
	room    room
}

// Reserve makes room for a call's arguments and keeps what is there.
func (s *Stream) Reserve(numbers, bytes int) bool {
	if numbers > maxBytes/numberBytes || bytes > maxBytes {
		return false
	}
	s.Numbers, s.Data = grown(s.Numbers, numbers, numberBytes), grown(s.Data, bytes, 1)
	return true
}

func grown[T any](items []T, count, size int) []T {
	if count <= len(items) && items != nil {
		return items
	}
	larger := make([]T, max(count, keptBytes/size, min(2*len(items), maxBytes/size)))
	copy(larger, items)
	return larger
}

// Run makes a call. If that fails, the output is the reason as text.
func (s *Stream) Run(index, dataBytes int) (ok bool) {
	defer func() {
		if s.numbers, s.data.Data = nil, nil; !ok {
			_, reason := engine.Explain(recover())
			s.Output = wire.AppendBytes(s.Output[:0], reason)
		}
	}()
	s.numbers, s.read, s.data = s.Numbers, 0, wire.Reader{Data: s.Data[:dataBytes]}
	s.Results, s.Output = s.Results[:0], s.Output[:0]
	if max(numberBytes*len(s.Numbers), len(s.Data)) > keptBytes {
		s.Numbers, s.Data = nil, nil
		s.Reserve(0, 0)
	}
	if max(numberBytes*cap(s.Results), cap(s.Output)) > keptResults {
		s.Results, s.Output = nil, nil
	}
	stubs[index](s)
	return true
}
