package main

import (
	"encoding/binary"
	"slices"

	"github.com/amble/amble/internal/format/wire"
)

// renumber gives each block of a function one value of $pc, after 0 for its entry. Go gives a block several, for the
// lines of a stack trace, and the table that finds the block for each is then unlike any other and does not compress.
//
// The runtime looks up a call just before its return address. So each new value stands for the last old one of its
// block, which renumber returns. It returns nil, and changes nothing, for a function of another shape.
func (f *function) renumber(sigpanic int64) (oldPCs []int) {
	table := dispatchTable(f.code)
	if table < 0 {
		return nil
	}
	var blocks []int64 // by old value
	for r := (wire.Reader{Data: f.code[table].rest}); len(r.Data) > 0; {
		blocks = append(blocks, int64(r.Uvarint()))
	}
	blockOf := func(pc int64) int64 { return blocks[min(pc, int64(len(blocks)-1))] }

	code := slices.Clone(f.code)
	for i := range code {
		in := &code[i]
		switch pc := in.value & (1<<pcBits - 1); {
		case in.op == opI64Const && in.value>>pcBits == f.place && pc > 0:
			if blockOf(pc) == blockOf(pc-1) && !startsNilCheck(code[i:], sigpanic) {
				return nil // a call returns to the middle of a block
			}
			in.value += blockOf(pc) + 1 - pc
		case in.op == opLocalSet && in.value == pcLocal:
			if code[i-1].op != opI32Const {
				return nil
			}
			code[i-1].value = blockOf(code[i-1].value) + 1
		}
	}

	oldPCs, targets := []int{0}, []byte{0}
	for pc, block := range blocks {
		if pc+1 < len(blocks) && blocks[pc+1] == block {
			continue
		}
		if block != int64(len(oldPCs)-1) {
			return nil
		}
		oldPCs, targets = append(oldPCs, pc), binary.AppendUvarint(targets, uint64(block))
	}
	oldPCs[len(oldPCs)-1] = 1 << pcBits // the last block has all that are left
	code[table] = instruction{op: opBrTable, value: int64(len(oldPCs) - 1), rest: targets}
	f.code = code
	return oldPCs
}

// startsNilCheck reports whether code begins by storing a return address and calling sigpanic.
func startsNilCheck(code []instruction, sigpanic int64) bool {
	call := endsWith(code[:min(4, len(code))], opI64Const, opI64Store, opI32Const, opCall)
	return call != nil && call[3].value == sigpanic
}

// dispatchTable returns the index of the table that is the only reader of $pc, or -1.
func dispatchTable(code []instruction) int {
	readsPC := func(in instruction) bool { return in.op == opLocalGet && in.value == pcLocal }
	table := slices.IndexFunc(code, readsPC) + 1
	if table == 0 || table == len(code) || code[table].op != opBrTable || slices.ContainsFunc(code[table:], readsPC) {
		return -1
	}
	return table
}
