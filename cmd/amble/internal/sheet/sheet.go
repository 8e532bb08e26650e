package sheet

import (
	"errors"
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
)

// Pixels.
const (
	pictureSize = 168
	lineHeight  = 15
	cellHeight  = pictureSize + 2*lineHeight + 4
	titleHeight = 28
	fontSize    = 12
	oversample  = 3
)

var (
	paper = color.RGBA{0xf7, 0xf6, 0xf2, 0xff}
	ink   = color.RGBA{0x22, 0x26, 0x2e, 0xff}
	faint = color.RGBA{0x66, 0x6c, 0x78, 0xff}
)

// Draw returns a contact sheet. All its cells are seen from one place, at one scale.
func Draw(model *asset.Model, options Options) (image.Image, error) {
	g, err := newGrid(model, options)
	if err != nil {
		return nil, err
	}
	face, err := labelFace()
	if err != nil {
		return nil, err
	}
	stage := newStage(model, options.View)
	if !stage.frame(g.cells) {
		return nil, errors.New("there is nothing to draw: the model has no size, or no finite one")
	}
	page := image.NewRGBA(image.Rect(0, 0, g.columns*pictureSize, titleHeight+len(g.cells)/g.columns*cellHeight))
	draw.Draw(page, page.Bounds(), image.NewUniform(paper), image.Point{}, draw.Src)
	write(page, face, image.Rect(0, 6, page.Rect.Dx(), titleHeight), ink, g.title)
	for i := range g.cells {
		corner := image.Pt(i%g.columns*pictureSize, titleHeight+i/g.columns*cellHeight)
		picture := stage.shoot(&g.cells[i])
		draw.BiLinear.Scale(page, image.Rect(0, 0, pictureSize, pictureSize).Add(corner), picture, picture.Bounds(), draw.Src, nil)
		line := image.Rect(0, pictureSize, pictureSize, pictureSize+lineHeight).Add(corner)
		write(page, face, line, ink, g.cells[i].label)
		write(page, face, line.Add(image.Pt(0, lineHeight)), faint, g.cells[i].detail)
	}
	return page, nil
}

func labelFace() (font.Face, error) {
	regular, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(regular, &opentype.FaceOptions{Size: fontSize, DPI: 72})
}

// write centres a line in a box, and cuts off what does not fit.
func write(page *image.RGBA, face font.Face, box image.Rectangle, c color.Color, text string) {
	pen := font.Drawer{Dst: page.SubImage(box).(*image.RGBA), Src: image.NewUniform(c), Face: face}
	pen.Dot = fixed.P(box.Min.X+max(0, box.Dx()-pen.MeasureString(text).Round())/2, box.Min.Y+fontSize)
	pen.DrawString(text)
}

// A stage photographs a model on a disc, with a parallel projection.
type stage struct {
	model  *asset.Model
	canvas *canvas
	toView geom.Quat

	discRadius float64   // in the model's units
	center     geom.Vec3 // in view axes
	zoom       float64   // pixels to a unit
}

func newStage(model *asset.Model, view float64) *stage {
	const lookDown = 20 // degrees
	camera := geom.Euler(-lookDown, 180+view, 0)
	return &stage{model: model, canvas: newCanvas(pictureSize * oversample), toView: camera.Inverse()}
}

// frame chooses a view that holds every cell, and reports whether there is one.
func (s *stage) frame(cells []cell) bool {
	const discShare, margin = 0.36, 1.04
	inf := geom.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}
	box := geom.Box{Min: inf, Max: inf.Neg()}
	include := func(shapes []shape) float64 {
		for _, shape := range shapes {
			for _, v := range shape.vertices {
				v = s.toView.Rotate(v)
				box = box.Union(geom.Box{Min: v, Max: v})
			}
		}
		return max(box.Size().X, box.Size().Y)
	}
	for i := range cells {
		s.discRadius = discShare * include(figure(s.model, &cells[i].pose))
	}
	for i := range cells {
		s.zoom = pictureSize * oversample / (margin * include(ground(s.discRadius, cells[i].arrow)))
	}
	s.center = box.Center()
	return s.zoom > 0 && geom.IsFinite(s.zoom)
}

func (s *stage) shoot(c *cell) image.Image {
	const middle = pictureSize * oversample / 2
	s.canvas.clear()
	for _, shape := range append(ground(s.discRadius, c.arrow), figure(s.model, &c.pose)...) {
		for i, v := range shape.vertices {
			v = s.toView.Rotate(v).Sub(s.center).Scale(s.zoom)
			shape.vertices[i] = geom.Vec3{X: middle + v.X, Y: middle - v.Y, Z: -v.Z}
		}
		s.canvas.draw(shape)
	}
	return s.canvas.image
}
