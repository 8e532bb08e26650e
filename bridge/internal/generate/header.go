package main

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed prelude.h
var prelude string

// cParam is a parameter of a C function. One parameter or result in Go may take several.
type cParam struct {
	role     role
	of       *typ   // what it carries
	base     string // its type, without the pointer
	name     string
	pointer  bool
	constant bool // what it points to
}

type role int

const (
	value role = iota
	input      // a pointer to a record or text
	items      // of a list, which itemCount follows
	itemCount
	output
	buffer // which capacity and count follow
	capacity
	count
	wasFound
)

func (p cParam) declaration() string {
	text := p.base + " " + p.name
	if p.pointer {
		text = p.base + " *" + p.name
	}
	if p.constant {
		text = "const " + text
	}
	return text
}

// cParams returns a call's parameters in C, after the engine.
func cParams(c *call) (params []cParam) {
	for _, p := range c.given() {
		of, name := p.required(), snake(p.name)
		switch of.kind {
		case list, bytes:
			params = append(params, cParam{items, p.typ, cItem(of), name, true, true}, cParam{role: itemCount, base: "size_t", name: name + "_count"})
		case str, table, tree:
			params = append(params, cParam{input, p.typ, "char", name, true, true})
		case record:
			params = append(params, cParam{input, p.typ, cType(of), name, true, true})
		default:
			params = append(params, cParam{value, p.typ, cType(of), name, false, false})
		}
	}
	switch r := c.result; {
	case r == nil:
	case r.inBuffer():
		params = append(params, cParam{buffer, r, cItem(r), "results", true, false},
			cParam{role: capacity, base: "size_t", name: "capacity"}, cParam{role: count, base: "size_t", name: "count", pointer: true})
	default:
		params = append(params, cParam{output, r, cType(r), "result", true, false})
	}
	if c.maybe {
		params = append(params, cParam{role: wasFound, base: "bool", name: "found", pointer: true})
	}
	return params
}

// required returns the type within an optional, or else the type itself.
func (t *typ) required() *typ {
	if t.kind == optional {
		return t.elem
	}
	return t
}

func cName(name string) string { return "amble_" + snake(name) }

func cType(of *typ) string {
	switch {
	case of.isButtons():
		return "amble_buttons"
	case of.kind == whole:
		return of.title + "_t"
	case of.kind == enum || of.kind == geometry || of.kind == record:
		return cName(of.title)
	}
	return map[kind]string{
		boolean: "bool", number: "double", hash: "uint64_t", gameBytes: "uint64_t", object: "amble_handle", anyHandle: "amble_handle",
		str: "amble_name", tree: "const char *",
	}[of.kind]
}

// cItem returns the type of each item in a list or a buffer.
func cItem(of *typ) string {
	switch of.kind {
	case list:
		return cType(of.elem)
	case bytes:
		return "uint8_t"
	}
	return "char"
}

// hasFlag reports whether a field comes after a bool that says if it is given. A pointer needs none.
func (f field) hasFlag() bool { return f.kind == optional && f.elem.kind != tree }

// remarks returns what C and C# need to be told of a field, beyond its comment.
func (f field) remarks() string {
	switch f.required().kind {
	case gameBytes:
		return f.doc + " Eight bytes, the first of them lowest."
	case tree:
		return f.doc + " As JSON, or null."
	}
	return f.doc
}

func writeHeader(a *api, t *text) {
	t.WriteString(strings.Replace(prelude, "{{digest}}", fmt.Sprintf("0x%08x", a.digest()), 1))
	t.line("\n// Types")
	for _, e := range a.enums {
		t.line("\ntypedef uint8_t %s;\nenum {", cName(e.title))
		for i, name := range e.values {
			t.line("  %s = %d,", strings.ToUpper(cName(e.title+name)), i)
		}
		t.line("};")
	}
	for _, r := range a.records {
		t.line("")
		t.blockComment(linked(r.about, cName))
		t.line("typedef struct %s {", cName(r.title))
		t.nest(twoSpaces, func() {
			for _, f := range r.fields {
				if t.blockComment(linked(f.remarks(), cName)); f.hasFlag() {
					t.line("bool has_%s;", snake(f.name))
				}
				t.line("%s;", strings.Replace(cType(f.required())+" "+snake(f.name), "* ", "*", 1))
			}
		})
		t.line("} %s;", cName(r.title))
	}
	for i, c := range a.calls {
		if i == 0 || c.file != a.calls[i-1].file {
			t.line("\n// %s", capital(c.file))
		}
		writePrototype(t, c)
	}
	t.line("\n#ifdef __cplusplus\n}\n#endif\n\n#endif")
}

func writePrototype(t *text, c *call) {
	const width = 118
	doc := c.doc
	for _, p := range c.given() {
		if p.kind == optional {
			doc += fmt.Sprintf(" The %s may be null.", snake(p.name))
		}
	}
	if c.result != nil && c.result.kind == object {
		doc += " Dispose of the result."
	}
	t.line("")
	t.blockComment(linked(doc, cName))
	line := "amble_status " + cName(c.name) + "(amble_engine engine"
	for _, p := range cParams(c) {
		if line += ","; len(line)+len(p.declaration()) > width-1 {
			t.line("%s", line)
			line = "   "
		}
		line += " " + p.declaration()
	}
	t.line("%s);", line)
}
