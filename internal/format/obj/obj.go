// Package obj reads the polygons of a Wavefront OBJ file as triangles.
//
//amble:simulation
package obj

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/amble/amble/geom"
)

// File is the geometry of an OBJ file.
type File struct {
	Vertices  []geom.Vec3
	Triangles [][3]uint32
	Runs      []Run // together they cover Triangles, in order
}

// Run is a stretch of triangles under the same object, group and material.
type Run struct {
	Object, Group, Material string
	Start, End              int
}

// Parse reads UTF-8 text without a byte order mark. It refuses a file of more
// than maxTriangles triangles, or of more vertices than they could use.
func Parse(text []byte, maxTriangles int) (File, error) {
	p := parser{scanner: scanner{text: text, line: 1}, maxTriangles: maxTriangles}
	p.reserve()
	for p.at < len(text) {
		if err := p.statement(); err != nil {
			return File{}, fmt.Errorf("line %d: %w", p.line, err)
		}
		p.nextLine()
	}
	p.endRun()
	if p.highest > len(p.Vertices) {
		return File{}, fmt.Errorf("line %d: a face uses vertex %d, but the file has only %d", p.highestLine, p.highest, len(p.Vertices))
	}
	// Polygons are cut last, since a face may come before its vertices.
	cutter := newCutter(p.Vertices)
	for _, face := range p.polygons {
		if err := cutter.recut(p.Triangles[face.start:face.end]); err != nil {
			return File{}, fmt.Errorf("line %d: %w", face.line, err)
		}
	}
	return p.File, nil
}

type parser struct {
	scanner
	File
	maxTriangles         int
	run                  Run
	polygons             []polygon
	highest, highestLine int // the greatest vertex number used, and where
}

// A polygon is a face of more than three corners, stored for now as a fan.
type polygon struct{ start, end, line int }

// reserve sizes the slices by a quick count, which costs far less than growing them.
func (p *parser) reserve() {
	p.Vertices = make([]geom.Vec3, 0, min(bytes.Count(p.text, []byte("\nv "))+1, p.maxTriangles))
	p.Triangles = make([][3]uint32, 0, min(bytes.Count(p.text, []byte("f")), len(p.text)/len("f 1 2 3"), p.maxTriangles))
}

func (p *parser) statement() error {
	switch keyword := p.word(); string(keyword) {
	case "v":
		return p.vertex()
	case "f", "fo":
		return p.face()
	case "", "vt", "vn", "l", "p", "s":
	case "o":
		p.endRun()
		p.run.Object = p.name()
	case "g":
		p.endRun()
		p.run.Group = p.name()
	case "usemtl":
		p.endRun()
		p.run.Material = p.name()
	case "surf":
		return errors.New("free-form surfaces are not supported; export them as polygons")
	case "call":
		return errors.New("including another file is not supported; export the level as one file")
	default:
		// Tools add statements of their own. Anything else may be a damaged
		// vertex, and passing over it would shift every later index.
		if !isKeyword(keyword) {
			return fmt.Errorf("%.40q is not an OBJ statement", keyword)
		}
	}
	return nil
}

func isKeyword(word []byte) bool {
	isLetter := func(c byte) bool { return 'a' <= c && c <= 'z' }
	return len(word) >= 2 && isLetter(word[0]) && (isLetter(word[1]) || word[1] == '_')
}

func (p *parser) endRun() {
	if p.run.End = len(p.Triangles); p.run.End > p.run.Start {
		p.Runs = append(p.Runs, p.run)
	}
	p.run.Start = p.run.End
}

// vertex reads a position. A weight or a colour may follow, and is left unread.
func (p *parser) vertex() error {
	var xyz [3]float64
	for i := range xyz {
		word := p.word()
		if len(word) == 0 {
			return fmt.Errorf("a vertex needs 3 coordinates, but this has %d", i)
		}
		var ok bool
		if xyz[i], ok = parseNumber(word); !ok {
			return fmt.Errorf("the coordinate %.40q is not a finite number such as -1.5", word)
		}
	}
	if len(p.Vertices)/3 >= p.maxTriangles {
		return fmt.Errorf("more vertices than the limit of %d triangles can use", p.maxTriangles)
	}
	p.Vertices = append(p.Vertices, geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]})
	return nil
}

func (p *parser) face() error {
	var first, previous uint32
	start, corners := len(p.Triangles), 0
	for word := p.word(); len(word) > 0; word = p.word() {
		index, err := p.corner(word)
		switch {
		case err != nil:
			return err
		case corners == 0:
			first = index
		case corners == 1:
		case len(p.Triangles) >= p.maxTriangles:
			return fmt.Errorf("more than the limit of %d triangles", p.maxTriangles)
		default:
			p.Triangles = append(p.Triangles, [3]uint32{first, previous, index})
		}
		previous = index
		corners++
	}
	if corners < 3 {
		return fmt.Errorf("a face needs 3 corners, but this has %d", corners)
	}
	if corners > 3 {
		p.polygons = append(p.polygons, polygon{start, len(p.Triangles), p.line})
	}
	return nil
}

// corner returns the vertex index of a word such as 7, 7/2/5 or -1//3.
func (p *parser) corner(word []byte) (uint32, error) {
	number, ok := parseIndex(word)
	switch {
	case !ok:
		return 0, fmt.Errorf("the corner %.40q is not a vertex number", word)
	case number == 0:
		return 0, errors.New("a face uses vertex 0, but vertices count from 1")
	case number < -len(p.Vertices):
		return 0, fmt.Errorf("a face uses vertex %d, but only %d come before it", number, len(p.Vertices))
	case number < 0:
		return uint32(len(p.Vertices) + number), nil
	case number > p.highest:
		p.highest, p.highestLine = number, p.line
	}
	return uint32(number - 1), nil
}
