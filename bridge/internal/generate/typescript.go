package main

import (
	"slices"
	"strconv"
	"strings"
)

const twoSpaces = "  "

// writeTypeScript writes the npm package's side of each call. It mirrors writeStream.
func writeTypeScript(all *api, t *text) {
	a := all.inWasm()
	t.line(`// A result that is an object is written into one that the caller gives, so that a frame makes no garbage. So is a
// list, which is never shortened: its call returns the count.

import { keyCheck } from "../error.js";
import * as math from "../math.js";
import { type Engine, Handle } from "./engine.js";
import type { Reply } from "./reply.js";
import type { Request } from "./request.js";

/** Must be the wasm module's. */
export const DIGEST = 0x%08x;

enum Call {`, a.digest())
	for _, c := range a.calls {
		t.line("  %s,", camel(c.name))
	}
	t.line("}")
	for _, e := range a.enums {
		var names []string
		for _, value := range e.values {
			names = append(names, strconv.Quote(snake(value)))
		}
		t.line("\nexport const %[1]s = [%[2]s] as const;\nexport type %[3]s = (typeof %[1]s)[number];", tsNames(e), strings.Join(names, ", "), e.title)
	}
	for _, r := range a.records {
		if r.in {
			writeTSArgument(t, r)
		}
		if r.out {
			writeTSResult(t, r)
		}
	}
	for _, c := range a.calls {
		writeTSCall(t, c)
	}
}

func tsNames(e *typ) string { return strings.ToUpper(snake(e.title)) + "_NAMES" }

func tsComment(t *text, doc string) {
	t.blockComment(linked(doc, func(name string) string { return "`" + camel(name) + "`" }))
}

func writeTSArgument(t *text, r *typ) {
	var keys []string
	t.line("")
	tsComment(t, r.about)
	t.line("export interface %sLike {", r.title)
	t.nest(twoSpaces, func() {
		for _, f := range r.fields {
			mark := ""
			if f.omittable || f.kind == optional {
				mark = "?"
			}
			tsComment(t, f.doc)
			t.line("%s%s: %s;", camel(f.name), mark, tsArgumentType(f.typ))
			keys = append(keys, camel(f.name)+": true")
		}
	})
	t.line("}\n\nconst check%[1]s = keyCheck<%[1]sLike>(%[2]q, { %[3]s });\n", r.title, camel(r.title), strings.Join(keys, ", "))
	t.line("function write%[1]s(to: Request, value: Readonly<%[1]sLike>): void {\n  check%[1]s(value);", r.title)
	t.nest(twoSpaces, func() {
		for _, f := range r.fields {
			value := "value." + camel(f.name)
			if f.omittable {
				value += " ?? " + tsOmitted(f.typ)
			}
			t.line("%s", tsWrite(value, f.typ, camel(r.title)+"."+camel(f.name)))
		}
	})
	t.line("}")
}

func writeTSResult(t *text, r *typ) {
	t.line("")
	tsComment(t, r.about)
	t.line("export class %s {", r.title)
	t.nest(twoSpaces, func() {
		for _, f := range r.fields {
			tsComment(t, f.doc)
			if tsFills(f.typ) {
				t.line("readonly %s: %s = %s;", camel(f.name), tsResultType(f.typ), tsFresh(f.typ))
			} else {
				t.line("%s: %s = %s;", camel(f.name), tsResultType(f.typ), tsFresh(f.typ))
			}
		}
	})
	t.line("}\n\nfunction read%[1]s(reply: Reply, into: %[1]s): %[1]s {", r.title)
	for _, f := range r.fields {
		if target := "into." + camel(f.name); tsFills(f.typ) {
			t.line("  %s;", tsRead(f.typ, target))
		} else {
			t.line("  %s = %s;", target, tsRead(f.typ, ""))
		}
	}
	t.line("  return into;\n}")
}

func writeTSCall(t *text, c *call) {
	given := c.given()
	var params []string
	first := slices.IndexFunc(given, func(p field) bool { return p.kind == object || p.kind == anyHandle })
	if first < 0 {
		params = append(params, "engine: Engine")
	}
	for _, p := range given {
		if params = append(params, camel(p.name)+": "+tsArgumentType(p.typ)); p.kind == optional {
			params[len(params)-1] += " | undefined"
		}
	}
	params, returns := tsSignature(c, params)
	t.line("")
	tsComment(t, c.doc)
	t.line("export function %s(%s): %s {", camel(c.name), strings.Join(params, ", "), returns)
	t.nest(twoSpaces, func() {
		if first >= 0 {
			t.line("const { engine } = %s;", camel(given[first].name))
		}
		if slices.ContainsFunc(given, func(p field) bool { return p.kind != object && p.kind != anyHandle }) {
			t.line("const to = engine.begin();")
		} else {
			t.line("engine.begin();")
		}
		for _, p := range given {
			t.line("%s", tsWrite(camel(p.name), p.typ, camel(p.name)))
		}
		writeTSReturn(t, c)
	})
	t.line("}")
}

// tsSignature adds the parameter that a result is written into, and returns the type that the call returns.
func tsSignature(c *call, params []string) ([]string, string) {
	switch r := c.result; {
	case r == nil:
		return params, "void"
	case r.kind == list && r.elem.kind == number:
		return append(params, "into?: Float64Array"), "Float64Array"
	case r.kind == list:
		return append(params, "into: "+tsResultType(r.elem)+"[]"), "number"
	case tsFills(r):
		params = append(params, "into: "+tsResultType(r))
	}
	if c.maybe {
		return params, tsResultType(c.result) + " | undefined"
	}
	return params, tsResultType(c.result)
}

func writeTSReturn(t *text, c *call) {
	r := c.result
	if r == nil {
		t.line("engine.run(Call.%s);", camel(c.name))
		return
	}
	t.line("const reply = engine.run(Call.%s);", camel(c.name))
	switch {
	case r.kind == list && r.elem.kind == number:
		t.line("return reply.numberList(into);")
	case r.kind == list:
		item := tsRead(r.elem, "into[i] ?? "+tsFresh(r.elem))
		t.line("const count = reply.whole();\nfor (let i = 0; i < count; i++) into[i] = %s;\nreturn count;", item)
	case c.maybe:
		t.line("return reply.flag() ? %s : undefined;", tsRead(r, "into"))
	default:
		t.line("return %s;", tsRead(r, "into"))
	}
}
