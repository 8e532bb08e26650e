package plot

import (
	"image"
	"image/color"
	"math"

	"github.com/amble/amble/geom"
)

// relief is a picture of geometry from above. As pixels it costs the same in a
// file, whether the level has ten triangles or ten million.
type relief struct {
	frame         geom.Box
	columns, rows int
	perMetre      float64
	cells         []cell
}

// cell is the surface that a pixel shows.
type cell struct {
	height   float32
	light    float32 // from 0 to 1; 0 for no surface
	wall     bool
	platform bool
}

const wallSteepness = 0.05 // a normal with less than this along up is a wall's

var sun = geom.Vec3{X: -1, Y: 2, Z: -1}.Unit()

func newRelief(frame geom.Box, columns int) *relief {
	r := &relief{frame: frame, columns: columns, perMetre: float64(columns) / frame.Size().X}
	r.rows = max(int(math.Round(frame.Size().Z*r.perMetre)), 1)
	r.cells = make([]cell, r.columns*r.rows)
	return r
}

func (r *relief) add(thing placed, platform bool) {
	for t := range thing.shape.Triangles() {
		a, b, c := thing.pose.ToWorld(t[0]), thing.pose.ToWorld(t[1]), thing.pose.ToWorld(t[2])
		normal := b.Sub(a).Cross(c.Sub(a)).Unit()
		if normal.Y < 0 {
			normal = normal.Neg()
		}
		surface := cell{light: float32(0.75 + 0.25*normal.Dot(sun)), wall: normal.Y < wallSteepness, platform: platform}
		switch a, b, c := r.toPixels(a), r.toPixels(b), r.toPixels(c); {
		case normal == (geom.Vec3{}) || surface.wall && min(a.Y, b.Y, c.Y) > r.frame.Max.Y:
		case surface.wall:
			r.line(a, b, surface)
			r.line(b, c, surface)
			r.line(c, a, surface)
		default:
			r.fill(a, b, c, surface)
		}
	}
}

// toPixels leaves Y in metres.
func (r *relief) toPixels(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: (v.X - r.frame.Min.X) * r.perMetre, Y: v.Y, Z: (v.Z - r.frame.Min.Z) * r.perMetre}
}

// span returns the pixels, of n, that the numbers from low to high touch.
func span(low, high float64, n int) (first, end int) {
	return int(geom.Clamp(math.Floor(low), 0, float64(n))), int(geom.Clamp(math.Floor(high)+1, 0, float64(n)))
}

func (r *relief) fill(a, b, c geom.Vec3, surface cell) {
	const seam = -1e-9
	flat := func(v geom.Vec3) geom.Vec2 { return geom.Vec2{X: v.X - a.X, Y: v.Z - a.Z} }
	u, v := flat(b), flat(c)
	area := u.Cross(v)
	left, right := span(min(a.X, b.X, c.X), max(a.X, b.X, c.X), r.columns)
	top, bottom := span(min(a.Z, b.Z, c.Z), max(a.Z, b.Z, c.Z), r.rows)
	for row := top; row < bottom; row++ {
		for column := left; column < right; column++ {
			p := flat(geom.Vec3{X: float64(column) + 0.5, Z: float64(row) + 0.5})
			s, t := p.Cross(v)/area, u.Cross(p)/area
			if s >= seam && t >= seam && 1-s-t >= seam {
				r.offer(column, row, a.Y+s*(b.Y-a.Y)+t*(c.Y-a.Y), surface)
			}
		}
	}
}

// line draws an edge of a wall, a pixel at a time along its longer side.
func (r *relief) line(a, b geom.Vec3, surface cell) {
	const aboveItsRim = 1e-3 // metres, so that it outlines the floor that it borders
	from, to, n := a.X, b.X, r.columns
	if math.Abs(b.Z-a.Z) > math.Abs(b.X-a.X) {
		from, to, n = a.Z, b.Z, r.rows
	}
	first, end := span(min(from, to), max(from, to), n)
	for i := first; i < end && from != to; i++ {
		p := a.Lerp(b, geom.Clamp((float64(i)+0.5-from)/(to-from), 0, 1))
		if p.X >= 0 && p.Z >= 0 && p.X < float64(r.columns) && p.Z < float64(r.rows) {
			r.offer(int(p.X), int(p.Z), min(p.Y+aboveItsRim, r.frame.Max.Y), surface)
		}
	}
}

// offer keeps the highest surface under the top of the frame, which cuts roofs
// away, or where there is none, as on a hill, the lowest above it.
func (r *relief) offer(column, row int, height float64, surface cell) {
	surface.height = float32(height)
	old, top := &r.cells[row*r.columns+column], float32(r.frame.Max.Y)
	switch {
	case old.light == 0,
		old.height > top && surface.height < old.height,
		surface.height <= top && surface.height > old.height:
		*old = surface
	}
}

// The colours of the map, as red, green and blue.
var (
	lowGround     = geom.Vec3{X: 214, Y: 224, Z: 232}
	highGround    = geom.Vec3{X: 255, Y: 248, Z: 230}
	platformColor = geom.Vec3{X: 255, Y: 222, Z: 140}
	wallColor     = geom.Vec3{X: 96, Y: 104, Z: 114}
)

func (r *relief) image() image.Image {
	low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, c := range r.cells {
		if c.light > 0 && !c.wall {
			low, high = min(low, c.height), max(high, c.height)
		}
	}
	picture := image.NewNRGBA(image.Rect(0, 0, r.columns, r.rows))
	for i, c := range r.cells {
		if c.light > 0 {
			rgb := c.color(float64((c.height - low) / max(high-low, 1)))
			picture.SetNRGBA(i%r.columns, i/r.columns, color.NRGBA{R: uint8(rgb.X), G: uint8(rgb.Y), B: uint8(rgb.Z), A: math.MaxUint8})
		}
	}
	return picture
}

func (c cell) color(elevation float64) geom.Vec3 {
	switch {
	case c.wall:
		return wallColor
	case c.platform:
		return platformColor.Scale(float64(c.light))
	}
	return lowGround.Lerp(highGround, elevation).Scale(float64(c.light))
}
