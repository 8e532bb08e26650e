package plot

import (
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/amble/amble/geom"
)

// Sizes on the page.
const (
	pageWidth   vg.Length = 760
	chartHeight vg.Length = 190
	margin      vg.Length = 10
	axisRoom    vg.Length = 50 // that the map's title, labels and ticks take each way
	titleHeight vg.Length = 13
	lineWidth   vg.Length = 1.4
	dotRadius   vg.Length = 3.2

	// Of the map's depth to its width.
	leastAspect, greatestAspect = 0.2, 0.9
)

// palette can be told apart with any kind of colour vision.
var palette = []color.Color{
	color.NRGBA{213, 94, 0, 255}, color.NRGBA{0, 114, 178, 255}, color.NRGBA{0, 158, 115, 255},
	color.NRGBA{204, 101, 167, 255}, color.NRGBA{40, 40, 40, 255}, color.NRGBA{230, 159, 0, 255},
}

func inkOf(path int) color.Color { return palette[path%len(palette)] }

// formats makes a canvas for each ending of a file's name.
var formats = map[string]func(width, height vg.Length) vg.CanvasWriterTo{
	".png": func(w, h vg.Length) vg.CanvasWriterTo { return vgimg.PngCanvas{Canvas: vgimg.New(w, h)} },
	".svg": func(w, h vg.Length) vg.CanvasWriterTo { return vgsvg.New(w, h) },
}

func ending(fileName string) string { return strings.ToLower(filepath.Ext(fileName)) }

// CheckName refuses the name of a file that [Paths.Draw] has no format for.
func CheckName(fileName string) error {
	if formats[ending(fileName)] == nil {
		return fmt.Errorf("%s: a plot's name must end in .png or .svg", fileName)
	}
	return nil
}

// Draw writes the plot in the format that a file's name asks for.
func (p *Paths) Draw(out io.Writer, fileName, title string) error {
	if err := CheckName(fileName); err != nil {
		return err
	}
	frame := p.frame()
	mapHeight := mapHeightFor(frame)
	letters := lettering{ownFont: ending(fileName) == ".png"}
	legend := p.legend(letters)
	legendHeight := legend.height()
	canvas, page := newPage(fileName, mapHeight+legendHeight+chartHeight)
	paths := lines{p.paths, func(s sample) (x, y float64) { return s.at.X, s.at.Z }, true}

	p.drawMap(draw.Crop(page, 0, 0, chartHeight+legendHeight, 0), frame, letters.fit(title, titleHeight, legendWidth), paths)
	legend.draw(draw.Crop(page, axisRoom, 0, chartHeight, -mapHeight))
	p.drawHeights(draw.Crop(page, 0, 0, 0, -mapHeight-legendHeight))
	_, err := canvas.WriteTo(out)
	return err
}

func mapHeightFor(frame geom.Box) vg.Length {
	aspect := geom.Clamp(frame.Size().Z/frame.Size().X, leastAspect, greatestAspect)
	return vg.Length(aspect)*(pageWidth-2*margin-axisRoom) + axisRoom
}

// newPage returns a white canvas, and the part of it that is within the margins.
func newPage(fileName string, height vg.Length) (vg.CanvasWriterTo, draw.Canvas) {
	canvas := formats[ending(fileName)](pageWidth, height+2*margin)
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	return canvas, draw.Crop(page, margin, -margin, margin, -margin)
}

func typeface(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func newChart(x, y string) *plot.Plot {
	chart := plot.New()
	chart.X.Label.Text, chart.Y.Label.Text = x, y
	chart.Title.TextStyle.Font = typeface(titleHeight)
	for _, axis := range []*plot.Axis{&chart.X, &chart.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = typeface(11), typeface(10)
	}
	return chart
}

func (p *Paths) drawMap(area draw.Canvas, frame geom.Box, title string, overlay plot.Plotter) {
	chart := newChart("x (m)", "z (m)")
	if p.view != geom.Identity() {
		chart = newChart("toward heading 90 (m)", "toward heading 180 (m)")
	}
	chart.Title.Text = title
	chart.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	show := func(b geom.Box) {
		chart.X.Min, chart.X.Max, chart.Y.Min, chart.Y.Max = b.Min.X, b.Max.X, b.Min.Z, b.Max.Z
	}
	show(frame)
	frame = widened(frame, chart.DataCanvas(area).Size())
	chart.Add(backdrop{p, frame}, overlay)
	show(frame)
	chart.Draw(area)
}

// widened gives a frame the shape of the room for it, so that a metre is as long both ways.
func widened(frame geom.Box, room vg.Point) geom.Box {
	size, aspect := frame.Size(), float64(room.Y/room.X)
	extra := geom.Vec3{X: max(size.Z/aspect-size.X, 0), Z: max(size.X*aspect-size.Z, 0)}.Scale(0.5)
	return geom.Box{Min: frame.Min.Sub(extra), Max: frame.Max.Add(extra)}
}

// backdrop draws the level and the platforms over the whole of a chart.
type backdrop struct {
	paths *Paths
	frame geom.Box
}

func (b backdrop) Plot(area draw.Canvas, _ *plot.Plot) {
	r := newRelief(b.frame, int(area.Size().X.Dots(vgimg.DefaultDPI)))
	r.add(placed{b.paths.level, geom.Pose{Rotation: b.paths.view}}, false)
	for _, platform := range b.paths.platforms {
		r.add(platform, true)
	}
	area.DrawImage(area.Rectangle, r.image())
}

// lines draws every path in its colour.
type lines struct {
	paths    []*path
	project  func(sample) (x, y float64)
	markEnds bool
}

func (l lines) Plot(area draw.Canvas, chart *plot.Plot) {
	toX, toY := chart.Transforms(&area)
	place := func(s sample) vg.Point {
		x, y := l.project(s)
		return vg.Point{X: toX(x), Y: toY(y)}
	}
	var ends []vg.Point
	for i, path := range l.paths {
		ends = append(ends, place(path.samples[len(path.samples)-1]))
		ink := inkOf(i)
		for _, leg := range path.legs() {
			var points []vg.Point
			for _, s := range leg {
				points = append(points, place(s))
			}
			area.StrokeLines(draw.LineStyle{Color: ink, Width: lineWidth}, points)
		}
		if l.markEnds {
			area.DrawGlyph(draw.GlyphStyle{Color: ink, Radius: dotRadius, Shape: draw.RingGlyph{}}, place(path.samples[0]))
			area.DrawGlyph(draw.GlyphStyle{Color: ink, Radius: dotRadius, Shape: draw.CircleGlyph{}}, ends[i])
		}
	}
	if len(l.paths) > len(palette) {
		drawTags(area, ends)
	}
}

func (p *Paths) drawHeights(area draw.Canvas) {
	const leeway = 0.25 // metres above and below
	chart, grid := newChart("time (s)", "height of the feet (m)"), plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{225}, color.Gray{225}
	project := func(s sample) (x, y float64) { return float64(s.tick) / p.rate, s.at.Y }
	chart.Add(grid, lines{paths: p.paths, project: project})
	for _, path := range p.paths {
		for _, s := range path.samples {
			x, y := project(s)
			chart.X.Min, chart.X.Max = min(chart.X.Min, x), max(chart.X.Max, x)
			chart.Y.Min, chart.Y.Max = min(chart.Y.Min, y-leeway), max(chart.Y.Max, y+leeway)
		}
	}
	chart.Draw(area)
}
