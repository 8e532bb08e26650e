package plot

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	legendWidth            = pageWidth - 2*margin - axisRoom
	legendRow    vg.Length = 15
	legendGap    vg.Length = 14
	swatchWidth  vg.Length = 16
	letterHeight vg.Length = 11
)

func textStyle(size vg.Length, ink color.Color) draw.TextStyle {
	return draw.TextStyle{Font: typeface(size), Handler: plot.DefaultTextHandler, YAlign: draw.YCenter, Color: ink}
}

// lettering says how a format draws users' text.
type lettering struct {
	ownFont bool // and no viewer's, which would have every script
}

// letters splits a text into what is drawn for each letter: its code point, if it would be blank or run backwards.
func (l lettering) letters(text string) (drawn []string) {
	for _, r := range text {
		if l.ownFont && (!inFont(r) || unicode.Is(unicode.Hebrew, r)) {
			drawn = append(drawn, fmt.Sprintf("‹%04X›", r))
		} else {
			drawn = append(drawn, string(r))
		}
	}
	return drawn
}

func inFont(r rune) bool {
	glyph, err := font.DefaultCache.Lookup(typeface(letterHeight), letterHeight).Face.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// textWidth takes a letter that the font lacks as square, like a Chinese one.
func textWidth(text string, size vg.Length) (total vg.Length) {
	known := strings.Map(func(r rune) rune {
		if inFont(r) {
			return r
		}
		total += size
		return -1
	}, text)
	return total + textStyle(size, nil).Width(known)
}

// fit cuts the middle out of a text that is too wide, since names mostly differ at one end.
func (l lettering) fit(text string, size, room vg.Length) string {
	const most = 200 // letters, which is more than any room takes
	letters := l.letters(text)
	text = strings.Join(letters, "")
	for each := min(len(letters), most) / 2; each > 0 && textWidth(text, size) > room; each-- {
		text = strings.Join(slices.Concat(letters[:each], []string{"…"}, letters[len(letters)-each:]), "")
	}
	return text
}

// legend numbers and names every path, in columns, above one row for the key.
type legend struct {
	entries []string
	key     string
	column  vg.Length
}

func (p *Paths) legend(l lettering) legend {
	const trimmings = swatchWidth + legendGap
	result := legend{key: "○ start   ● end", column: trimmings}
	for i, path := range p.paths {
		number := strconv.Itoa(i+1) + "  "
		entry := number + l.fit(path.name, letterHeight, legendWidth/2-trimmings-textWidth(number, letterHeight))
		result.entries, result.column = append(result.entries, entry), max(result.column, textWidth(entry, letterHeight)+trimmings)
	}
	if len(p.platforms) > 0 {
		result.key += "   yellow: platforms as they start"
	}
	if p.incomplete {
		result.key += fmt.Sprintf("   the first %d characters", len(p.paths))
	}
	return result
}

func (l legend) columns() int { return max(int(legendWidth/l.column), 1) }

func (l legend) rows() int { return (len(l.entries)+l.columns()-1)/l.columns() + 1 }

func (l legend) height() vg.Length { return vg.Length(l.rows())*legendRow + margin }

func (l legend) draw(area draw.Canvas) {
	place := func(column, row int) vg.Point {
		return vg.Point{X: area.Min.X + vg.Length(column)*l.column, Y: area.Max.Y - (vg.Length(row)+0.7)*legendRow}
	}
	for i, entry := range l.entries {
		at := place(i%l.columns(), i/l.columns())
		area.StrokeLine2(draw.LineStyle{Color: inkOf(i), Width: lineWidth}, at.X, at.Y, at.X+0.75*swatchWidth, at.Y)
		area.FillText(textStyle(letterHeight, inkOf(i)), at.Add(vg.Point{X: swatchWidth}), entry)
	}
	area.FillText(textStyle(letterHeight, color.Gray{100}), place(0, l.rows()-1), l.key)
}
