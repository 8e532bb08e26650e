package main

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/amble/amble/internal/format/wire"
)

// reorder puts functions that are alike side by side, since gzip sees only the last 32 kB: the instances of one
// generic function, and the others by size. It returns the new index of each function of the module.
func reorder(functions []function, imports int) (moved []uint64) {
	type likeness struct {
		family string
		size   int
	}
	likenesses := map[int64]likeness{}
	for i := range functions {
		f := &functions[i]
		family, _, isGeneric := strings.Cut(f.name, "[")
		if !isGeneric {
			family = ""
		}
		if strings.HasPrefix(f.name, "type:") {
			family = "type:"
		}
		size, _ := slices.BinarySearch([]int{150, 400}, len(f.body()))
		likenesses[f.place] = likeness{family, size}
	}
	slices.SortStableFunc(functions, func(f, g function) int {
		a, b := likenesses[f.place], likenesses[g.place]
		return cmp.Or(cmp.Compare(a.family, b.family), cmp.Compare(a.size, b.size))
	})

	moved = make([]uint64, imports+len(functions))
	for i := range imports {
		moved[i] = uint64(i)
	}
	for i := range functions {
		moved[imports+int(functions[i].place-firstPlace)] = uint64(imports + i)
	}
	for _, f := range functions {
		for i := range f.code {
			if f.code[i].op == opCall {
				f.code[i].value = int64(moved[f.code[i].value])
			}
		}
	}
	return moved
}

func moveExports(exports []byte, moved []uint64) []byte {
	const functionKind = 0
	r := &wire.Reader{Data: exports}
	count := r.Count()
	out := wire.AppendCount(nil, count)
	for range count {
		name, kind, index := r.Bytes(), r.Byte(), r.Uvarint()
		if kind == functionKind {
			index = moved[index]
		}
		out = binary.AppendUvarint(append(wire.AppendBytes(out, name), kind), index)
	}
	return out
}

// writeTable returns the element section, which gives each function the place that it had.
func writeTable(moved []uint64, imports int) []byte {
	const segments, table = 1, 0
	out := append(instruction{op: opI32Const, value: firstPlace}.append([]byte{segments, table}), opEnd)
	out = wire.AppendCount(out, len(moved)-imports)
	for _, index := range moved[imports:] {
		out = binary.AppendUvarint(out, index)
	}
	return out
}
