package capi

// #include "amble.h"
import "C"

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/amble/amble"
	"github.com/amble/amble/bridge/internal/engine"
	"github.com/amble/amble/bridge/internal/jsontree"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
)

// What reads an argument takes its name, and ends the call if that is not acceptable.

func need[T any](pointer *T, name string) *T {
	if pointer == nil {
		engine.Fail(engine.Refused, name+": is null")
	}
	return pointer
}

// span returns the caller's own memory.
func span[T any](first *T, count C.size_t, name string) []T {
	if count == 0 {
		return nil
	}
	if count > math.MaxInt32 {
		engine.OutOfRange(name+"_count", float64(count), 0, math.MaxInt32)
	}
	return unsafe.Slice(need(first, name), count)
}

// sameAs renames the type of a list's items, which must have the same layout.
func sameAs[To, From any](list []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(list))), len(list))
}

func resized[T any](room *[]T, count int) []T {
	*room = slices.Grow((*room)[:0], count)[:count]
	return *room
}

func choice(index uint8, count int, name string) uint8 {
	if int(index) >= count {
		engine.OutOfRange(name, float64(index), 0, float64(count-1))
	}
	return index
}

func number(x C.double, name string) float64 {
	engine.Finite(name, float64(x))
	return float64(x)
}

func vec2(v C.amble_vec2, name string) geom.Vec2 {
	return geom.Vec2{X: number(v.x, name), Y: number(v.y, name)}
}

func vec3(v C.amble_vec3, name string) geom.Vec3 {
	return geom.Vec3{X: number(v.x, name), Y: number(v.y, name), Z: number(v.z, name)}
}

func quat(q C.amble_quat, name string) geom.Quat {
	return geom.Quat{X: number(q.x, name), Y: number(q.y, name), Z: number(q.z, name), W: number(q.w, name)}
}

func pose(p C.amble_pose, name string) geom.Pose {
	return geom.Pose{Position: vec3(p.position, name), Rotation: quat(p.rotation, name)}
}

func gameBytes(bits C.uint64_t) (game [8]byte) {
	binary.LittleEndian.PutUint64(game[:], uint64(bits))
	return game
}

func text(s *C.char, name string) string { return C.GoString(need(s, name)) }

func tree(s *C.char, name string) any {
	value, err := jsontree.Parse(text(s, name))
	engine.Check(fields.Under(name, err))
	return value
}

func table(s *C.char, name string) amble.Values {
	if s == nil {
		return amble.Values{}
	}
	return engine.Table(name, tree(s, name))
}
