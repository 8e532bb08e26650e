// Package engine holds the objects that another language has made, by handle,
// and turns whatever goes wrong in a call into a value.
package engine

import (
	"errors"
	"sync/atomic"
)

// Handle stands for an object. It is a slot under a generation, in 53 bits so that JavaScript's numbers hold it.
// All engines draw generations from one counter, so a handle is good in no other engine, nor once its object is dropped.
type Handle uint64

const (
	slotBits       = 22
	generationBits = 31
	maxObjects     = 1 << slotBits
)

var generations atomic.Uint32

// Engine is a table of objects. It is not safe for concurrent use.
type Engine struct {
	slots []slot
	free  []uint32
}

type slot struct {
	handle Handle // 0 while it is free
	object any
}

// Keep holds an object until [Engine.Drop].
func (e *Engine) Keep(object any) Handle {
	if len(e.free) == 0 {
		if len(e.slots) == maxObjects {
			Check(errors.New("there are 4194304 objects, which is the limit; dispose of those that are done with"))
		}
		e.free, e.slots = append(e.free, uint32(len(e.slots))), append(e.slots, slot{})
	}
	i := e.free[len(e.free)-1]
	e.free = e.free[:len(e.free)-1]
	generation := 1 + generations.Add(1)%(1<<generationBits-1)
	e.slots[i] = slot{Handle(generation)<<slotBits | Handle(i), object}
	return e.slots[i].handle
}

// Find returns what a handle stands for, or nil.
func (e *Engine) Find(h Handle) any {
	if i := int(h % maxObjects); i < len(e.slots) && e.slots[i].handle == h {
		return e.slots[i].object
	}
	return nil
}

// Drop forgets an object, and closes it if it can be closed.
func (e *Engine) Drop(h Handle, name string) {
	if closer, ok := e.find(h, name).(interface{ Close() }); ok {
		closer.Close()
	}
	e.slots[h%maxObjects], e.free = slot{}, append(e.free, uint32(h%maxObjects))
}

// Len returns how many objects are kept.
func (e *Engine) Len() int { return len(e.slots) - len(e.free) }

func (e *Engine) find(h Handle, name string) any {
	object := e.Find(h)
	if object == nil {
		Fail(BadHandle, name+": is null, disposed or of another engine")
	}
	return object
}

// Object returns what the argument of some name stands for, or ends the call.
//
// If T has a method From(object any) (T, error), that decides which objects will do, and gives nil for one of
// the wrong kind. Otherwise the object must be a T.
func Object[T comparable](e *Engine, h Handle, name string) T {
	var none, found T
	object := e.find(h, name)
	if kind, ok := any(none).(interface{ From(any) (T, error) }); ok {
		found = Must(kind.From(object))
	} else {
		found, _ = object.(T)
	}
	if found == none {
		Fail(BadHandle, name+": is the wrong kind of object")
	}
	return found
}
