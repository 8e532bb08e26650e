package amblevet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

var (
	unordered = strings.Fields(`maps.All maps.Keys maps.Values golang.org/x/exp/maps.Keys golang.org/x/exp/maps.Values
		(*sync.Map).Range (reflect.Value).MapKeys (reflect.Value).MapRange (reflect.Value).Seq (reflect.Value).Seq2`)
	orderless = strings.Fields("slices.Sorted slices.SortedFunc slices.SortedStableFunc maps.Collect maps.Insert")
	sorting   = strings.Fields(`slices.Sort slices.SortFunc slices.SortStableFunc
		sort.Float64s sort.Ints sort.Slice sort.SliceStable sort.Sort sort.Stable sort.Strings`)
)

const (
	mapProblem = "map order differs on every run"
	mapRemedy  = "range over slices.Sorted(maps.Keys(m)), or keep a slice"
)

func (c *checker) checkMaps(file *ast.File) {
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.RangeStmt:
			if c.rangesOverMap(node) && !c.orderIsHarmless(node, following(node, stack)) {
				c.report(node.X, categoryMap, mapProblem, mapRemedy, c.sortKeys(file, node)...)
			}
		case *ast.CallExpr:
			if c.calls(node, unordered) && !c.orderIsRemoved(node, stack) {
				c.report(node, categoryMap, mapProblem, mapRemedy)
			}
		}
		return true
	})
}

func (c *checker) calls(node ast.Node, names []string) bool {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := typeutil.Callee(c.TypesInfo, call).(*types.Func)
	return ok && slices.Contains(names, fn.FullName())
}

func (c *checker) rangesOverMap(loop *ast.RangeStmt) bool {
	return isMap(c.TypesInfo.TypeOf(loop.X)) || c.calls(loop.X, unordered)
}

// isMap also accepts a type parameter such as M ~map[K]V.
func isMap(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Map:
		return true
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), isMap)
	case *types.Union:
		return isMap(t.Term(0).Type())
	}
	return false
}

// orderIsRemoved reports whether what a call yields is sorted, or is left to the check of a loop.
func (c *checker) orderIsRemoved(call *ast.CallExpr, stack []ast.Node) bool {
	parent, above := stack[len(stack)-1], stack[:len(stack)-1]
	switch parent := parent.(type) {
	case *ast.RangeStmt:
		return parent.X == call
	case *ast.AssignStmt:
		return len(parent.Lhs) == 1 && c.sortedNext(parent.Lhs[0], following(parent, above))
	case *ast.CallExpr:
		return c.calls(parent, orderless) ||
			c.calls(parent, []string{"slices.Collect", "slices.AppendSeq"}) && c.orderIsRemoved(parent, above)
	}
	return false
}

// following returns the statements after one in its block.
func following(stmt ast.Stmt, stack []ast.Node) []ast.Stmt {
	var list []ast.Stmt
	switch parent := stack[len(stack)-1].(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	}
	return list[slices.Index(list, stmt)+1:]
}

// sortedNext reports whether the first statement to mention a slice sorts it.
func (c *checker) sortedNext(slice ast.Expr, statements []ast.Stmt) bool {
	for _, stmt := range statements {
		if mentions(stmt, slice) {
			expr, ok := stmt.(*ast.ExprStmt)
			return ok && c.calls(expr.X, sorting) && mentions(expr.X.(*ast.CallExpr).Args[0], slice)
		}
	}
	return false
}

func mentions(within ast.Node, expr ast.Expr) bool {
	for node := range ast.Preorder(within) {
		if other, ok := node.(ast.Expr); ok && sameText(other, expr) {
			return true
		}
	}
	return false
}

func sameText(a, b ast.Expr) bool { return types.ExprString(a) == types.ExprString(b) }

// sortKeys returns the edits that make a loop go in the order of its keys, if that is simple.
func (c *checker) sortKeys(file *ast.File, loop *ast.RangeStmt) []analysis.TextEdit {
	m, ok := c.TypesInfo.TypeOf(loop.X).Underlying().(*types.Map)
	if !ok || loop.Tok != token.DEFINE || !c.repeatable(loop.X) || !isBasic(m.Key(), types.IsOrdered) {
		return nil
	}
	key := types.ExprString(loop.Key)
	if key == "_" {
		if key = "key"; mentions(loop, ast.NewIdent(key)) {
			return nil
		}
	}
	slicesPrefix, importSlices, slicesOK := c.importing(file, loop.Pos(), "slices")
	mapsPrefix, importMaps, mapsOK := c.importing(file, loop.Pos(), "maps")
	if !slicesOK || !mapsOK || mentions(loop.X, ast.NewIdent(key)) {
		return nil
	}
	header := "_, " + key + " := range " + slicesPrefix + "Sorted(" + mapsPrefix + "Keys(" + c.source(loop.X) + ")) {"
	if !isBlank(loop.Value) {
		if _, isStar := loop.X.(*ast.StarExpr); isStar || c.redeclares(loop) {
			return nil
		}
		header += "\n" + c.source(loop.Value) + " := " + c.source(loop.X) + "[" + key + "];"
	}
	edit := analysis.TextEdit{Pos: loop.Key.Pos(), End: loop.Body.Lbrace + 1, NewText: []byte(header)}
	return slices.Concat(importMaps, importSlices, []analysis.TextEdit{edit})
}

// redeclares reports whether a loop's body declares the name of its value again.
func (c *checker) redeclares(loop *ast.RangeStmt) bool {
	return c.TypesInfo.Scopes[loop.Body].Lookup(types.ExprString(loop.Value)) != nil
}

func isBlank(expr ast.Expr) bool { return expr == nil || types.ExprString(expr) == "_" }

func isBasic(t types.Type, kind types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kind != 0
}
