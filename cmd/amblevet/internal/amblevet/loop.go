package amblevet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// mapLoop decides whether the rounds of a loop over a map can go in any order.
// They can if each statement is of a kind that commutes, and no round reads
// what another writes.
type mapLoop struct {
	*checker
	loop   *ast.RangeStmt
	after  []ast.Stmt
	reads  []ast.Expr
	writes []ast.Expr
}

func (c *checker) orderIsHarmless(loop *ast.RangeStmt, after []ast.Stmt) bool {
	if isBlank(loop.Key) && isBlank(loop.Value) {
		return true
	}
	l := &mapLoop{checker: c, loop: loop, after: after}
	return loop.Tok == token.DEFINE && l.commutes(loop.Body) && !slices.ContainsFunc(l.reads, l.seesOtherRounds)
}

func (l *mapLoop) commutes(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case nil:
		return true
	case *ast.BlockStmt:
		return !slices.ContainsFunc(stmt.List, func(s ast.Stmt) bool { return !l.commutes(s) })
	case *ast.IfStmt:
		l.reads = append(l.reads, stmt.Cond)
		return l.commutes(stmt.Init) && l.commutes(stmt.Body) && l.commutes(stmt.Else)
	case *ast.BranchStmt:
		return stmt.Tok == token.CONTINUE && stmt.Label == nil
	case *ast.IncDecStmt:
		return l.owned(stmt.X) || l.accumulates(stmt.X)
	case *ast.ExprStmt:
		call := l.builtin(stmt.X, "delete")
		return call != nil && len(call.Args) == 2 && l.owned(&ast.IndexExpr{X: call.Args[0], Index: call.Args[1]})
	case *ast.AssignStmt:
		return l.assignmentCommutes(stmt)
	}
	return false
}

func (l *mapLoop) assignmentCommutes(stmt *ast.AssignStmt) bool {
	target := stmt.Lhs[0]
	if call := l.builtin(stmt.Rhs[0], "append"); call != nil && len(stmt.Lhs) == 1 && sameText(call.Args[0], target) && l.sortedNext(target, l.after) {
		l.reads, l.writes = append(l.reads, call.Args[1:]...), append(l.writes, target)
		return true
	}
	l.reads = append(l.reads, stmt.Rhs...)
	if !slices.ContainsFunc(stmt.Lhs, func(e ast.Expr) bool { return !l.owned(e) }) {
		return true
	}
	return (stmt.Tok == token.ADD_ASSIGN || stmt.Tok == token.SUB_ASSIGN || stmt.Tok == token.OR_ASSIGN) && l.accumulates(target)
}

// accumulates accepts an integer total. A float one is rounded at each step, so order counts.
func (l *mapLoop) accumulates(target ast.Expr) bool {
	if index, ok := target.(*ast.IndexExpr); ok {
		l.reads, l.writes = append(l.reads, index.Index), append(l.writes, index.X)
	} else {
		l.writes = append(l.writes, target)
	}
	return isBasic(l.TypesInfo.TypeOf(target), types.IsInteger)
}

// owned reports whether only this round writes a target: it is one of the
// round's variables or an entry under the round's key, or a field of those.
func (l *mapLoop) owned(target ast.Expr) bool {
	switch target := target.(type) {
	case *ast.Ident:
		return target.Name == "_" || l.isLocal(l.TypesInfo.ObjectOf(target))
	case *ast.SelectorExpr:
		return l.owned(target.X)
	case *ast.IndexExpr:
		l.writes = append(l.writes, target.X)
		return l.underKey(target)
	}
	return false
}

func (l *mapLoop) underKey(entry *ast.IndexExpr) bool {
	index, _ := entry.Index.(*ast.Ident)
	key, _ := l.loop.Key.(*ast.Ident)
	return index != nil && l.TypesInfo.ObjectOf(index) == l.TypesInfo.ObjectOf(key)
}

func (l *mapLoop) isLocal(object types.Object) bool {
	return object != nil && l.loop.Pos() <= object.Pos() && object.Pos() < l.loop.End()
}

func (l *mapLoop) builtin(expr ast.Expr, name string) *ast.CallExpr {
	if call, ok := expr.(*ast.CallExpr); ok && typeutil.Callee(l.TypesInfo, call) == types.Universe.Lookup(name) {
		return call
	}
	return nil
}

// seesOtherRounds reports whether an expression can depend on the rounds before.
func (l *mapLoop) seesOtherRounds(read ast.Expr) (sees bool) {
	ast.Inspect(read, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IndexExpr:
			if l.underKey(node) && l.repeatable(node.X) {
				return false
			}
		case *ast.CallExpr:
			sees = sees || l.sharesState(node)
		case *ast.UnaryExpr:
			sees = sees || node.Op == token.ARROW
		}
		if expr, ok := node.(ast.Expr); ok {
			sees = sees || slices.ContainsFunc(l.writes, func(written ast.Expr) bool { return sameText(written, expr) })
		}
		return !sees
	})
	return sees
}

// sharesState reports whether a call is handed something from outside the
// loop that it could change, such as a random source.
func (l *mapLoop) sharesState(call *ast.CallExpr) bool {
	if _, isBuiltin := typeutil.Callee(l.TypesInfo, call).(*types.Builtin); isBuiltin || l.TypesInfo.Types[call.Fun].IsType() {
		return false
	}
	for node := range ast.Preorder(call) {
		name, _ := node.(*ast.Ident)
		if v, ok := l.TypesInfo.Uses[name].(*types.Var); ok && !v.IsField() && !l.isLocal(v) && !isBasic(v.Type(), types.IsConstType) {
			return true
		}
	}
	return false
}
