package main

import (
	"encoding/binary"
	"errors"

	"github.com/amble/amble/internal/format/wire"
)

// firstPlace is where in the table Go puts the first of its functions.
const firstPlace = 0x1000

// function is one of a module's own.
type function struct {
	name      string // in Go, or empty for one that only wasm knows
	place     int64  // in the table
	signature uint64
	locals    []byte // as declared
	code      []instruction
	oldPCs    []int // if it is renumbered
}

func readFunctions(signatures, bodies []byte) ([]function, error) {
	types, r := &wire.Reader{Data: signatures}, &wire.Reader{Data: bodies}
	functions := make([]function, r.Count())
	if types.Count() != len(functions) {
		return nil, errors.New("has another number of signatures than of functions")
	}
	for i := range functions {
		functions[i] = function{place: int64(firstPlace + i), signature: types.Uvarint()}
		r.Fail(functions[i].read(r.Bytes()))
	}
	return functions, r.Finish()
}

func (f *function) read(body []byte) error {
	r := &wire.Reader{Data: body}
	for range r.Count() { // groups of locals: how many, and their type
		r.Uvarint()
		r.Byte()
	}
	f.locals = body[:len(body)-len(r.Data)]
	for len(r.Data) > 0 && r.Err == nil {
		f.code = append(f.code, readInstruction(r))
	}
	return r.Err
}

func (f *function) body() []byte {
	body := append([]byte(nil), f.locals...)
	for _, in := range f.code {
		body = in.append(body)
	}
	return body
}

func writeFunctions(functions []function) (signatures, bodies []byte) {
	signatures, bodies = wire.AppendCount(nil, len(functions)), wire.AppendCount(nil, len(functions))
	for i := range functions {
		signatures, bodies = binary.AppendUvarint(signatures, functions[i].signature), wire.AppendBytes(bodies, functions[i].body())
	}
	return signatures, bodies
}
