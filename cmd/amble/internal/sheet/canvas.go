package sheet

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/amble/amble/geom"
)

// A canvas fills lit triangles. X runs right, Y down and Z away, in pixels.
type canvas struct {
	size   int
	image  *image.RGBA
	depths []float64
}

func newCanvas(size int) *canvas {
	return &canvas{size, image.NewRGBA(image.Rect(0, 0, size, size)), make([]float64, size*size)}
}

func (c *canvas) clear() {
	draw.Draw(c.image, c.image.Bounds(), image.NewUniform(paper), image.Point{}, draw.Src)
	for i := range c.depths {
		c.depths[i] = math.Inf(1)
	}
}

func (c *canvas) draw(s shape) {
	// Triangles that share a vertex share its normal, as in the artist's own tool.
	normals := make([]geom.Vec3, len(s.vertices))
	for _, t := range s.triangles {
		area := s.vertices[t[1]].Sub(s.vertices[t[0]]).Cross(s.vertices[t[2]].Sub(s.vertices[t[0]]))
		for _, vertex := range t {
			normals[vertex] = normals[vertex].Add(area)
		}
	}
	for _, t := range s.triangles {
		c.fill(
			[3]geom.Vec3{s.vertices[t[0]], s.vertices[t[1]], s.vertices[t[2]]},
			[3]geom.Vec3{normals[t[0]].Unit(), normals[t[1]].Unit(), normals[t[2]].Unit()},
			s.color)
	}
}

func (c *canvas) fill(corners, normals [3]geom.Vec3, base geom.Vec3) {
	origin, u, v := corners[0], corners[1].Sub(corners[0]), corners[2].Sub(corners[0])
	area := u.Cross(v).Z
	if area == 0 || !geom.IsFinite(area) {
		return
	}
	low, high := origin.Min(corners[1]).Min(corners[2]), origin.Max(corners[1]).Max(corners[2])
	pixel := func(x float64) int { return int(geom.Clamp(x, 0, float64(c.size-1))) }
	for y := pixel(low.Y); y <= pixel(high.Y); y++ {
		for x := pixel(low.X); x <= pixel(high.X); x++ {
			p := geom.Vec3{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(origin)
			s, t := p.Cross(v).Z/area, u.Cross(p).Z/area
			depth := origin.Z + s*u.Z + t*v.Z
			if s < 0 || t < 0 || s+t > 1 || depth >= c.depths[y*c.size+x] {
				continue
			}
			normal := normals[0].Scale(1-s-t).AddScaled(normals[1], s).AddScaled(normals[2], t).Unit()
			if area > 0 { // The back is lit as if it were the front.
				normal = normal.Neg()
			}
			c.depths[y*c.size+x] = depth
			c.image.SetRGBA(x, y, shade(base, normal))
		}
	}
}

var towardLight = geom.Vec3{X: -0.4, Y: -0.7, Z: -0.6}.Unit()

func shade(base, normal geom.Vec3) color.RGBA {
	const ambient = 0.12
	// Light that wraps around the form shows it on the dark side too.
	wrapped := (1 + normal.Dot(towardLight)) / 2
	lit := base.Scale(ambient + (1-ambient)*wrapped*math.Sqrt(max(wrapped, 0)))
	encode := func(linear float64) uint8 { return uint8(255 * math.Sqrt(geom.Clamp(linear, 0, 1))) } // near enough to sRGB
	return color.RGBA{encode(lit.X), encode(lit.Y), encode(lit.Z), 0xff}
}
