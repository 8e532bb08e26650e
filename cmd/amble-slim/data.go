package main

import (
	"bytes"
	"errors"

	"github.com/amble/amble/internal/format/wire"
)

// maxMemory bounds the data of a module, far above that of any real one.
const maxMemory = 1 << 28

// readData returns the memory that a data section starts a module with.
func readData(section []byte) ([]byte, error) {
	var memory []byte
	r := &wire.Reader{Data: section}
	for range r.Count() {
		index, address, end, data := r.Byte(), readInstruction(r), r.Byte(), r.Bytes()
		if index != 0 || address.op != opI32Const || end != opEnd || address.value < 0 || address.value > maxMemory {
			return nil, errors.New("has a data segment that Go's linker would not write")
		}
		memory = append(memory, make([]byte, max(0, int(address.value)+len(data)-len(memory)))...)
		copy(memory[address.value:], data)
	}
	return memory, r.Finish()
}

// minGap is the fewest zeros that end a segment. Fewer compress better than a segment's header.
const minGap = 1024

func writeData(memory []byte) []byte {
	var segments []byte
	count, gap := 0, make([]byte, minGap)
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		data, after, _ := bytes.Cut(rest, gap)
		segments = instruction{op: opI32Const, value: int64(len(memory) - len(rest))}.append(append(segments, 0))
		segments = wire.AppendBytes(append(segments, opEnd), data)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(wire.AppendCount(nil, count), segments...)
}
