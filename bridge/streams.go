package bridge

import (
	"encoding/binary"
	"math"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

func (e *engine) take(n int) []float64 {
	e.taken += n
	return e.numbers[e.taken-n : e.taken]
}

func (e *engine) number() float64 {
	e.taken++
	return e.numbers[e.taken-1]
}

func (e *engine) flag() bool { return e.number() != 0 }

func (e *engine) finite(name string) float64 {
	x := e.number()
	if !geom.IsFinite(x) {
		check(fields.Fault(name, "is not finite"))
	}
	return x
}

func (e *engine) whole(name string, limit uint32) uint32 {
	e.taken++
	x := e.numbers[e.taken-1]
	if !(x >= 0 && x <= float64(limit) && x == math.Trunc(x)) {
		refuseWhole(name, x, limit)
	}
	return uint32(x)
}

func refuseWhole(name string, x float64, limit uint32) {
	check(fields.Fault(name, "is "+fields.Number(x)+"; want a whole number from 0 to "+strconv.FormatUint(uint64(limit), 10)))
}

func (e *engine) id() amble.ID { return amble.ID(e.whole("id", math.MaxUint32)) }

func (e *engine) vec2() geom.Vec2 {
	x := e.take(2)
	return geom.Vec2{X: x[0], Y: x[1]}
}

func (e *engine) vec3() geom.Vec3 {
	x := e.take(3)
	return geom.Vec3{X: x[0], Y: x[1], Z: x[2]}
}

func (e *engine) pose() geom.Pose {
	position, x := e.vec3(), e.take(4)
	return geom.Pose{Position: position, Rotation: geom.Quat{X: x[0], Y: x[1], Z: x[2], W: x[3]}}
}

// bytes returns data that is good until the call ends.
func (e *engine) bytes() []byte {
	data := e.data.Bytes()
	check(e.data.Err)
	return data
}

func (e *engine) text() string { return string(e.bytes()) }

func (e *engine) tree() any {
	tree := fields.ReadTree(&e.data)
	check(e.data.Err)
	return tree
}

func (e *engine) table() amble.Values {
	table, err := fields.AsTable(e.tree())
	check(fields.Under("settings", err))
	return table
}

// settings reads a table into *target, whose other fields keep their values.
func (e *engine) settings(target any) { check(fields.Assign(target, e.table())) }

// array is a list of float64, as bytes.
type array []byte

const floatBytes = 8

func (e *engine) array() array { return e.bytes() }

func (a array) len() int { return len(a) / floatBytes }

func (a array) at(i int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(a[i*floatBytes:]))
}

func (a array) whole(name string, i int, limit uint32) uint32 {
	x := a.at(i)
	if !(x >= 0 && x <= float64(limit) && x == math.Trunc(x)) {
		refuseWhole(fields.Index(name, i), x, limit)
	}
	return uint32(x)
}

func (e *engine) put(x ...float64)    { e.results = append(e.results, x...) }
func (e *engine) putFlag(flag bool)   { e.put(asNumber(flag)) }
func (e *engine) putVec3(v geom.Vec3) { e.put(v.X, v.Y, v.Z) }
func (e *engine) putQuat(q geom.Quat) { e.put(q.X, q.Y, q.Z, q.W) }

func (e *engine) putPose(p geom.Pose) {
	e.putVec3(p.Position)
	e.putQuat(p.Rotation)
}

func (e *engine) putText(text string)  { e.output = wire.AppendBytes(e.output, text) }
func (e *engine) putBytes(data []byte) { e.output = wire.AppendBytes(e.output, data) }
func (e *engine) putSettings(from any) { e.output = fields.AppendStruct(e.output, from) }

// putHash puts the high half and then the low, since a number holds only 53 bits.
func (e *engine) putHash(hash uint64) { e.put(float64(hash>>32), float64(uint32(hash))) }

func asNumber(flag bool) float64 {
	if flag {
		return 1
	}
	return 0
}
