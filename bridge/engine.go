package bridge

import (
	"errors"
	"strconv"

	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

const (
	maxNumbers = 128     // in the arguments of one call
	maxData    = 1 << 28 // bytes in the arguments of one call, so that none exhausts wasm's memory
	keptData   = 1 << 16 // a buffer larger than this is freed after use
)

// engine is the objects that a host has made, and the call in progress.
type engine struct {
	objects []any // by handle; nil where freed
	free    []int

	numbers [maxNumbers]float64
	taken   int
	buffer  []byte
	data    wire.Reader

	results []float64
	output  []byte
	hits    []level.Hit
}

// reserve makes room for a call's data and keeps what is there.
func (e *engine) reserve(bytes int) bool {
	if bytes > maxData {
		return false
	}
	if bytes > len(e.buffer) {
		grown := make([]byte, max(bytes, keptData, min(2*len(e.buffer), maxData)))
		copy(grown, e.buffer)
		e.buffer = grown
	}
	return true
}

// run makes a call. If that fails, the output is the reason as text.
//
// A panic, whether from check or from a game's ability, stops here: past an
// export it would end the module, and every world in it.
func (e *engine) run(index, dataBytes int) (ok bool) {
	defer func() {
		if !ok {
			e.output = wire.AppendBytes(e.output[:0], describe(recover()))
		}
	}()
	if cap(e.output) > keptData {
		e.output = nil
	}
	e.taken, e.results, e.output = 0, e.results[:0], e.output[:0]
	e.data = wire.Reader{Data: e.buffer[:dataBytes]}
	if len(e.buffer) > keptData {
		e.buffer = nil
	}
	e.dispatch(index)
	e.data.Data = nil
	return true
}

// refusal is an error in a call's arguments, on its way to run.
type refusal struct{ error }

// check ends the call if err is not nil.
func check(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

func refuse(reason string) { check(errors.New(reason)) }

func describe(cause any) string {
	switch cause := cause.(type) {
	case refusal:
		return cause.Error()
	case error:
		return "panic in Go: " + cause.Error()
	case string:
		return "panic in Go: " + cause
	}
	return "panic in Go"
}

// keep holds an object for the host, and puts its handle in the results.
func (e *engine) keep(object any) {
	if len(e.free) == 0 {
		e.free, e.objects = append(e.free, len(e.objects)), append(e.objects, nil)
	}
	last := len(e.free) - 1
	e.objects[e.free[last]] = object
	e.put(float64(e.free[last]))
	e.free = e.free[:last]
}

func (e *engine) handle() int {
	handle := int(e.whole("handle", maxHandle))
	if handle >= len(e.objects) || e.objects[handle] == nil {
		refuse("there is no object " + strconv.Itoa(handle))
	}
	return handle
}

const maxHandle = 1<<31 - 1

// object reads a handle and returns what it stands for.
func object[T any](e *engine) T {
	found, ok := e.objects[e.handle()].(T)
	if !ok {
		refuse("an argument is the wrong kind of object")
	}
	return found
}

func dispose(e *engine) {
	handle := e.handle()
	if closer, ok := e.objects[handle].(interface{ Close() }); ok {
		closer.Close()
	}
	e.objects[handle], e.free = nil, append(e.free, handle)
}

func countObjects(e *engine) { e.put(float64(len(e.objects) - len(e.free))) }
