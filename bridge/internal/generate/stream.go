package main

import (
	"fmt"
	"strconv"
)

// writeStream writes the wasm module's side of each call. It mirrors writeTypeScript.
func writeStream(all *api, t *text) {
	a, body := all.inWasm(), new(text)
	body.line("// Digest must be the npm package's.\nconst Digest = 0x%08x\n", a.digest())
	body.line("// stubs are what amble_call exports, by index.\nvar stubs = [...]func(*Stream){")
	for _, c := range a.calls {
		body.line("%s,", camel(c.name))
	}
	body.line("}\n")
	writeRoom(a, body, false)
	for _, c := range a.calls {
		writeStub(body, c)
	}
	for _, r := range a.records {
		if r.in {
			body.line("func (s *Stream) read%s() (v %s) {", r.title, r.goName)
			for _, f := range r.fields {
				readFromStream(body, "v."+f.name, f.typ, camel(r.title)+"."+camel(f.name))
			}
			body.line("return v\n}\n")
		}
		if r.out {
			body.line("func (s *Stream) put%s(v *%s) {", r.title, r.goName)
			for _, f := range r.fields {
				putInStream(body, "v."+f.name, f.typ)
			}
			body.line("}\n")
		}
	}
	t.line("package stream\n")
	writeImports(a, t, body.String())
}

func writeStub(t *text, c *call) {
	t.line("func %s(s *Stream) {", camel(c.name))
	if c.extra {
		t.line("if !hasExtras {\nengine.Check(errNoExtras)\nreturn\n}") // a constant, so the linker drops the rest
	}
	if c.nav {
		t.line("if !hasNav {\nengine.Check(errNoNav)\nreturn\n}")
	}
	for _, p := range c.given() {
		if value := streamValue(p.typ, camel(p.name)); value != "" {
			t.line("%s := %s", local(p), value)
		} else {
			t.line("var %s %s", local(p), p.goName)
			readFromStream(t, local(p), p.typ, camel(p.name))
		}
	}
	writeInvocation(t, c, "s")
	if c.maybe {
		t.line("if s.putFlag(found); !found {\nreturn\n}")
	}
	if c.result != nil {
		putInStream(t, "result", c.result)
	}
	t.line("}\n")
}

func readFromStream(t *text, target string, of *typ, name string) {
	switch value := streamValue(of, name); {
	case value != "":
		t.line("%s = %s", target, value)
	case of.kind == optional:
		t.line("if %[1]s.Given = s.flag(); %[1]s.Given {\n%[1]s.Value = %[2]s\n}", target, streamValue(of.elem, name))
	default:
		t.line("%[1]s = make(%[2]s, s.count())\nfor i := range %[1]s {\n%[1]s[i] = %[3]s\n}", target, of.goName, streamValue(of.elem, name))
	}
}

// streamValue returns an expression that reads a value, or nothing if that takes statements.
func streamValue(of *typ, name string) string {
	name = strconv.Quote(name)
	switch of.kind {
	case boolean:
		return "s.flag()"
	case whole, enum:
		least, most := of.bounds()
		return fmt.Sprintf("%s(s.whole(%s, %d, %d))", of.goName, name, least, most)
	case number:
		return "s.number(" + name + ")"
	case geometry:
		return "s." + camel(of.title) + "(" + name + ")"
	case gameBytes:
		return "s.gameBytes(" + name + ")"
	case str:
		return "string(s.bytes())"
	case bytes:
		return "s.bytes()"
	case table:
		return "engine.Table(" + name + ", s.tree())"
	case tree:
		return "s.tree()"
	case object:
		return fmt.Sprintf("engine.Object[%s](&s.engine, s.handle(), %s)", of.goName, name)
	case anyHandle:
		return "s.handle()"
	case record:
		return "s.read" + of.title + "()"
	}
	switch {
	case of.kind == list && of.elem.kind == number:
		return "s.numberList(" + name + ")"
	case of.kind == list && of.elem.kind == whole:
		least, most := of.elem.bounds()
		return fmt.Sprintf("wholeList[%s](s, %s, %d, %d)", of.elem.goName, name, least, most)
	}
	return ""
}

func putInStream(t *text, value string, of *typ) {
	switch of.kind {
	case whole, enum:
		t.line("s.putNumber(float64(%s))", value)
	case geometry:
		t.line("s.put%s(%s)", of.title, value)
	case record:
		t.line("s.put%s(&%s)", of.title, value)
	case list:
		t.line("s.putNumber(float64(len(%[1]s)))\nfor i := range %[1]s {", value)
		putInStream(t, value+"[i]", of.elem)
		t.line("}")
	default:
		methods := map[kind]string{boolean: "Flag", number: "Number", hash: "Hash", str: "Text", bytes: "Bytes", table: "Tree", tree: "Tree", object: "Object"}
		t.line("s.put%s(%s)", methods[of.kind], value)
	}
}
