package main

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
)

// api is package calls, as every language's writer sees it.
type api struct {
	root    string   // the module's folder
	sources []string // the files and folders that it was read from
	calls   []*call
	records []*typ // each after those that it contains
	enums   []*typ
	imports map[string]bool // the paths of the packages that the types' Go names use
}

type call struct {
	name, doc string
	file      string // without ".go"
	native    bool   // left out of wasm
	extra     bool   // only in a wasm module that is built with the tag amble_extras
	nav       bool   // likewise, with amble_nav
	params    []field
	result    *typ // nil for none
	maybe     bool // a bool follows the result, and says whether there is one
	fails     bool // an error comes last
}

// field is a parameter, or part of a record.
type field struct {
	name, doc string
	*typ
	omittable bool // in TypeScript
}

type kind int

const (
	boolean kind = iota
	whole
	number
	hash
	enum
	geometry
	gameBytes
	str
	bytes
	table
	tree
	object
	anyHandle // engine.Handle itself
	record
	list
	optional

	// Parameters that the caller does not see.
	theEngine
	into
	scratch
)

type typ struct {
	kind   kind
	goName string // qualified
	title  string // of an enumeration, a record or a vector; of a whole number, its basic type
	about  string // the comment on a record
	elem   *typ   // of a list, an optional, an into or a scratch
	fields []field
	values []string // of an enumeration, by number

	in, out bool // whether a record is used in arguments, and in results
}

func (t *typ) isButtons() bool { return t.goName == "amble.Buttons" }

// bounds returns the range of a whole number or an enumeration.
func (t *typ) bounds() (least, most int64) {
	switch {
	case t.kind == enum:
		return 0, int64(len(t.values) - 1)
	case t.title == "int32":
		return math.MinInt32, math.MaxInt32
	}
	return 0, map[string]int64{"uint8": math.MaxUint8, "uint16": math.MaxUint16, "uint32": math.MaxUint32}[t.title]
}

// given returns the parameters that the caller passes.
func (c *call) given() []field {
	return slices.DeleteFunc(slices.Clone(c.params), func(p field) bool { return p.kind >= theEngine })
}

// inWasm returns the part of the api that the wasm module has.
func (a *api) inWasm() *api {
	part := &api{imports: a.imports, calls: slices.DeleteFunc(slices.Clone(a.calls), func(c *call) bool { return c.native })}
	part.gather()
	return part
}

// gather finds the records and enumerations that the calls use, and how.
func (a *api) gather() {
	a.records, a.enums = nil, nil
	var visit func(t *typ, in bool)
	visit = func(t *typ, in bool) {
		if t == nil {
			return
		}
		visit(t.elem, in)
		for _, f := range t.fields {
			visit(f.typ, in)
		}
		if t.kind == enum && !slices.Contains(a.enums, t) {
			a.enums = append(a.enums, t)
		}
		if t.kind == record && !slices.Contains(a.records, t) {
			a.records, t.in, t.out = append(a.records, t), false, false
		}
		t.in, t.out = t.in || in, t.out || !in
	}
	for _, c := range a.calls {
		for _, p := range c.given() {
			visit(p.typ, true)
		}
		visit(c.result, false)
	}
}

// digest changes with anything that the two sides of a border must agree on.
func (a *api) digest() uint32 {
	sum := crc32.NewIEEE()
	var add func(name string, t *typ)
	add = func(name string, t *typ) {
		if t == nil {
			return
		}
		fmt.Fprintln(sum, name, t.kind, t.title, t.values, len(t.fields))
		add("", t.elem)
		for _, f := range t.fields {
			add(f.name, f.typ)
		}
	}
	for _, c := range a.calls {
		fmt.Fprintln(sum, c.name, c.maybe)
		for _, p := range c.given() {
			add(p.name, p.typ)
		}
		add("result", c.result)
	}
	return sum.Sum32()
}
