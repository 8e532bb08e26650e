package amble

import (
	"math"
	"math/bits"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// peer is a character as the others see it for a whole tick.
type peer struct {
	shape   level.Shape
	up      geom.Vec3
	lookYaw float64
	rules   *rules
	id      ID
}

func (p *peer) center() geom.Vec3 { return p.shape.A.Add(p.shape.B).Scale(0.5) }

// crowd is a census of the characters, filed in a hashed grid by their centres.
type crowd struct {
	fresh       bool
	social      bool // whether any of them pushes or blocks
	solid, soft bool // whether any is so
	peers       []peer

	extent       geom.Vec3 // half the size of a box that can hold any of them
	cellsPerUnit geom.Vec3
	starts       []int32 // of each bucket in entries
	entries      []entry
	unsorted     []entry
}

type entry struct {
	cell cell
	peer int32
}

type cell [3]int32

// census brings the crowd up to date. During a step it must stay as it was at the start.
func (w *World) census() {
	k := &w.crowd
	if k.fresh || w.stepping {
		return
	}
	k.fresh, k.solid, k.soft, k.peers, k.extent = true, false, false, k.peers[:0], geom.Vec3{}
	for i := range w.states {
		s := &w.states[i]
		r := w.members[i].def.rulesFor(s)
		shape := level.Capsule(s.Position, s.Up, r.Radius, s.Height)
		k.peers = append(k.peers, peer{shape, s.Up, s.lookYaw(), r, s.ID})
		k.extent = k.extent.Max(shape.Bounds().Size().Scale(0.5))
		k.solid, k.soft = k.solid || r.Solid, k.soft || r.SoftLayers != 0
	}
	k.social = k.solid || k.soft
	k.file()
}

// file sorts the peers by bucket, by counting.
func (k *crowd) file() {
	// In cells this wide, a walking character's neighbours lie in at most two on each axis.
	const stride = 0.6 // metres
	width := k.extent.Scale(4).Add(geom.Vec3{X: stride, Y: stride, Z: stride})
	k.cellsPerUnit = geom.Vec3{X: 1 / width.X, Y: 1 / width.Y, Z: 1 / width.Z}

	buckets := 2 << bits.Len(uint(len(k.peers)))
	k.starts = resized(k.starts, buckets+1)
	clear(k.starts)
	k.unsorted, k.entries = resized(k.unsorted, len(k.peers)), resized(k.entries, len(k.peers))
	for i := range k.peers {
		k.unsorted[i] = entry{k.cellOf(k.peers[i].center()), int32(i)}
		k.starts[k.bucketOf(k.unsorted[i].cell)]++
	}
	for i := range buckets {
		k.starts[i+1] += k.starts[i]
	}
	for _, e := range slices.Backward(k.unsorted) {
		start := &k.starts[k.bucketOf(e.cell)]
		*start--
		k.entries[*start] = e
	}
}

func (k *crowd) cellOf(point geom.Vec3) cell {
	const farthest = 1 << 30
	index := func(x float64) int32 { return int32(math.Floor(geom.Clamp(x, -farthest, farthest))) }
	point = point.Mul(k.cellsPerUnit)
	return cell{index(point.X), index(point.Y), index(point.Z)}
}

// bucketOf keeps cells that follow each other on X side by side in memory.
func (k *crowd) bucketOf(c cell) uint32 {
	return (uint32(c[0]) + (uint32(c[1])*0x9e3779b1+uint32(c[2])*0x85ebca6b)>>8) & uint32(len(k.starts)-2)
}

// within appends the index of each peer whose bounds overlap a box, in order.
// With a limit above 0 it gives up on a cell after that many, which only a pile-up reaches.
func (k *crowd) within(found []int32, box geom.Box, limit int) []int32 {
	low, high := k.cellOf(box.Min.Sub(k.extent)), k.cellOf(box.Max.Add(k.extent))
	span := func(axis int) float64 { return float64(high[axis]) - float64(low[axis]) + 1 }
	const fewCells = 27
	if span(0)*span(1)*span(2) > float64(max(len(k.peers), fewCells)) {
		for i := range k.peers {
			if k.peers[i].shape.Bounds().Overlaps(box) {
				found = append(found, int32(i))
			}
		}
		return found
	}
	for z := low[2]; z <= high[2]; z++ {
		for y := low[1]; y <= high[1]; y++ {
			for x := low[0]; x <= high[0]; x++ {
				found = k.inCell(found, cell{x, y, z}, box, limit)
			}
		}
	}
	slices.Sort(found)
	return found
}

func (k *crowd) inCell(found []int32, c cell, box geom.Box, limit int) []int32 {
	bucket, before := k.bucketOf(c), len(found)
	for _, e := range k.entries[k.starts[bucket]:k.starts[bucket+1]] {
		if e.cell == c && k.peers[e.peer].shape.Bounds().Overlaps(box) {
			if found = append(found, e.peer); len(found)-before == limit {
				break
			}
		}
	}
	return found
}

// peer returns a character as the census has it, or nil.
func (w *World) peer(id ID) *peer {
	i, ok := w.index(id)
	if !ok {
		return nil
	}
	w.census()
	return &w.crowd.peers[i]
}
