package bake

import (
	"math"

	"github.com/amble/amble/geom"
)

// Patch is the plane of the part of a polygon that lies in one block.
type Patch struct {
	Height         float32 // at the block's corner
	GradeX, GradeZ int16   // in steps of GradeUnit
	Block          uint16  // z*Blocks + x
	Polygon        uint16
}

// GradeUnit is the step of a patch's grade.
const GradeUnit = 1.0 / 512

// fit gathers the places of a patch. Their mean slope to their neighbours is exact on a plane, and fair on stairs.
type fit struct {
	count, x, z, height float32
	rise, steps         [2]float32
}

func (b *Baker) appendPatches(patches []Patch, layer, polygon int32, corners []Corner) []Patch {
	fromZ, toZ := int32(Size), int32(0)
	for _, c := range corners {
		fromZ, toZ = min(fromZ, int32(c.Z)), max(toZ, int32(c.Z))
	}
	var fits [Blocks]fit
	for z := fromZ; z < toZ; z++ {
		fromX, toX := extent(corners, z)
		for x := fromX; x < toX; x++ {
			if i := b.placeIn(layer, b.columnOf(point{x, z})); i != 0 {
				fits[x/BlockSize].add(b, &b.places[i], x%BlockSize, z%BlockSize)
			}
		}
		if z+1 < toZ && (z+1)%BlockSize != 0 {
			continue
		}
		for x := range fits {
			if fits[x].count > 0 {
				patches = append(patches, fits[x].patch(uint16(z/BlockSize*Blocks)+uint16(x), uint16(polygon)))
				fits[x] = fit{}
			}
		}
	}
	return patches
}

// extent returns the cells of a row that a polygon touches.
func extent(corners []Corner, z int32) (from, to int32) {
	low, high := float64(Size), 0.0
	for i, p := range corners {
		q := corners[(i+1)%len(corners)]
		if int32(min(p.Z, q.Z)) > z || int32(max(p.Z, q.Z)) <= z {
			continue
		}
		for _, line := range [2]int32{z, z + 1} {
			x := geom.Lerp(float64(p.X), float64(q.X), float64(line-int32(p.Z))/float64(int32(q.Z)-int32(p.Z)))
			low, high = geom.Min(low, x), geom.Max(high, x)
		}
	}
	return int32(geom.Max(low, 0)), min(int32(math.Ceil(high)), Size)
}

func (f *fit) add(b *Baker, p *place, x, z int32) {
	f.count, f.x, f.z = f.count+1, f.x+float32(x)+0.5, f.z+float32(z)+0.5
	f.height += b.feet(p)
	for axis := range f.rise {
		if j := p.next[axis]; j != 0 {
			f.rise[axis], f.steps[axis] = f.rise[axis]+(b.places[j].top-p.top), f.steps[axis]+1
		}
	}
}

func (f *fit) patch(block, polygon uint16) Patch {
	var grade [2]float64
	for axis := range grade {
		grade[axis] = math.Round(geom.Clamp(float64(f.rise[axis]/max(f.steps[axis], 1))/GradeUnit, math.MinInt16, math.MaxInt16))
	}
	toMiddle := geom.Vec2{X: grade[0], Y: grade[1]}.Scale(GradeUnit).Dot(geom.Vec2{X: float64(f.x), Y: float64(f.z)})
	return Patch{float32((float64(f.height) - toMiddle) / float64(f.count)), int16(grade[0]), int16(grade[1]), block, polygon}
}

func inOrderOfBlock(patches []Patch) []Patch {
	starts, sorted := BlockStarts(patches), make([]Patch, len(patches))
	for _, p := range patches {
		sorted[starts[p.Block]] = p
		starts[p.Block]++
	}
	return sorted
}

// BlockStarts returns how many patches come before each block's.
func BlockStarts(patches []Patch) (starts [Blocks*Blocks + 1]int32) {
	for _, p := range patches {
		starts[p.Block+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	return starts
}
