package capi

// #include "amble.h"
import "C"

import (
	"math"
	"strconv"
	"sync"

	"github.com/amble/amble/bridge/internal/engine"
	"github.com/amble/amble/geom"
)

func buffer[T any](first *T, capacity C.size_t) []T {
	return span(first, min(capacity, math.MaxInt32), "results")
}

// fit reports a result's length, and ends the call if there is no room for it.
func fit(capacity, length int, count *C.size_t) {
	if *count = C.size_t(length); length > capacity {
		engine.Fail(engine.ShortBuffer, "results: has too little room for "+strconv.Itoa(length))
	}
}

func putBytes(to []C.uint8_t, count *C.size_t, data []byte) {
	fit(len(to), len(data), count)
	copy(sameAs[byte](to), data)
}

func putText(to []C.char, count *C.size_t, s string) {
	fit(len(to)-1, len(s), count)
	to[copy(sameAs[byte](to), s)] = 0
}

func fromVec2(v geom.Vec2) C.amble_vec2 { return C.amble_vec2{x: C.double(v.X), y: C.double(v.Y)} }

func fromVec3(v geom.Vec3) C.amble_vec3 {
	return C.amble_vec3{x: C.double(v.X), y: C.double(v.Y), z: C.double(v.Z)}
}

func fromQuat(q geom.Quat) C.amble_quat {
	return C.amble_quat{x: C.double(q.X), y: C.double(q.Y), z: C.double(q.Z), w: C.double(q.W)}
}

func fromPose(p geom.Pose) C.amble_pose {
	return C.amble_pose{position: fromVec3(p.Position), rotation: fromQuat(p.Rotation)}
}

// maxNameBytes bounds the names that are kept for good, since a server can send any number.
const maxNameBytes = 64 << 20

var (
	noName = C.CString("")
	names  = struct {
		sync.RWMutex
		inC   map[string]*C.char
		bytes int
	}{inC: map[string]*C.char{}}
)

// intern returns a name that is never freed, so that a result can be copied and kept like any struct.
func intern(name string) C.amble_name {
	if name == "" {
		return noName
	}
	names.RLock()
	known := names.inC[name]
	names.RUnlock()
	if known != nil {
		return known
	}
	names.Lock()
	defer names.Unlock()
	if names.inC[name] == nil {
		const overhead = 64
		if names.bytes+len(name) > maxNameBytes {
			engine.Fail(engine.Refused, "the distinct names of surfaces, abilities and events take over 64 MiB, which is the limit")
		}
		names.inC[name], names.bytes = C.CString(name), names.bytes+len(name)+overhead
	}
	return names.inC[name]
}
