package capi

// #cgo windows LDFLAGS: -static-libgcc
// #include "host.h"
import "C"

import (
	"strings"
	"sync"
	"unsafe"

	"github.com/amble/amble/bridge/internal/engine"
	"github.com/amble/amble/level"
)

// instance is what C calls an engine.
type instance struct {
	mutex  sync.Mutex
	engine engine.Engine
	room   room
}

// instances gives engines handles as an engine does its objects.
var instances struct {
	sync.RWMutex
	table engine.Engine
}

// border is one call from C. Every export defers leave before anything else.
type border struct{ *instance }

func (b *border) enter(owner C.amble_engine) {
	instances.RLock()
	found, ok := instances.table.Find(engine.Handle(owner)).(*instance)
	instances.RUnlock()
	if !ok {
		engine.Fail(engine.BadHandle, "engine: is null, disposed or no engine")
	}
	found.mutex.Lock()
	b.instance = found
}

func (b *border) unlock() {
	if b.instance != nil {
		b.mutex.Unlock()
		b.instance = nil
	}
}

func (b *border) leave(status *C.amble_status) {
	b.unlock()
	if cause := recover(); cause != nil {
		code, reason := engine.Explain(cause)
		*status = C.amble_status(code)
		message := unsafe.Slice((*byte)(unsafe.Pointer(C.amble_error_room())), C.ERROR_ROOM)
		message[copy(message, strings.ToValidUTF8(reason[:min(len(reason), len(message)-1)], ""))] = 0
	}
}

//export ambleGoEngineNew
func ambleGoEngineNew(digest C.uint32_t, result *C.amble_engine) (status C.amble_status) {
	defer new(border).leave(&status)
	need(result, "result")
	if digest != C.AMBLE_DIGEST {
		engine.Fail(engine.Refused, "the library has other calls than its caller knows; take both from the same version of amble")
	}
	instances.Lock()
	defer instances.Unlock()
	*result = C.amble_engine(instances.table.Keep(new(instance)))
	return C.AMBLE_OK
}

//export ambleGoEngineDispose
func ambleGoEngineDispose(owner C.amble_engine) (status C.amble_status) {
	defer new(border).leave(&status)
	instances.Lock()
	defer instances.Unlock()
	instances.table.Drop(engine.Handle(owner), "engine") // a call in progress ends as usual
	return C.AMBLE_OK
}

//export ambleGoLevelShare
func ambleGoLevelShare(owner C.amble_engine, shared C.amble_handle, other C.amble_engine, result *C.amble_handle) (status C.amble_status) {
	var call border
	defer call.leave(&status)
	call.enter(owner)
	need(result, "result")
	found := engine.Object[*level.Level](&call.engine, engine.Handle(shared), "level")
	call.unlock()
	call.enter(other)
	*result = C.amble_handle(call.engine.Keep(found))
	return C.AMBLE_OK
}
