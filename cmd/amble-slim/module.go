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
	exportSection   = 7
	elementSection  = 9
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
	importCount := (&wire.Reader{Data: imports.content}).Count()
	if err := slimFunctions(functions, memory, importCount); err != nil {
		return nil, err
	}
	// A module that keeps its names is for a profiler, and they go by index.
	exports, table := find(sections, exportSection, ""), find(sections, elementSection, "")
	if exports != nil && table != nil && find(sections, customSection, "\x04name") == nil {
		moved := reorder(functions, importCount)
		exports.content, table.content = moveExports(exports.content, moved), writeTable(moved, importCount)
	}
	signatures.content, code.content = writeFunctions(functions)
	data.content = writeData(memory)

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
		return errors.New("has no names of Go functions")
	}
	dropUnused(functions)
	for i := range functions {
		f := &functions[i]
		if t.isPlain(i) {
			f.oldPCs = f.renumber(sigpanic)
		}
		f.code = rewriteFunction(f.code, sigpanic)
		if f.oldPCs != nil && isBusy(f.name) {
			f.narrowDispatch(sigpanic)
		}
		f.shortenReturns()
	}
	t.dropTraces(functions)
	t.packIndex(functions)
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
