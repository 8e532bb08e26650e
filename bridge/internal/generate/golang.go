package main

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// What the wasm module's Go and the C library's Go have in common.

// writeImports writes the import of each of some packages that a body uses, and then the body.
func writeImports(a *api, t *text, body string, others ...string) {
	paths := maps.Clone(a.imports)
	for _, other := range append(others, module+"/bridge/internal/calls", module+"/bridge/internal/engine") {
		paths[other] = true
	}
	t.line("import (")
	for _, ours := range []bool{false, true} {
		for _, p := range slices.Sorted(maps.Keys(paths)) {
			if strings.HasPrefix(p, module) == ours && regexp.MustCompile(`[^."\w]`+path.Base(p)+`\.[A-Z]`).MatchString(body) {
				t.line("%q", p)
			}
		}
		t.line("")
	}
	t.line(")\n\n%s", body)
}

// local names the variable that holds a parameter, so that it hides no package.
func local(p field) string { return p.name + "Arg" }

func roomFor(c *call, p field) string { return camel(c.name) + capital(p.name) }

// writeRoom declares what is kept from call to call. Lists of arguments are, if lists is set.
func writeRoom(a *api, t *text, lists bool) {
	t.line("// room is what calls reuse.\ntype room struct {")
	for _, c := range a.calls {
		for _, p := range c.params {
			if p.kind == into || p.kind == scratch || lists && p.kind == list && p.elem.kind >= geometry {
				t.line("%s %s", roomFor(c, p), p.goName)
			}
		}
	}
	t.line("}\n")
}

// writeInvocation makes the call with its locals, and leaves the variables result and found.
// owner has the fields engine and room.
func writeInvocation(t *text, c *call, owner string) {
	var args, results []string
	kept := ""
	for _, p := range c.params {
		room := owner + ".room." + roomFor(c, p)
		switch p.kind {
		case theEngine:
			args = append(args, "&"+owner+".engine")
		case into:
			args, kept = append(args, room+"[:0]"), room
		case scratch:
			args = append(args, "&"+room)
		default:
			args = append(args, local(p))
		}
	}
	for i, has := range []bool{c.result != nil, c.maybe, c.fails} {
		if has {
			results = append(results, []string{"result", "found", "err"}[i])
		}
	}
	invocation := fmt.Sprintf("calls.%s(%s)", c.name, strings.Join(args, ", "))
	switch {
	case results == nil:
		t.line("%s", invocation)
	case c.result == nil:
		t.line("engine.Check(%s)", invocation)
	default:
		if t.line("%s := %s", strings.Join(results, ", "), invocation); c.fails {
			t.line("engine.Check(err)")
		}
	}
	if kept != "" {
		t.line("%s = result", kept)
	}
}
