package draco

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A group is attributes whose values are stored in one order.
type group struct {
	table      *table // nil in a sequential mesh, whose order is that of the points
	method     int
	attributes []attribute
}

type attribute struct {
	id, width int
	kind      numberKind
	coding    int
	wanted    bool
	integers  []int32
	values    []float64
}

// The codings of an attribute.
const (
	plainCoding = iota
	integerCoding
	quantizedCoding
	normalCoding
)

type numberKind struct {
	size          int
	signed, float bool
}

// numberKinds are numbered from 1.
var numberKinds = [...]numberKind{
	{size: 1, signed: true}, {size: 1}, {size: 2, signed: true}, {size: 2}, {size: 4, signed: true}, {size: 4},
	{size: 8, signed: true}, {size: 8}, {size: 4, float: true}, {size: 8, float: true}, {size: 1},
}

func (k numberKind) value(bits uint64) float64 {
	unused := 64 - 8*k.size
	switch {
	case k.float && k.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case k.float:
		return math.Float64frombits(bits)
	case k.signed:
		return float64(int64(bits<<unused) >> unused)
	}
	return float64(bits << unused >> unused)
}

// attributes reads groups until it has all that are wanted.
func (d *decoder) attributes(ids []int) {
	groups := make([]group, d.byte())
	for i := 0; i < len(groups) && d.tables != nil; i++ {
		d.readOrdering(&groups[i])
	}
	for i := range groups {
		groups[i].attributes = d.readDescriptions(ids)
	}
	for _, id := range ids {
		for d.err == nil && d.Attributes[id].Width == 0 {
			if len(groups) == 0 {
				d.fail(fmt.Errorf("the data has no attribute %d", id))
				return
			}
			d.readGroup(groups[0])
			groups = groups[1:]
		}
	}
}

func (d *decoder) readOrdering(g *group) {
	const perVertex = 0
	seams, kind, method := 1+int(int8(d.byte())), d.byte(), d.byte()
	if !d.check(seams >= 0 && seams < len(d.tables), "an attribute has no seams") {
		return
	}
	if g.table, g.method = d.tables[seams], method; kind == perVertex {
		g.table = d.tables[0]
	}
	if method > byPredictionDegree {
		d.unknown("traversal", method)
	}
}

func (d *decoder) readDescriptions(wanted []int) []attribute {
	const attributeBytes = 128
	count := d.count()
	if !d.check(count <= len(d.data), "a count is too large") || !d.afford(count, attributeBytes) {
		return nil
	}
	attributes := make([]attribute, count)
	for i := range attributes {
		_, kind, width, _, id := d.byte(), d.byte(), d.byte(), d.byte(), d.count()
		if !d.check(kind >= 1 && kind <= len(numberKinds) && width > 0, "an attribute has no type") {
			return nil
		}
		attributes[i] = attribute{id: id, width: width, kind: numberKinds[kind-1], wanted: slices.Contains(wanted, id)}
	}
	for i := range attributes {
		if attributes[i].coding = d.byte(); attributes[i].coding > normalCoding {
			d.unknown("attribute coding", attributes[i].coding)
		}
	}
	return attributes
}

func (d *decoder) readGroup(g group) {
	var o *order
	count := d.Points
	if g.table != nil {
		if !d.afford(len(g.table.leftmost), orderBytesPerVertex) || !d.afford(len(g.table.vertex), 1) {
			return
		}
		o = newOrder(g.table, g.method)
		count = len(o.corners)
	}
	for i := range g.attributes {
		if a := &g.attributes[i]; a.coding == plainCoding {
			d.readPlain(a, count)
		} else {
			d.readIntegers(a, count, o)
		}
	}
	for _, a := range g.attributes {
		if d.restore(&a); a.wanted && d.afford(d.Points, 8*a.width) {
			d.Attributes[a.id] = Attribute{a.width, d.atPoints(a, o)}
		}
	}
}

func (d *decoder) readPlain(a *attribute, count int) {
	if !d.afford(count, 8*a.width) {
		return
	}
	stored := reader{data: d.take(count * a.width * a.kind.size)}
	for a.wanted && len(stored.data) > 0 {
		a.values = append(a.values, a.kind.value(stored.number(a.kind.size)))
	}
}

var errNotRead = errors.New("an attribute that is needed is stored as a normal or a texture coordinate")

// restore reads what turns an attribute's integers into its values, and does so.
func (d *decoder) restore(a *attribute) {
	value := func(_ int, integer int32) float64 { return a.kind.value(uint64(integer)) }
	switch a.coding {
	case plainCoding:
		return
	case normalCoding:
		d.byte() // its precision
	case quantizedCoding:
		least := make([]float32, a.width)
		for i := range least {
			least[i] = d.float()
		}
		extent, precision := d.float(), d.byte()
		d.check(precision >= 1 && precision <= 30, "a precision is out of range")
		step := extent / float32(int32(1)<<precision-1)
		value = func(i int, integer int32) float64 { return float64(float32(float32(integer)*step) + least[i%a.width]) }
	}
	if a.wanted && d.afford(len(a.integers), 8) {
		a.values = make([]float64, len(a.integers))
		for i, integer := range a.integers {
			a.values[i] = value(i, integer)
		}
	}
}

// atPoints takes values from the stored order to that of the points.
func (d *decoder) atPoints(a attribute, o *order) []float64 {
	if o == nil {
		return a.values
	}
	values := make([]float64, d.Points*a.width)
	if !d.afford(len(o.vertex), 1) { // for the time
		return nil
	}
	for c, vertex := range o.vertex {
		copy(values[int(d.Triangles[c/3][c%3])*a.width:], a.values[int(o.entry[vertex])*a.width:][:a.width])
	}
	return values
}
