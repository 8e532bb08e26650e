package fusion

import (
	"go/ast"
	"go/token"
	"go/types"
)

// eval walks an expression and returns what flows out of it.
func (w *walker) eval(expr ast.Expr) value {
	if tv := w.info.Types[expr]; expr == nil || tv.Value != nil || tv.IsType() {
		return nil
	}
	if v := w.evalUntyped(expr); len(v) > 0 && w.carriesFloat(w.info.TypeOf(expr)) {
		return v
	}
	return nil
}

func (w *walker) evalUntyped(expr ast.Expr) value {
	switch expr := expr.(type) {
	case *ast.Ident:
		w.escape(expr)
		return w.load(w.places(expr))
	case *ast.FuncLit:
		w.escape(expr)
	case *ast.SelectorExpr:
		w.escape(expr)
		if selection := w.info.Selections[expr]; selection != nil {
			return w.eval(expr.X).part(fieldPath(selection))
		}
		return w.load(w.places(expr))
	case *ast.IndexExpr:
		w.eval(expr.Index)
		return w.eval(expr.X).part(element)
	case *ast.SliceExpr:
		w.evalList([]ast.Expr{expr.Low, expr.High, expr.Max})
		return w.eval(expr.X)
	case *ast.ParenExpr:
		return w.eval(expr.X)
	case *ast.StarExpr:
		return w.eval(expr.X)
	case *ast.UnaryExpr: // a negated product fuses too
		return w.eval(expr.X)
	case *ast.TypeAssertExpr:
		w.eval(expr.X)
	case *ast.BinaryExpr:
		return w.arithmetic(expr, expr.X, expr.Op, expr.Y)
	case *ast.CompositeLit:
		return w.composite(expr)
	case *ast.CallExpr:
		if _, several := w.info.TypeOf(expr).(*types.Tuple); several {
			return w.call(expr)
		}
		return w.call(expr).part(result(0))
	}
	return nil
}

// evalList evaluates a list of expressions, or one call with several results.
func (w *walker) evalList(exprs []ast.Expr) (values []value) {
	for _, expr := range exprs {
		v := w.eval(expr)
		tuple, several := w.info.TypeOf(expr).(*types.Tuple)
		if _, isCall := ast.Unparen(expr).(*ast.CallExpr); !several || !isCall {
			values = append(values, v)
			continue
		}
		for i := range tuple.Len() {
			values = append(values, v.part(result(i)))
		}
	}
	return values
}

func (w *walker) arithmetic(node ast.Node, x ast.Expr, op token.Token, y ast.Expr) value {
	operands := w.eval(x).with(w.eval(y))
	left, right := number(w.info.Types[x].Value), number(w.info.Types[y].Value)
	switch {
	case op == token.ADD || op == token.SUB:
		w.add(operands, node.Pos())
	case op != token.MUL && op != token.QUO:
	case MayBe(w.info.TypeOf(x), types.IsComplex): // its additions are built in
		w.add(productAt(node), node.Pos())
	case !MayBe(w.info.TypeOf(x), types.IsFloat):
	case op == token.MUL && (left == 2 || right == 2): // compiled as x + x, and exact
	case op == token.MUL || isPowerOfTwo(right):
		return productAt(node)
	}
	return nil
}

func (w *walker) composite(literal *ast.CompositeLit) (v value) {
	fields := asStruct(w.info.TypeOf(literal))
	for i, item := range literal.Elts {
		at := element
		if fields != nil {
			at = step(fields.Field(i).Name())
		}
		if pair, keyed := item.(*ast.KeyValueExpr); keyed {
			if item = pair.Value; fields != nil {
				at = step(types.ExprString(pair.Key))
			} else {
				w.eval(pair.Key)
			}
		}
		v = v.with(w.eval(item).under(at))
	}
	return v
}
