package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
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
	moduleBuckets   = 19
	moduleFuncData  = 40
)

// Offsets in a _func, which a list of PC tables and a list of other data follow.
const (
	funcEntry       = 0
	funcName        = 4
	funcDeferReturn = 12
	funcStackTable  = 16
	funcFileTable   = 20
	funcLineTable   = 24
	funcTableCount  = 28
	funcUnit        = 32
	funcStartLine   = 36
	funcFlags       = 41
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

// tables are those of the runtime, which are rewritten in place. Nothing else in memory moves.
type tables struct {
	image
	header, module int
	records        map[int]int // the address of each function's, by its index among the module's own

	kept  []byte            // PC tables
	moved map[string]uint32 // where in kept each is
}

func findTables(m image) (*tables, error) {
	t := &tables{image: m, header: bytes.Index(m, []byte(pcHeaderStart)), records: map[int]int{}, kept: []byte{0}, moved: map[string]uint32{}}
	if t.header < 0 {
		return nil, errors.New("has no table of Go functions")
	}
	firstWords := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(t.header)), uint64(t.part(headerNames)))
	if t.module = bytes.Index(m, firstWords); t.module < 0 {
		return nil, errors.New("has no Go module data")
	}
	if bytes.HasPrefix(m[t.part(headerNames):], []byte(keptNames)) {
		return nil, errors.New("is slim already")
	}
	for i := range m.word(t.header, headerFuncs) {
		record := t.part(headerFuncTable) + int(m.get(t.part(headerFuncTable)+8*i+4))
		t.records[int(m.get(record+funcEntry))-firstPlace] = record
	}
	return t, nil
}

func (t *tables) part(index int) int { return t.header + t.word(t.header, index) }

// name returns a function's name in Go, if it has one.
func (t *tables) name(index int) string {
	record, ok := t.records[index]
	if !ok {
		return ""
	}
	name, _, _ := bytes.Cut(t.image[t.part(headerNames)+int(t.get(record+funcName)):], []byte{0})
	return string(name)
}

// isPlain reports whether the runtime knows a function's $pc from calls alone: it is no assembly, and defers nothing.
func (t *tables) isPlain(index int) bool {
	record, ok := t.records[index]
	return ok && t.image[record+funcFlags] == 0 && t.get(record+funcDeferReturn) == 0
}

// dropTraces zeroes what the garbage collector, stack growth and recover do not need.
func (t *tables) dropTraces(functions []function) {
	for i := range functions {
		if record, ok := t.records[i]; ok {
			t.set(record+funcName, keptName(functions[i].name))
			t.slimFunc(record, functions[i].oldPCs)
		}
	}
	clear(t.image[t.part(headerNames):t.part(headerFuncTable)])
	copy(t.image[t.part(headerNames):], keptNames)
	copy(t.image[t.part(headerPCTables):], t.kept)
	coarsenBuckets(t.image, t.word(t.module, moduleBuckets), len(t.records))
}

// coarsenBuckets makes the table that finds a function by its address repeat itself. The runtime searches on from
// the index that it finds there, so one that is a little low will do.
func coarsenBuckets(m image, at, funcs int) {
	const bucketSize, bucketsInAFunction, step = 20, 16, 8
	for i := range (funcs - 1) * bucketsInAFunction { // the last function has fewer
		m.set(at+i*bucketSize, m.get(at+i*bucketSize)/step*step)
	}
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

func (t *tables) slimFunc(f int, oldPCs []int) {
	for _, field := range []int{funcFileTable, funcLineTable, funcUnit, funcStartLine} {
		t.set(f+field, 0)
	}
	t.keepTable(f+funcStackTable, oldPCs)

	at, inlinedCalls := f+funcSize, 0
	for i := range t.get(f + funcTableCount) {
		if i == inlineTable && t.get(at) != 0 {
			inlinedCalls = int(slices.Max(t.pcTable(at))) + 1
		}
		if i == unsafePointTable || i == inlineTable || i == argLiveTable {
			t.set(at, 0)
		}
		t.keepTable(at, oldPCs)
		at += 4
	}
	for i := range t.image[f+funcDataCount] {
		if i == inlineData && t.get(at) != noData {
			clear(t.image[t.word(t.module, moduleFuncData)+int(t.get(at)):][:inlinedCalls*inlinedCallSize])
		}
		if i == inlineData || i == argData || i == argLiveData {
			t.set(at, noData)
		}
		at += 4
	}
}

// pcTable returns the table whose offset is at an address.
func (t *tables) pcTable(at int) pcTable {
	return readPCTable(t.image[t.part(headerPCTables)+int(t.get(at)):])
}

// keepTable moves the table whose offset is at an address, if there is one.
func (t *tables) keepTable(at int, oldPCs []int) {
	if t.get(at) == 0 {
		return
	}
	table := t.pcTable(at)
	if oldPCs != nil {
		table = table.at(oldPCs)
	}
	stored := string(table.append(nil))
	if t.moved[stored] == 0 {
		t.moved[stored], t.kept = uint32(len(t.kept)), append(t.kept, stored...)
	}
	t.set(at, t.moved[stored])
}
