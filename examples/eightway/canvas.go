package main

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/amble/amble/geom"
)

// The screen has twice the pixels of the window, which smooths edges.
const (
	screenWidth, screenHeight = 1920, 1200
	pixelsPerMetre            = 88
)

var white = func() *ebiten.Image {
	image := ebiten.NewImage(1, 1)
	image.Fill(color.White)
	return image
}()

// canvas gathers flat shapes, seen isometrically from the south-east, and draws them in one call.
type canvas struct {
	focus    geom.Vec3 // the point of the world in the middle of the screen
	vertices []ebiten.Vertex
	indices  []uint32
}

func (c *canvas) project(point geom.Vec3) geom.Vec2 {
	p := point.Sub(c.focus).Scale(pixelsPerMetre * math.Sqrt(2.0/3))
	return geom.Vec2{X: screenWidth/2 + (p.X-p.Z)*math.Sqrt(3)/2, Y: screenHeight/2 + (p.X+p.Z)/2 - p.Y}
}

// nearness grows toward the camera.
func nearness(p geom.Vec3) float64 { return p.X + p.Y + p.Z }

// corner adds a vertex to the convex shape that began with vertex number first.
func (c *canvas) corner(first int, at geom.Vec2, ink color.NRGBA) {
	c.vertices = append(c.vertices, ebiten.Vertex{
		DstX: float32(at.X), DstY: float32(at.Y), SrcX: 0.5, SrcY: 0.5,
		ColorR: float32(ink.R) / 255, ColorG: float32(ink.G) / 255, ColorB: float32(ink.B) / 255, ColorA: float32(ink.A) / 255,
	})
	if last := len(c.vertices) - 1; last-first >= 2 {
		c.indices = append(c.indices, uint32(first), uint32(last-1), uint32(last))
	}
}

// shape fills a convex outline on the screen.
func (c *canvas) shape(ink color.NRGBA, outline ...geom.Vec2) {
	first := len(c.vertices)
	for _, at := range outline {
		c.corner(first, at, ink)
	}
}

// gradient fills a quadrilateral whose first two corners have one ink, and the others another.
func (c *canvas) gradient(from, to color.NRGBA, outline [4]geom.Vec2) {
	first := len(c.vertices)
	for i, ink := range [...]color.NRGBA{from, from, to, to} {
		c.corner(first, outline[i], ink)
	}
}

func (c *canvas) ellipse(ink color.NRGBA, center geom.Vec2, width, height float64) {
	first := len(c.vertices)
	for angle := 0.0; angle < 360; angle += 12 {
		sin, cos := geom.SinCosDegrees(angle)
		c.corner(first, center.Add(geom.Vec2{X: cos * width / 2, Y: sin * height / 2}), ink)
	}
}

// face fills a convex outline in the world.
func (c *canvas) face(ink color.NRGBA, outline ...geom.Vec3) {
	first := len(c.vertices)
	for _, point := range outline {
		c.corner(first, c.project(point), ink)
	}
}

// disc lies flat.
func (c *canvas) disc(ink color.NRGBA, center geom.Vec3, radius float64) {
	width := 2 * radius * pixelsPerMetre
	c.ellipse(ink, c.project(center), width, width/math.Sqrt(3))
}

// ball is lit from above.
func (c *canvas) ball(ink color.NRGBA, center geom.Vec3, radius float64) {
	at, size := c.project(center), 2*radius*pixelsPerMetre
	c.ellipse(shade(ink, 0.82), at, size, size)
	c.ellipse(ink, at.Add(geom.Vec2{X: -0.03 * size, Y: -0.06 * size}), 0.86*size, 0.86*size)
}

// block is a box with a lid of another ink.
func (c *canvas) block(lid, side color.NRGBA, box geom.Box) {
	const lidDepth = 0.12 // metres
	back, front := geom.Vec3{X: box.Min.X, Y: box.Max.Y, Z: box.Min.Z}, box.Max
	left, right := geom.Vec3{X: back.X, Y: front.Y, Z: front.Z}, geom.Vec3{X: front.X, Y: front.Y, Z: back.Z}
	wall := func(corner geom.Vec3, light, depth float64, top, bottom color.NRGBA) {
		down := geom.Vec3{Y: -depth}
		c.gradient(shade(top, light), shade(bottom, light),
			[4]geom.Vec2{c.project(corner), c.project(front), c.project(front.Add(down)), c.project(corner.Add(down))})
	}
	for i, corner := range [...]geom.Vec3{left, right} {
		light := 0.88 - 0.2*float64(i)
		wall(corner, light, box.Size().Y, side, shade(side, 0.6))
		wall(corner, light, lidDepth, lid, lid)
	}
	c.face(lid, back, right, front, left)
}

func (c *canvas) flush(screen *ebiten.Image) {
	screen.DrawTriangles32(c.vertices, c.indices, white, nil)
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// shade darkens an ink to a share of its light.
func shade(ink color.NRGBA, light float64) color.NRGBA {
	scale := func(v uint8) uint8 { return uint8(float64(v) * light) }
	return color.NRGBA{R: scale(ink.R), G: scale(ink.G), B: scale(ink.B), A: ink.A}
}

func fade(ink color.NRGBA, opacity float64) color.NRGBA {
	ink.A = uint8(255 * opacity)
	return ink
}
