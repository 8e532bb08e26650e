package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// The layouts here are those of pcHeader, moduledata and _func in Go's package runtime.

// pcHeaderStart is the magic number, and the sizes of an instruction and a pointer.
const pcHeaderStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Words of pcHeader and of moduledata.
const (
	headerFuncs     = 1
	headerNames     = 4 // those of functions, and then of files
	headerPCTables  = 7
	headerFuncTable = 8
	moduleFuncData  = 40
)

// Offsets in a _func, which a list of PC tables and a list of other data follow.
const (
	funcEntry       = 0
	funcName        = 4
	funcStackTable  = 16
	funcFileTable   = 20
	funcLineTable   = 24
	funcTableCount  = 28
	funcUnit        = 32
	funcStartLine   = 36
	funcDataCount   = 43
	funcSize        = 44
	inlinedCallSize = 16
)

// Indices in those lists of what only stack traces and preemption, which wasm lacks, read.
const (
	unsafePointTable = 0
	inlineTable      = 2
	argLiveTable     = 3

	inlineData  = 3
	argData     = 5
	argLiveData = 6
)

const noData = math.MaxUint32

// image is a module's memory at its start.
type image []byte

func (m image) word(at, index int) int { return int(binary.LittleEndian.Uint64(m[at+8*index:])) }
func (m image) get(at int) uint32      { return binary.LittleEndian.Uint32(m[at:]) }
func (m image) set(at int, x uint32)   { binary.LittleEndian.PutUint32(m[at:], x) }

// tables rewrites the runtime's tables in place. Nothing else in memory moves.
type tables struct {
	image
	funcData int

	old, kept []byte            // PC tables
	moved     map[uint32]uint32 // from an offset in old to one in kept
}

// dropTraceTables zeroes what the garbage collector, stack growth and recover do
// not need. It returns the index of runtime.sigpanic among the module's own functions.
func dropTraceTables(m image) (sigpanic int, err error) {
	header := bytes.Index(m, []byte(pcHeaderStart))
	if header < 0 {
		return 0, errors.New("has no table of Go functions")
	}
	part := func(index int) int { return header + m.word(header, index) }
	firstWords := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(header)), uint64(part(headerNames)))
	module := bytes.Index(m, firstWords)
	if module < 0 {
		return 0, errors.New("has no Go module data")
	}

	pcTables, funcs := m[part(headerPCTables):part(headerFuncTable)], part(headerFuncTable)
	t := tables{image: m, funcData: m.word(module, moduleFuncData), old: pcTables, kept: []byte{0}, moved: map[uint32]uint32{0: 0}}
	names, sigpanic := m[part(headerNames):], -1
	for i := range m.word(header, headerFuncs) {
		f := funcs + int(m.get(funcs+8*i+4))
		name, _, _ := bytes.Cut(names[m.get(f+funcName):], []byte{0})
		if string(name) == "runtime.sigpanic" {
			sigpanic = int(m.get(f + funcEntry))
		}
		m.set(f+funcName, keptName(string(name)))
		t.slimFunc(f)
	}
	if sigpanic < 0 {
		return 0, errors.New("has no names of Go functions; it may be slim already")
	}
	clear(m[part(headerNames):part(headerFuncTable)])
	copy(names, keptNames)
	copy(pcTables, t.kept)
	return sigpanic, nil
}

// keptNames are all that the runtime tells functions apart by: two that it treats
// specially, the prefix of its own, and the form that it expects of a method.
const keptNames = "\x00reflect.makeFuncStub\x00reflect.methodValueCall\x00runtime.function\x00wasm.(*Type).function\x00"

func keptName(name string) uint32 {
	at := strings.Index(keptNames, "\x00"+name+"\x00")
	if at < 0 && strings.HasPrefix(name, "runtime.") {
		at = strings.Index(keptNames, "\x00runtime.")
	} else if at < 0 {
		at = strings.Index(keptNames, "\x00wasm.")
	}
	return uint32(at + 1)
}

func (t *tables) slimFunc(f int) {
	for _, field := range []int{funcFileTable, funcLineTable, funcUnit, funcStartLine} {
		t.set(f+field, 0)
	}
	t.keepTable(f + funcStackTable)

	at, inlinedCalls := f+funcSize, 0
	for i := range t.get(f + funcTableCount) {
		if i == inlineTable && t.get(at) != 0 {
			_, last := scanTable(t.old[t.get(at):])
			inlinedCalls = last + 1
		}
		if i == unsafePointTable || i == inlineTable || i == argLiveTable {
			t.set(at, 0)
		}
		t.keepTable(at)
		at += 4
	}
	for i := range t.image[f+funcDataCount] {
		if i == inlineData && t.get(at) != noData {
			clear(t.image[t.funcData+int(t.get(at)):][:inlinedCalls*inlinedCallSize])
		}
		if i == inlineData || i == argData || i == argLiveData {
			t.set(at, noData)
		}
		at += 4
	}
}

// keepTable moves the PC table whose offset is at an address.
func (t *tables) keepTable(at int) {
	offset := t.get(at)
	if _, done := t.moved[offset]; !done {
		size, _ := scanTable(t.old[offset:])
		t.moved[offset], t.kept = uint32(len(t.kept)), append(t.kept, t.old[offset:][:size]...)
	}
	t.set(at, t.moved[offset])
}

// scanTable returns the bytes and the greatest value of a PC table. That is pairs of
// varints, a change of value and a number of instructions, up to a change of 0 that is not the first.
func scanTable(table []byte) (size, greatest int) {
	value := -1
	for greatest = value; size == 0 || table[size] != 0; greatest = max(greatest, value) {
		change, n := binary.Varint(table[size:])
		_, m := binary.Uvarint(table[size+n:])
		value, size = value+int(change), size+n+m
	}
	return size + 1, greatest
}
