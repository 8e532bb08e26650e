package draco

import "slices"

// ans is the state of a coder with asymmetric numeral systems, which reads its bytes last to first.
type ans struct {
	data         []byte
	state, floor uint32
}

// ans reads a block, whose last two bits tell how many of its bytes hold the first state.
func (r *reader) ans(floor uint32) ans {
	data := r.take(r.count())
	if !r.check(len(data) > 0 && int(data[len(data)-1]>>6) < len(data), "a coded block has no state") {
		return ans{}
	}
	size := 1 + int(data[len(data)-1]>>6)
	tail := reader{data: data[len(data)-size:]}
	return ans{data[:len(data)-size], floor + uint32(tail.number(size))&(1<<(8*size-2)-1), floor}
}

func (a *ans) refill() {
	for a.state < a.floor && len(a.data) > 0 {
		last := len(a.data) - 1
		a.state, a.data = a.state<<8|uint32(a.data[last]), a.data[:last]
	}
}

// flags is a stream of bits that share one probability.
type flags struct {
	ans
	ones uint32 // in 256
}

func (r *reader) flags() *flags {
	zeros := uint32(r.byte())
	return &flags{r.ans(4096), 256 - zeros}
}

func (f *flags) next() bool {
	f.refill()
	turns, slot := f.state>>8, f.state&255
	if slot < f.ones {
		f.state = turns*f.ones + slot
		return true
	}
	f.state -= (turns + 1) * f.ones
	return false
}

// alphabet is a stream of symbols, each of which owns a share of 1<<precision slots.
type alphabet struct {
	ans
	precision int
	symbols   []uint32
	starts    []uint32 // each symbol's first slot, and then the end
}

func (r *reader) alphabet(symbolBits int) *alphabet {
	const unusedRun = 3
	a := &alphabet{precision: min(max(3*symbolBits/2, 12), 20), starts: []uint32{0}}
	total := uint32(0)
	for symbol, count := 0, r.count(); symbol < count && r.err == nil && total <= 1<<a.precision; symbol++ {
		first := r.byte()
		if first&3 == unusedRun {
			symbol += min(first>>2, count-1-symbol)
		} else if share := uint32(first>>2) | uint32(r.number(first&3))<<6; share > 0 && r.afford(1, 8) {
			total += share
			a.symbols, a.starts = append(a.symbols, uint32(symbol)), append(a.starts, total)
		}
	}
	r.check(total == 1<<a.precision, "probabilities do not add up")
	a.ans = r.ans(4 << a.precision)
	return a
}

// next searches for a slot's owner. A table of them would let ten bytes of a file cost megabytes.
func (a *alphabet) next() uint32 {
	a.refill()
	turns, slot := a.state>>a.precision, a.state&(1<<a.precision-1)
	i, _ := slices.BinarySearch(a.starts, slot+1)
	a.state = turns*(a.starts[i]-a.starts[i-1]) + slot - a.starts[i-1]
	return a.symbols[i-1]
}

// symbols reads count rows of width numbers. In the tagged scheme, each group of them shares a length in bits.
func (r *reader) symbols(count, width, group int) []uint32 {
	const tagged, raw, tagBits = 0, 1, 5
	if count == 0 || !r.afford(count, 4*width) {
		return nil
	}
	values := make([]uint32, count*width)
	switch scheme := r.byte(); scheme {
	case raw:
		coded := r.alphabet(r.byte())
		for i := 0; i < len(values) && r.err == nil; i++ {
			values[i] = coded.next()
		}
	case tagged:
		lengths := r.alphabet(tagBits)
		plain := bits{data: r.data}
		for i := 0; i < len(values) && r.err == nil; i += group {
			length := lengths.next()
			r.check(length <= 32, "a number is too long")
			for j := range group {
				values[i+j] = plain.read(int(length & 63))
			}
		}
		r.take(plain.bytesUsed())
	default:
		r.unknown("symbol coding", scheme)
	}
	return values
}
