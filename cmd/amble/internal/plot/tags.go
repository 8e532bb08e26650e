package plot

import (
	"image/color"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var tagSize = vg.Point{X: 17, Y: 11}

// drawTags writes each path's number near its end, with a line to that, and none over another.
func drawTags(area draw.Canvas, ends []vg.Point) {
	var free, places []vg.Point
	for y := area.Min.Y + tagSize.Y/2; y < area.Max.Y-tagSize.Y/2; y += tagSize.Y {
		for x := area.Min.X + tagSize.X/2; x < area.Max.X-tagSize.X/2; x += tagSize.X {
			free = append(free, vg.Point{X: x, Y: y})
		}
	}
	for i, end := range ends[:min(len(ends), len(free))] {
		cost := func(cell vg.Point) vg.Length { // least beside the end, and not on it
			squared := cell.Sub(end).Dot(cell.Sub(end)) - tagSize.X*tagSize.X
			return max(squared, -squared)
		}
		best := 0
		for j, cell := range free {
			if cost(cell) < cost(free[best]) {
				best = j
			}
		}
		area.StrokeLines(draw.LineStyle{Color: inkOf(i), Width: lineWidth / 3}, []vg.Point{end, free[best]})
		places, free = append(places, free[best]), append(free[:best], free[best+1:]...)
	}
	for i, at := range places {
		area.SetColor(color.White)
		area.Fill(vg.Rectangle{Min: at.Sub(tagSize.Scale(0.45)), Max: at.Add(tagSize.Scale(0.45))}.Path())
		style := textStyle(9, inkOf(i))
		style.XAlign = draw.XCenter
		area.FillText(style, at, strconv.Itoa(i+1))
	}
}
