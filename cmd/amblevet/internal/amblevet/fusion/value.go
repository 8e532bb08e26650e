package fusion

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// path names a part of a value: field names, result numbers and "[]" for any
// element, each followed by a slash. Pointers are seen through.
type path string

const element path = "[]/"

func step(name string) path { return path(name + "/") }

// Recursive types and huge structs would otherwise grow these without end.
const (
	maxDepth = 8
	maxFlows = 512
)

// flow says that one part of a value is a bare product, or whatever the caller
// passed as one part of a parameter.
type flow struct {
	At    path
	Param int  // counting a receiver as 0; notParam for a product
	From  path // within the parameter

	product ast.Node    // nil in a summary from another package
	foreign *types.Func // whose product it is, if from another package
}

const notParam = -1

// value is all the flows into an expression or a variable.
type value []flow

func productAt(node ast.Node) value { return value{{Param: notParam, product: node}} }

// with returns the union of v and w, leaving both as they are.
func (v value) with(w value) value {
	v = slices.Clip(v)
	for _, f := range w {
		if (len(v) < maxFlows || f.Param == notParam) && !slices.Contains(v, f) {
			v = append(v, f)
		}
	}
	return v
}

// part returns the flows into one part of v.
func (v value) part(p path) (part value) {
	for _, f := range v {
		if rest, ok := strings.CutPrefix(string(f.At), string(p)); ok {
			f.At = path(rest)
			part = append(part, f)
		} else if rest, ok := strings.CutPrefix(string(p), string(f.At)); ok && f.Param != notParam {
			if f.At, f.From = "", f.From+path(rest); f.From.shallow() {
				part = append(part, f)
			}
		}
	}
	return part
}

// under returns a value that has v as one part.
func (v value) under(p path) (whole value) {
	for _, f := range v {
		if f.At = p + f.At; f.At.shallow() {
			whole = append(whole, f)
		}
	}
	return whole
}

// without returns v after one part of it is overwritten.
func (v value) without(p path) value {
	return slices.DeleteFunc(slices.Clone(v), func(f flow) bool { return strings.HasPrefix(string(f.At), string(p)) })
}

func (p path) shallow() bool { return strings.Count(string(p), "/") <= maxDepth }
