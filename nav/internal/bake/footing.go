package bake

import (
	"math"

	"github.com/amble/amble/geom"
)

// The four sides of a cell are +X, +Z, -X and -Z, each a left turn from the one before.
const sides = 4

var sideX, sideZ = [sides]int{1, 0, -1, 0}, [sides]int{0, 1, 0, -1}

// place is where the capsule rests in a column. Place 0 stands for none.
type place struct {
	rest
	bottom, ceiling float32 // of the span that it is the top of, and of the room above
	column          int32
	next            [sides]int32 // the places that are a step away
	layer           int32        // from 1
	safe            bool
	rough           uint8 // a bit for each side
	traced          uint8 // likewise
}

func (p *rest) offset() geom.Vec2 { return geom.Vec2{X: float64(p.offX), Y: float64(p.offZ)} }

// isLevel reports whether the face is like the tread of a stair, and not like a rock.
func (p *rest) isLevel() bool {
	const most = 0.1
	return p.support != steep && math.Abs(float64(p.gradeX))+math.Abs(float64(p.gradeZ)) < most
}

// joinPlaces finds each place's neighbours, by the motor's rules for steps and slopes.
func (b *Baker) joinPlaces() {
	width := int32(b.width)
	for z := range width - 1 {
		for column := z * width; column < (z+1)*width-1; column++ {
			for i := b.first[column]; i < b.first[column+1]; i++ {
				b.join(i, column+1, 0)
				b.join(i, column+width, 1)
			}
		}
	}
}

func (b *Baker) join(i, column int32, side int) {
	p := &b.places[i]
	for j := b.first[column]; j < b.first[column+1]; j++ {
		q := &b.places[j]
		if p.top >= q.ceiling || q.top >= p.ceiling || q.next[side+2] != 0 {
			continue
		}
		if !isSlope(p, q, side) {
			if !b.canStep(p, q, side, b.body.Step) {
				continue
			}
			if b.isRough(p, q, side) {
				p.rough, q.rough = p.rough|1<<side, q.rough|1<<(side+2)
			}
		}
		p.next[side], q.next[side+2] = j, i
		return
	}
}

// canStep is for a place and one in the next column.
func (b *Baker) canStep(p, q *place, side int, step float64) bool {
	const widestGap = 1.3 // radii
	way := geom.Vec2{X: float64(sideX[side]), Y: float64(sideZ[side])}
	if p.support != firm && q.support != firm && p.offset().Dot(q.offset()) < 0 &&
		way.Add(p.offset()).Sub(q.offset()).Len() > widestGap*b.body.Radius {
		return false // it would sink in between
	}
	if p.hold > q.hold {
		return isStep(q, p, way.Scale(-1), step)
	}
	return isStep(p, q, way, step)
}

// isSlope reports whether two places on faces differ by no more than those rise.
func isSlope(p, q *place, side int) bool {
	const tiny = 1e-3 // cells
	a, b := p.gradeX, q.gradeX
	if side&1 == 1 {
		a, b = p.gradeZ, q.gradeZ
	}
	return p.support == firm && q.support == firm && math.Abs(float64(p.top-q.top)) <= geom.Max(math.Abs(float64(a)), math.Abs(float64(b)))+tiny
}

// isStep reports whether one contact is at most a step above the plane of another, whose column is a way before it.
func isStep(low, high *place, way geom.Vec2, step float64) bool {
	const leeway = 5e-3 // cells, for a step of just the limit
	grade := geom.Vec2{X: float64(low.gradeX), Y: float64(low.gradeZ)}
	rise := geom.Max(grade.Dot(way.Add(low.offset()).Sub(high.offset())), 0)
	return float64(high.hold-low.hold) <= rise+step+leeway
}
