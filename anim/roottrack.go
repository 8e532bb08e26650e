package anim

import (
	"errors"
	"math"

	"github.com/amble/amble/geom"
)

// RootTrack is the path along which a clip carries its character, as samples
// evenly spaced in time. It is plain data, for the simulation to keep and store.
// [Clip.BakeRoot] makes one.
type RootTrack struct {
	Duration float64 // seconds from the first sample to the last
	Loop     bool    // each pass starts where the one before ended

	Positions []geom.Vec3 // metres, in the body's axes at the start
	Yaws      []float64   // degrees to the right, not wrapped; one for each position
}

// Validate reports what makes a track unfit to play.
func (t RootTrack) Validate() error {
	switch {
	case t.Duration <= 0 || !geom.IsFinite(t.Duration):
		return errors.New("duration must be a positive number of seconds")
	case len(t.Positions) < 2:
		return errors.New("positions needs at least 2 entries")
	case len(t.Yaws) != len(t.Positions):
		return errCount("yaws", len(t.Yaws), len(t.Positions))
	}
	for i, position := range t.Positions {
		if !position.IsFinite() {
			return errors.New(indexed("positions", i) + " is not finite")
		}
		if !geom.IsFinite(t.Yaws[i]) {
			return errors.New(indexed("yaws", i) + " is not finite")
		}
	}
	return nil
}

// Delta returns how the body moves and turns between two times in seconds. The
// move is in the body's axes at the first time: +X right, +Y up, -Z forward.
// A track that does not loop stands still before 0 and after its duration.
func (t RootTrack) Delta(from, to float64) (move geom.Vec3, yaw float64) {
	playable := t.Duration > 0 && len(t.Positions) >= 2 && len(t.Yaws) == len(t.Positions)
	if !playable {
		return geom.Vec3{}, 0
	}
	start, end := from/t.Duration, to/t.Duration
	if !geom.IsFinite(end - start) {
		return geom.Vec3{}, 0
	}
	var passes stride
	if t.Loop {
		first, last := math.Floor(start), math.Floor(end)
		start, end = start-first, end-last
		if last != first {
			passes = t.at(1).then(t.at(0).inverse()).times(last - first)
		}
	}
	delta := t.at(start).inverse().then(passes).then(t.at(end))
	return delta.move, delta.yaw
}

// at returns the body's place at a share of the duration.
func (t RootTrack) at(phase float64) stride {
	spans := len(t.Positions) - 1
	x := float64(geom.Clamp(phase, 0, 1) * float64(spans))
	i := min(int(x), spans-1)
	share := x - float64(i)
	return stride{t.Positions[i].Lerp(t.Positions[i+1], share), geom.Lerp(t.Yaws[i], t.Yaws[i+1], share)}
}

// A stride is a move, and then a turn about +Y that may exceed a full circle.
type stride struct {
	move geom.Vec3
	yaw  float64
}

func turned(v geom.Vec3, yaw float64) geom.Vec3 {
	sin, cos := geom.SinCosDegrees(yaw)
	return geom.Vec3{X: float64(v.X*cos) - float64(v.Z*sin), Y: v.Y, Z: float64(v.X*sin) + float64(v.Z*cos)}
}

func (s stride) then(next stride) stride {
	return stride{s.move.Add(turned(next.move, s.yaw)), s.yaw + next.yaw}
}

func (s stride) inverse() stride { return stride{turned(s.move.Neg(), -s.yaw), -s.yaw} }

// times repeats a stride a whole number of times, by doubling.
func (s stride) times(count float64) (total stride) {
	if count < 0 {
		s, count = s.inverse(), -count
	}
	for n := int32(geom.Min(count, math.MaxInt32)); n > 0; n >>= 1 {
		if n&1 != 0 {
			total = total.then(s)
		}
		s = s.then(s)
	}
	return total
}
