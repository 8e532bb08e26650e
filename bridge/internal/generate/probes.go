package main

import (
	"fmt"
	"strings"
)

// writeProbes writes a way to make each call with the arguments that bindings/c/test/misuse.c chooses.
func writeProbes(a *api, t *text) {
	var table []string
	for _, c := range a.calls {
		args, handles, pointers := []string{"p->engine"}, 0, 0
		t.line("static amble_status probe_%s(probe *p) {", snake(c.name))
		for _, p := range cParams(c) {
			switch {
			case p.role == value && (p.of.kind == object || p.of.kind == anyHandle):
				args, handles = append(args, fmt.Sprintf("p->handles[%d]", handles)), handles+1
			case p.role == value && p.of.kind == whole && p.of.goName == "amble.ID":
				args = append(args, "p->id")
			case p.role == value:
				t.line("  static const %s;", p.declaration())
				args = append(args, p.name)
			case p.role == itemCount:
				args = append(args, "1")
			case p.role == capacity:
				args = append(args, "p->capacity")
			case p.role == input && p.of.required().kind != record && p.of.kind != str:
				args = append(args, "NULL") // settings
			default:
				source := map[role]string{input: "p->zeros", items: "p->zeros", buffer: "p->buffer", count: "&p->count"}[p.role]
				if source == "" {
					source = "p->result"
				}
				if p.role == buffer {
					t.line("  p->item_size = sizeof(%s);", p.base)
				}
				args, pointers = append(args, fmt.Sprintf("p->null_at == %d ? NULL : (void *)%s", pointers, source)), pointers+1
			}
		}
		t.line("  return %s(%s);\n}\n", cName(c.name), strings.Join(args, ", "))
		makes := c.result != nil && c.result.kind == object
		table = append(table, fmt.Sprintf("  {%q, probe_%s, %d, %d, %t},", cName(c.name), snake(c.name), handles, pointers, makes))
	}
	t.line("static const call calls[] = {\n%s\n};", strings.Join(table, "\n"))
}
