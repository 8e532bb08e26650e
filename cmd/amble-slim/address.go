package main

import (
	"encoding/binary"
	"math"
	"slices"
)

// narrowAddress adds a constant to an address in 32 bits, which Go does in 64.
func (w *rewriter) narrowAddress() {
	sum := endsWith(w.out, opI64Const, opI64Add, opWrap)
	if sum == nil {
		return
	}
	offset := instruction{op: opI32Const, value: int64(int32(sum[0].value))}
	if endsWith(w.out, opExtend, opI64Const, opI64Add, opWrap) != nil {
		w.replace(len(sum)+1, offset, instruction{op: opI32Add})
	} else {
		w.replace(len(sum), instruction{op: opWrap}, offset, instruction{op: opI32Add})
	}
}

// maxFolded is the largest constant that is taken for a field's offset. A larger one
// may be a table's address, and what is added to that may be negative.
const maxFolded = math.MaxInt16

// foldOffset moves a constant that is added to an address into the load or store that uses it.
func (w *rewriter) foldOffset() {
	access := &w.out[len(w.out)-1]
	end := len(w.out) - 1 // of the address
	if access.op > opLastLoad {
		end = startOfValue(w.out[:end])
	}
	sum := endsWith(w.out[:end], opI32Const, opI32Add)
	if sum == nil || sum[0].value < 0 || sum[0].value > maxFolded {
		return
	}
	offset, _ := binary.Uvarint(access.rest)
	access.rest = binary.AppendUvarint(nil, offset+uint64(sum[0].value))
	w.out = slices.Delete(w.out, end-len(sum), end)
}

// startOfValue returns where the expression that code ends with begins, or 0 if it is not a simple one.
func startOfValue(code []instruction) int {
	wanted := 1
	for i, in := range slices.Backward(code) {
		switch op := in.op; {
		case op == opLocalGet, op >= opI32Const && op <= opF64Const:
			wanted--
		case op >= opFirstLoad && op <= opLastLoad, op == opWrap, op == opExtend:
		case op == opI32Add, op >= opI64Add && op <= opLastI64Binary, op >= opF64Add && op <= opLastF64Binary:
			wanted++
		default:
			return 0
		}
		if wanted == 0 {
			return i
		}
	}
	return 0
}
