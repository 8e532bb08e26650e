package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"

	"github.com/amble/amble/internal/wire"
)

const wasmHeader = "\x00asm\x01\x00\x00\x00"

// From the WebAssembly binary format.
const (
	customSection = 0
	dataSection   = 11
	opI32Const    = 0x41
	opEnd         = 0x0b
)

// checkedGo is the release whose runtime tables dropTraceTables knows. They are
// private to Go, so a module from any other keeps them.
const checkedGo = "go1.26"

func slim(module []byte) ([]byte, error) {
	body, ok := bytes.CutPrefix(module, []byte(wasmHeader))
	if !ok {
		return nil, errors.New("is not a wasm module")
	}
	var ids []byte
	var sections [][]byte
	var knownGo bool
	r := &wire.Reader{Data: body}
	for len(r.Data) > 0 && r.Err == nil {
		id, content := r.Byte(), r.Bytes()
		ids, sections = append(ids, id), append(sections, content)
		knownGo = knownGo || id == customSection && bytes.HasPrefix(content, []byte("\x09producers")) && bytes.Contains(content, []byte(checkedGo))
	}
	out := []byte(wasmHeader)
	for i, content := range sections {
		if ids[i] == dataSection && r.Err == nil {
			memory, err := readData(content)
			if r.Fail(err); err == nil && knownGo {
				r.Fail(dropTraceTables(memory))
			}
			content = writeData(memory)
		}
		out = wire.AppendBytes(append(out, ids[i]), content)
	}
	if r.Err == nil && !knownGo {
		fmt.Fprintln(os.Stderr, "slim: the module is not from "+checkedGo+", so it keeps its line tables")
	}
	return out, r.Err
}

// maxMemory bounds the data of a module, far above that of any real one.
const maxMemory = 1 << 28

// readData returns the memory that a data section starts a module with.
func readData(section []byte) ([]byte, error) {
	var memory []byte
	r := &wire.Reader{Data: section}
	for range r.Count() {
		// An address is signed, but positive ones read the same as unsigned.
		index, op, address, end, data := r.Byte(), r.Byte(), r.Uvarint(), r.Byte(), r.Bytes()
		if index != 0 || op != opI32Const || end != opEnd || address > maxMemory {
			return nil, errors.New("has a data segment that Go's linker would not write")
		}
		memory = append(memory, make([]byte, max(0, int(address)+len(data)-len(memory)))...)
		copy(memory[address:], data)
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
		segments = appendAddress(append(segments, 0, opI32Const), len(memory)-len(rest))
		segments = wire.AppendBytes(append(segments, opEnd), data)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(wire.AppendCount(nil, count), segments...)
}

// appendAddress appends a signed LEB128, which differs from an unsigned one only if its last byte looks negative.
func appendAddress(dst []byte, address int) []byte {
	const sign, more = 0x40, 0x80
	dst = binary.AppendUvarint(dst, uint64(address))
	if last := &dst[len(dst)-1]; *last&sign != 0 {
		*last |= more
		dst = append(dst, 0)
	}
	return dst
}
