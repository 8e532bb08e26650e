package main

import (
	"fmt"
	"go/token"
	"strconv"
	"strings"
)

// writeExports writes the C library's side of each call, in Go.
func writeExports(a *api, t *text) {
	body := new(text)
	writeRoom(a, body, true)
	for _, c := range a.calls {
		params := []string{"owner C.amble_engine"}
		for _, p := range cParams(c) {
			params = append(params, cgoName(p)+" "+cgoType(p))
		}
		body.line("//export %[1]s\nfunc %[1]s(%[2]s) (status C.amble_status) {", "ambleGo"+c.name, strings.Join(params, ", "))
		writeExport(body, c)
		body.line("return C.AMBLE_OK\n}\n")
	}
	for _, r := range a.records {
		writeConversions(body, r)
	}
	t.line("//go:build cgo\n\npackage capi\n\n// #include \"amble.h\"")
	t.line("import \"C\"\n")
	writeImports(a, t, body.String(), module+"/bridge/internal/jsontree")
}

// writeCrossings writes the functions of the header, each of which calls its twin from writeExports.
func writeCrossings(a *api, t *text) {
	t.line("//go:build cgo\n\n#include \"_cgo_export.h\"\n#include \"host.h\"")
	for _, c := range a.calls {
		params, args := []string{"amble_engine engine"}, []string{"engine"}
		for _, p := range cParams(c) {
			params, args = append(params, p.declaration()), append(args, p.name)
			if p.constant {
				args[len(args)-1] = "(" + p.base + " *)" + p.name // Go has no const
			}
		}
		t.line("\nAMBLE_EXPORT amble_status %s(%s) {", cName(c.name), strings.Join(params, ", "))
		t.line("  CROSS(ambleGo%s(%s));\n}", c.name, strings.Join(args, ", "))
	}
}

// cgoName hides no package and none of the variables that writeInvocation makes.
func cgoName(p cParam) string { return "c" + pascal(p.name) }

func cgoType(p cParam) string {
	if p.pointer {
		return "*C." + p.base
	}
	return "C." + p.base
}

func writeExport(t *text, c *call) {
	t.line("var call border\ndefer call.leave(&status)\ncall.enter(owner)")
	for _, p := range cParams(c) {
		switch p.role {
		case output, count, wasFound:
			t.line("need(%s, %q)", cgoName(p), p.name)
		case buffer:
			t.line("results := buffer(cResults, cCapacity)")
		}
	}
	for _, p := range c.given() {
		readFromC(t, c, p)
	}
	writeInvocation(t, c, "call")
	if c.maybe {
		t.line("if *cFound = C.bool(found); !found {\nreturn C.AMBLE_OK\n}")
	}
	switch r := c.result; {
	case r == nil:
	case r.kind == str:
		t.line("putText(results, cCount, result)")
	case r.kind == table || r.kind == tree:
		t.line("putText(results, cCount, jsontree.Format(result))")
	case r.kind == bytes:
		t.line("putBytes(results, cCount, result)")
	case r.kind == list:
		t.line("fit(len(results), len(result), cCount)\nfor i := range result {")
		putInC(t, "results[i]", "result[i]", r.elem)
		t.line("}")
	default:
		putInC(t, "*cResult", "result", r)
	}
}

func readFromC(t *text, c *call, p field) {
	source, name := "c"+pascal(p.name), strconv.Quote(snake(p.name))
	span := fmt.Sprintf("span(%[1]s, %[1]sCount, %[2]s)", source, name)
	switch {
	case p.kind == optional:
		t.line("var %s %s", local(p), p.goName)
		assignFromC(t, local(p), source, "", p.typ, name)
	case p.kind == record:
		t.line("var %[1]s %[2]s\nread%[3]s(&%[1]s, need(%[4]s, %[5]s))", local(p), p.goName, p.title, source, name)
	case p.kind == bytes:
		t.line("%s := sameAs[byte](%s)", local(p), span)
	case p.kind == list && p.elem.kind == whole:
		t.line("%s := sameAs[%s](%s)", local(p), p.elem.goName, span)
	case p.kind == list && p.elem.kind == number:
		t.line("%s := engine.FiniteList(%s, sameAs[float64](%s))", local(p), name, span)
	case p.kind == list:
		t.line("%sSpan := %s", p.name, span)
		t.line("%[1]s := resized(&call.room.%[2]s, len(%[3]sSpan))\nfor i := range %[1]s {", local(p), roomFor(c, p), p.name)
		assignFromC(t, local(p)+"[i]", p.name+"Span[i]", "", p.elem, name)
		t.line("}")
	default:
		t.line("%s := %s", local(p), valueFromC(source, p.typ, name))
	}
}

// assignFromC converts source into target. An optional is given if its flag is set or, without one, unless it is null.
func assignFromC(t *text, target, source, flag string, of *typ, name string) {
	switch of.kind {
	case record:
		t.line("read%s(&%s, &%s)", of.title, target, source)
	case optional:
		given := "bool(" + flag + ")"
		if flag == "" {
			given = source + map[bool]string{true: " != 0", false: " != nil"}[of.elem.kind == object]
		}
		t.line("if %[1]s.Given = %[2]s; %[1]s.Given {", target, given)
		assignFromC(t, target+".Value", source, "", of.elem, name)
		t.line("}")
	default:
		t.line("%s = %s", target, valueFromC(source, of, name))
	}
}

func valueFromC(source string, of *typ, name string) string {
	switch of.kind {
	case enum:
		return fmt.Sprintf("%s(choice(uint8(%s), %d, %s))", of.goName, source, len(of.values), name)
	case number:
		return "number(" + source + ", " + name + ")"
	case geometry:
		return camel(of.title) + "(" + source + ", " + name + ")"
	case gameBytes:
		return "gameBytes(" + source + ")"
	case str:
		return "text(" + source + ", " + name + ")"
	case table:
		return "table(" + source + ", " + name + ")"
	case tree:
		return "tree(" + source + ", " + name + ")"
	case object:
		return fmt.Sprintf("engine.Object[%s](&call.engine, engine.Handle(%s), %s)", of.goName, source, name)
	}
	return of.goName + "(" + source + ")"
}

func putInC(t *text, target, source string, of *typ) {
	switch of.kind {
	case record:
		t.line("put%s(%s, &%s)", of.title, strings.TrimPrefix("&"+target, "&*"), source)
	case geometry:
		t.line("%s = from%s(%s)", target, of.title, source)
	case str:
		t.line("%s = intern(%s)", target, source)
	case object:
		t.line("%s = C.amble_handle(call.engine.Keep(%s))", target, source)
	default:
		t.line("%s = C.%s(%s)", target, cType(of), source)
	}
}

func writeConversions(t *text, r *typ) {
	if r.in {
		t.line("func read%s(to *%s, from *C.%s) {", r.title, r.goName, cType(r))
		for _, f := range r.fields {
			flag := ""
			if f.hasFlag() {
				flag = "from.has_" + snake(f.name)
			}
			assignFromC(t, "to."+f.name, "from."+cgoField(f), flag, f.typ, strconv.Quote(snake(r.title)+"."+snake(f.name)))
		}
		t.line("}\n")
	}
	if r.out {
		t.line("func put%s(to *C.%s, from *%s) {", r.title, cType(r), r.goName)
		for _, f := range r.fields {
			putInC(t, "to."+cgoField(f), "from."+f.name, f.typ)
		}
		t.line("}\n")
	}
}

func cgoField(f field) string {
	if name := snake(f.name); token.IsKeyword(name) {
		return "_" + name
	}
	return snake(f.name)
}
