package fusion

import (
	"go/ast"
	"go/types"
)

// bindClosure notes that a new local variable names a function literal.
func (w *walker) bindClosure(target, source ast.Expr) bool {
	literal, isLiteral := ast.Unparen(source).(*ast.FuncLit)
	name, _ := target.(*ast.Ident)
	v, isNew := w.info.Defs[name].(*types.Var)
	if !isLiteral || !isNew || v.Parent() == w.pass.Pkg.Scope() {
		return false
	}
	w.closures[v] = literal
	return true
}

// closure returns the function literal that an expression is or names, or nil.
func (w *walker) closure(expr ast.Expr) *ast.FuncLit {
	if literal, ok := expr.(*ast.FuncLit); ok {
		return literal
	}
	return w.closures[w.variable(expr)]
}

// inline walks a closure at a call, so that it sees its captured variables as they are then.
func (w *walker) inline(literal *ast.FuncLit, args []argument) value {
	if w.active[literal] {
		return nil
	}
	w.active[literal] = true
	defer delete(w.active, literal)
	signature := w.info.TypeOf(literal).(*types.Signature)
	for i, arg := range args[:min(len(args), signature.Params().Len())] {
		param := signature.Params().At(i)
		if w.variables[param] = arg.value; isReference(param.Type()) {
			w.aliases[param] = arg.places
		}
	}
	return w.body(signature, literal.Body)
}

// escape handles a function that is used as a value. Its callers are unknown, so they may add its results.
func (w *walker) escape(expr ast.Expr) {
	var results value
	name, _ := expr.(*ast.Ident)
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	if fn, ok := w.info.Uses[name].(*types.Func); ok {
		results = w.apply(expr, fn, nil)
	} else if literal := w.closure(expr); literal != nil {
		results = w.inline(literal, nil)
	}
	w.add(results, expr.Pos())
}
