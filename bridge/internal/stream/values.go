package stream

import (
	"math"

	"github.com/amble/amble/bridge/internal/engine"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// What reads an argument takes its name, for an error.

func (s *Stream) take(n int) []float64 {
	s.read += n
	return s.numbers[s.read-n : s.read]
}

func (s *Stream) flag() bool {
	s.read++
	return s.numbers[s.read-1] != 0
}

func (s *Stream) number(name string) float64 {
	x := s.numbers[s.read]
	if s.read++; !(math.Abs(x) <= math.MaxFloat64) {
		engine.Finite(name, x)
	}
	return x
}

func (s *Stream) handle() engine.Handle { return engine.Handle(s.whole("handle", 0, 1<<53)) }
func (s *Stream) count() int            { return int(s.whole("count", 0, int64(len(s.numbers)-s.read-1))) }

func (s *Stream) whole(name string, least, most int64) int64 {
	x := s.numbers[s.read]
	if s.read++; !isWhole(x, least, most) {
		engine.OutOfRange(name, x, float64(least), float64(most))
	}
	return int64(x)
}

func isWhole(x float64, least, most int64) bool {
	return x >= float64(least) && x <= float64(most) && x == math.Trunc(x)
}

func (s *Stream) numberList(name string) []float64 { return engine.FiniteList(name, s.take(s.count())) }

func wholeList[T ~uint8 | ~uint16 | ~uint32 | ~int32](s *Stream, name string, least, most int64) []T {
	list := make([]T, s.count())
	for i, x := range s.take(len(list)) {
		if !isWhole(x, least, most) {
			engine.OutOfRange(fields.Index(name, i), x, float64(least), float64(most))
		}
		list[i] = T(x)
	}
	return list
}

func (s *Stream) vec2(name string) geom.Vec2 {
	return geom.Vec2{X: s.number(name), Y: s.number(name)}
}

func (s *Stream) vec3(name string) geom.Vec3 {
	return geom.Vec3{X: s.number(name), Y: s.number(name), Z: s.number(name)}
}

func (s *Stream) quat(name string) geom.Quat {
	return geom.Quat{X: s.number(name), Y: s.number(name), Z: s.number(name), W: s.number(name)}
}

func (s *Stream) pose(name string) geom.Pose {
	return geom.Pose{Position: s.vec3(name), Rotation: s.quat(name)}
}

func (s *Stream) bytes() []byte {
	data := s.data.Bytes()
	engine.Check(s.data.Err)
	return data
}

func (s *Stream) gameBytes(name string) (game [8]byte) {
	data := s.bytes()
	if len(data) > len(game) {
		engine.Fail(engine.Refused, name+": has over 8 bytes")
	}
	copy(game[:], data)
	return game
}

func (s *Stream) tree() any {
	tree := fields.ReadTree(&s.data)
	engine.Check(s.data.Err)
	return tree
}

func (s *Stream) putNumber(x float64)  { s.Results = append(s.Results, x) }
func (s *Stream) putVec2(v geom.Vec2)  { s.Results = append(s.Results, v.X, v.Y) }
func (s *Stream) putVec3(v geom.Vec3)  { s.Results = append(s.Results, v.X, v.Y, v.Z) }
func (s *Stream) putQuat(q geom.Quat)  { s.Results = append(s.Results, q.X, q.Y, q.Z, q.W) }
func (s *Stream) putText(text string)  { s.Output = wire.AppendBytes(s.Output, text) }
func (s *Stream) putBytes(data []byte) { s.Output = wire.AppendBytes(s.Output, data) }
func (s *Stream) putTree(tree any)     { s.Output = fields.AppendTree(s.Output, tree) }
func (s *Stream) putObject(object any) { s.putNumber(float64(s.engine.Keep(object))) }

func (s *Stream) putPose(p geom.Pose) {
	s.putVec3(p.Position)
	s.putQuat(p.Rotation)
}

func (s *Stream) putFlag(flag bool) {
	if flag {
		s.putNumber(1)
	} else {
		s.putNumber(0)
	}
}

// putHash puts the high half and then the low, since a number holds only 53 bits.
func (s *Stream) putHash(hash uint64) {
	s.Results = append(s.Results, float64(hash>>32), float64(uint32(hash)))
}
