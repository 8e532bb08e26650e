package draco

// The ways to predict a value from those before it.
const (
	noPrediction            = -2
	byPrevious              = 0
	byParallelogram         = 1
	bySeveralParallelograms = 4
	asTextureCoordinate     = 5
	asNormal                = 6
)

// The ways to add a correction to a prediction. Each stores two numbers of four bytes.
const (
	wrapping   = 1
	octahedral = 3
)

const maxParallelograms = 4

// readIntegers reads corrections, then what the predictor needs. o is nil in a sequential mesh.
func (d *decoder) readIntegers(a *attribute, count int, o *order) {
	p := predictor{order: o, method: int(int8(d.byte())), width: a.width}
	if a.coding == normalCoding {
		p.width = 2
	}
	transform := wrapping
	if p.method != noPrediction {
		transform = d.byte()
	}
	if transform != wrapping && transform != octahedral {
		d.unknown("prediction transform", transform)
	}
	corrections := d.corrections(count, p.width)
	d.readPredictor(&p)
	if !a.wanted {
		return
	}
	if a.coding == normalCoding || transform == octahedral || p.method >= asTextureCoordinate {
		d.fail(errNotRead)
	}
	if d.afford(count, 4*p.width) {
		a.integers = p.run(corrections)
	}
}

func (d *decoder) corrections(count, width int) []uint32 {
	if compressed := d.byte() != 0; compressed {
		return d.symbols(count, width, width)
	}
	size := d.byte()
	if !d.check(size <= 4, "a number is too long") || !d.afford(count, 4*width) {
		return nil
	}
	values := make([]uint32, count*width)
	for i := range values {
		values[i] = uint32(d.number(size))
	}
	return values
}

type predictor struct {
	*order
	method, width int
	least, most   int32
	creases       [maxParallelograms]*flags // which to leave out, of as many parallelograms as the index plus one
	values        []int32
	guess         []int32
}

func (d *decoder) readPredictor(p *predictor) {
	switch p.method {
	case noPrediction:
		return
	case byPrevious, byParallelogram, asNormal:
	case bySeveralParallelograms:
		for i := range p.creases {
			if p.creases[i] = new(flags); d.count() > 0 {
				p.creases[i] = d.flags()
			}
		}
	case asTextureCoordinate:
		d.take(4)
		d.flags()
	default:
		d.unknown("prediction method", p.method)
	}
	p.least, p.most = int32(d.number(4)), int32(d.number(4))
	if p.method == asNormal {
		d.flags()
	}
	d.check(p.order != nil || p.method == byPrevious, "a predictor needs faces that are joined")
}

// run adds each correction to its prediction, wrapping round within the range of the values.
func (p *predictor) run(corrections []uint32) []int32 {
	p.values, p.guess = make([]int32, len(corrections)), make([]int32, p.width)
	for i, folded := range corrections {
		p.values[i] = int32(folded>>1) ^ -int32(folded&1)
	}
	for entry := 0; entry < len(p.values)/p.width && p.method != noPrediction; entry++ {
		p.predict(entry)
		row := p.row(int32(entry))
		for i, guess := range p.guess {
			if row[i] += min(max(guess, p.least), p.most); row[i] > p.most {
				row[i] -= p.most - p.least + 1
			} else if row[i] < p.least {
				row[i] += p.most - p.least + 1
			}
		}
	}
	return p.values
}

func (p *predictor) row(entry int32) []int32 { return p.values[int(entry)*p.width:][:p.width] }

// predict sets guess to the mean of the parallelograms that apply, or else to the value before.
func (p *predictor) predict(entry int) {
	clear(p.guess)
	if entry == 0 {
		return
	}
	var space [maxParallelograms]corner
	found, used := p.parallelograms(space[:0], int32(entry)), int32(0)
	for _, far := range found {
		if p.method == bySeveralParallelograms && p.creases[len(found)-1].next() {
			continue
		}
		used++
		across, a, b := p.row(p.entryAt(far)), p.row(p.entryAt(far.next())), p.row(p.entryAt(far.previous()))
		for i := range p.guess {
			p.guess[i] += a[i] + b[i] - across[i]
		}
	}
	if used == 0 {
		copy(p.guess, p.row(int32(entry-1)))
	}
	for i := 0; i < len(p.guess) && used > 1; i++ {
		p.guess[i] /= used
	}
}

func (p *predictor) entryAt(c corner) int32 { return p.entry[p.vertex[c]] }

// parallelograms appends the far corners of the known faces that lie across from
// an entry's vertex: to the left of where it was reached, and then to the right.
func (p *predictor) parallelograms(found []corner, entry int32) []corner {
	if p.method == byPrevious {
		return found
	}
	start := p.corners[entry]
	for c, leftward := start, true; c != none && len(found) < maxParallelograms; {
		if far := p.opposite[c]; far != none && max(p.entryAt(far), p.entryAt(far.next()), p.entryAt(far.previous())) < entry {
			found = append(found, far)
		}
		if p.method == byParallelogram {
			break
		}
		if !leftward {
			c = p.swingRight(c)
		} else if c = p.swingLeft(c); c == start {
			break
		} else if c == none {
			c, leftward = p.swingRight(start), false
		}
	}
	return found
}
