package main

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/amble/amble/internal/format/wire"
)

// isBusy reports whether a function is of the kinds that take most of a tick.
func isBusy(name string) bool {
	return slices.ContainsFunc([]string{"/collide.", "/motor.", "amble.(*Character).", "amble.(*worker)."}, func(part string) bool {
		return strings.Contains(name, part)
	})
}

// narrowDispatch takes from a function's table the blocks that no call returns to and no jump goes back to.
// An engine can then keep values in registers from block to block. It costs size, as no two such tables are alike.
func (f *function) narrowDispatch(sigpanic int64) {
	table := dispatchTable(f.code)
	if table < 0 {
		return
	}
	used := map[int64]bool{}
	for i, in := range f.code {
		if in.op == opLocalSet && in.value == pcLocal {
			used[f.code[i-1].value] = true
		} else if in.op == opI64Const && in.value>>pcBits == f.place && !startsNilCheck(f.code[i:], sigpanic) {
			used[in.value&(1<<pcBits-1)] = true
		}
	}
	var targets []byte
	r := wire.Reader{Data: f.code[table].rest}
	for pc := int64(0); len(r.Data) > 0; pc++ {
		target := r.Uvarint()
		if !used[pc] {
			target = 0
		}
		targets = binary.AppendUvarint(targets, target)
	}
	f.code[table].rest = targets
}
