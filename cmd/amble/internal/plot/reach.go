package plot

import (
	"cmp"
	"image/color"
	"io"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav"
)

// The colours of a map of where a character can go.
var (
	lowReach, highReach = geom.Vec3{X: 95, Y: 160, Z: 215}, geom.Vec3{X: 205, Y: 238, Z: 252}
	waterColor          = color.NRGBA{35, 90, 175, 255}
	cutOffColor         = color.NRGBA{240, 150, 70, 255}
	linkColors          = map[nav.Move]color.Color{nav.Drop: color.NRGBA{40, 40, 40, 255}, nav.Jump: color.NRGBA{190, 30, 130, 255}}
	otherLinkColor      = color.NRGBA{0, 190, 80, 255}
)

// DrawReach writes a map of a survey of a world. What is in reach of the spawns hides all else, roofs too.
func DrawReach(out io.Writer, fileName, title string, w *amble.World, survey nav.Survey, spawns []geom.Vec3) error {
	if err := CheckName(fileName); err != nil {
		return err
	}
	const border = 0.02
	paths := NewPaths(w, nil)
	frame := w.Level().Bounds().Placed(geom.Pose{Rotation: paths.view})
	for _, p := range survey.Polygons {
		for _, corner := range p.Corners {
			corner = paths.view.Rotate(corner)
			frame = frame.Union(geom.Box{Min: corner, Max: corner})
		}
	}
	frame = frame.Grow(border * max(width(frame), 1))
	mapHeight := mapHeightFor(frame)
	canvas, page := newPage(fileName, mapHeight+legendRow)
	title = lettering{ownFont: ending(fileName) == ".png"}.fit(title, titleHeight, legendWidth)
	paths.drawMap(draw.Crop(page, 0, 0, legendRow, 0), frame, title, reach{survey, spawns, paths.view})

	at := vg.Point{X: page.Min.X + axisRoom, Y: page.Min.Y + legendRow/3}
	write := func(text string, ink color.Color) {
		page.FillText(textStyle(letterHeight, ink), at, text)
		at.X += textWidth(text, letterHeight) + legendGap
	}
	write("■ in reach, paler with height", shade(0.1))
	write("■ swum", waterColor)
	write("■ cut off", cutOffColor)
	write("— drop", linkColors[nav.Drop])
	write("— jump", linkColors[nav.Jump])
	write("— climb", otherLinkColor)
	write("● where a move ends   ○ spawn", color.Gray{100})
	_, err := canvas.WriteTo(out)
	return err
}

func shade(height float64) color.Color {
	rgb := lowReach.Lerp(highReach, height)
	return color.NRGBA{uint8(rgb.X), uint8(rgb.Y), uint8(rgb.Z), 255}
}

type reach struct {
	nav.Survey
	spawns []geom.Vec3
	view   geom.Quat
}

func (r reach) heightOf(p nav.Polygon) (mean float64) {
	for _, corner := range p.Corners {
		mean += r.view.Rotate(corner).Y / float64(len(p.Corners))
	}
	return mean
}

func (r reach) Plot(area draw.Canvas, chart *plot.Plot) {
	toX, toY := chart.Transforms(&area)
	place := func(points ...geom.Vec3) (placed []vg.Point) {
		for _, p := range points {
			p = r.view.Rotate(p)
			placed = append(placed, vg.Point{X: toX(p.X), Y: toY(p.Z)})
		}
		return placed
	}
	fill := func(p nav.Polygon, ink color.Color) {
		corners := place(p.Corners...)
		area.FillPolygon(ink, corners)
		area.StrokeLines(draw.LineStyle{Color: ink, Width: 0.5}, append(corners, corners[0])) // or seams show
	}
	var reached []nav.Polygon
	for _, p := range r.Polygons {
		if p.Reachable {
			reached = append(reached, p)
		} else {
			fill(p, cutOffColor)
		}
	}
	slices.SortStableFunc(reached, func(a, b nav.Polygon) int { return cmp.Compare(r.heightOf(a), r.heightOf(b)) })
	for _, p := range reached {
		low, high := r.heightOf(reached[0]), r.heightOf(reached[len(reached)-1])
		if p.Water {
			fill(p, waterColor)
		} else {
			fill(p, shade((r.heightOf(p)-low)/max(high-low, 1)))
		}
	}
	for _, l := range r.Links {
		if ends, ink := place(l.From, l.To), cmp.Or[color.Color](linkColors[l.By], otherLinkColor); l.Reachable {
			area.StrokeLines(draw.LineStyle{Color: ink, Width: lineWidth / 2}, ends)
			area.DrawGlyph(draw.GlyphStyle{Color: ink, Radius: dotRadius / 2, Shape: draw.CircleGlyph{}}, ends[1])
		}
	}
	for _, spawn := range place(r.spawns[:min(len(r.spawns), maxPaths)]...) {
		area.DrawGlyph(draw.GlyphStyle{Color: color.White, Radius: 1.5 * dotRadius, Shape: draw.CircleGlyph{}}, spawn)
		area.DrawGlyph(draw.GlyphStyle{Color: color.Black, Radius: 1.5 * dotRadius, Shape: draw.RingGlyph{}}, spawn)
	}
}
