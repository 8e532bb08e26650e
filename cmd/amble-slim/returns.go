package main

import (
	"bytes"
	"slices"
)

// A return address is its function's place in the table, above this many bits for the place within the function.
const pcBits = 16

// Go's functions have one parameter, and their first local is a copy of the stack pointer.
const (
	goFunctionType = 0
	baseLocal      = 2 // after those
)

var firstLocals = []byte{1, typeI32}

// shortenReturns gives a function a local with its own address, and makes each return address an offset from that.
// Calls then read the same in every function, so they compress far better. An engine folds the sums away.
func (f *function) shortenReturns() {
	const fewest = 2 // that are worth the local
	isReturn := func(in instruction) bool { return in.op == opI64Const && in.value>>pcBits == f.place }
	returns := 0
	for _, in := range f.code {
		if isReturn(in) {
			returns++
		}
	}
	const oneByte = 0x7f // the most groups of locals whose count stays in one
	if returns < fewest || f.signature != goFunctionType || f.locals[0] >= oneByte || !bytes.HasPrefix(f.locals[1:], firstLocals) {
		return
	}
	f.locals = slices.Concat([]byte{f.locals[0] + 1}, firstLocals, []byte{1, typeI64}, f.locals[1+len(firstLocals):])
	code := []instruction{{op: opI64Const, value: f.place << pcBits}, {op: opLocalSet, value: baseLocal}}
	for _, in := range f.code {
		if in.op >= opLocalGet && in.op <= opLocalTee && in.value >= baseLocal {
			in.value++
		}
		if isReturn(in) {
			code = append(code, instruction{op: opLocalGet, value: baseLocal}, instruction{op: opI64Const, value: in.value & (1<<pcBits - 1)})
			in = instruction{op: opI64Add}
		}
		code = append(code, in)
	}
	f.code = code
}
