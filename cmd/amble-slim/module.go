package main

import (
	"bytes"
	"errors"

	"github.com/amble/amble/internal/format/wire"
)

const wasmHeader = "\x00asm\x01\x00\x00\x00"

const (
	customSection   = 0
	importSection   = 2
	functionSection = 3
	codeSection     = 10
	dataSection     = 11
)

// checkedGo is the release whose private tables and calling convention this program knows.
const checkedGo = "go1.26"

var errOtherGo = errors.New("the module is not from " + checkedGo)

type section struct {
	id      byte
	content []byte
}

func slim(module []byte) ([]byte, error) {
	sections, err := readSections(module)
	if err != nil {
		return nil, err
	}
	imports, code, data := find(sections, importSection, ""), find(sections, codeSection, ""), find(sections, dataSection, "")
	signatures, producers := find(sections, functionSection, ""), find(sections, customSection, "\x09producers")
	if imports == nil || signatures == nil || code == nil || data == nil || producers == nil || !bytes.Contains(producers.content, []byte(checkedGo)) {
		return nil, errOtherGo
	}

	memory, err := readData(data.content)
	if err != nil {
		return nil, err
	}
	functions, err := readFunctions(signatures.content, code.content)
	if err != nil {
		return nil, err
	}
	if err := slimFunctions(functions, memory, (&wire.Reader{Data: imports.content}).Count()); err != nil {
		return nil, err
	}
	code.content, data.content = writeFunctions(functions), writeData(memory)

	out := []byte(wasmHeader)
	for _, s := range sections {
		out = wire.AppendBytes(append(out, s.id), s.content)
	}
	return out, nil
}

func slimFunctions(functions []function, memory image, imports int) error {
	t, err := findTables(memory)
	if err != nil {
		return err
	}
	sigpanic := int64(-1)
	for i := range functions {
		if functions[i].name = t.name(i); functions[i].name == "runtime.sigpanic" {
			sigpanic = int64(imports + i)
		}
	}
	if sigpanic < 0 {
		return errors.New("has no names of Go functions; it may be slim already")
	}
	dropUnused(functions)
	for i := range functions {
		f := &functions[i]
		if t.isPlain(i) {
			f.oldPCs = f.renumber(sigpanic)
		}
		f.code = rewriteFunction(f.code, sigpanic)
		f.shortenReturns()
	}
	t.dropTraces(functions)
	return nil
}

func readSections(module []byte) (sections []section, err error) {
	body, ok := bytes.CutPrefix(module, []byte(wasmHeader))
	if !ok {
		return nil, errors.New("is not a wasm module")
	}
	r := &wire.Reader{Data: body}
	for len(r.Data) > 0 && r.Err == nil {
		sections = append(sections, section{r.Byte(), r.Bytes()})
	}
	return sections, r.Err
}

func find(sections []section, id byte, prefix string) *section {
	for i, s := range sections {
		if s.id == id && bytes.HasPrefix(s.content, []byte(prefix)) {
			return &sections[i]
		}
	}
	return nil
}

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
