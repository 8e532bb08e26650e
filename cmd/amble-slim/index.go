package main

import (
	"encoding/binary"
	"slices"
)

const indexEntrySize = 8 // a function's address, and the offset of its record

// packIndex stores the runtime's index of functions as differences, and takes each address out of its record, where
// it stands again. Numbers that rise do not compress, and their steps do. The module restores both as it starts.
func (t *tables) packIndex(functions []function) {
	start := slices.IndexFunc(functions, func(f function) bool { return f.name == "_rt0_wasm_wasip1_lib" })
	if start < 0 || functions[start].locals[0] != 0 {
		return
	}
	first := t.part(headerFuncTable)
	last := first + indexEntrySize*(len(t.records)-1)
	for at := last; at > first; at -= indexEntrySize {
		t.set(first+int(t.get(at+4))+funcEntry, 0)
		binary.LittleEndian.PutUint64(t.image[at:], uint64(t.word(at, 0)-t.word(at, -1)))
	}

	constant := func(x int) instruction { return instruction{op: opI32Const, value: int64(x)} }
	access := func(op byte, offset int) instruction {
		return instruction{op: op, rest: binary.AppendUvarint(nil, uint64(offset))}
	}
	previous := instruction{op: opLocalGet} // the address of an entry
	f := &functions[start]
	f.locals, f.code = []byte{1, 1, typeI32}, append([]instruction{
		constant(first), {op: opLocalSet}, {op: opLoop, value: noResult},
		// The next entry gains this one,
		previous, previous, access(opI64Load, 0), previous, access(opI64Load, indexEntrySize), {op: opI64Add}, access(opI64Store, indexEntrySize),
		// and its record gets its address.
		previous, access(opI32Load, indexEntrySize+4), previous, access(opI32Load, indexEntrySize), access(opI32Store, first+funcEntry),
		previous, constant(indexEntrySize), {op: opI32Add}, {op: opLocalTee}, constant(last), {op: opI32LessThan}, {op: opBrIf}, {op: opEnd},
	}, f.code...)
}
