package fusion

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// walker follows products through one function and the closures within it.
//
// Branches are not told apart, since inlining can remove any of them. Loops are
// walked once: a value carried round a loop is merged with another, and so rounded.
type walker struct {
	*checker
	variables map[*types.Var]value
	aliases   map[*types.Var][]place // what a pointer or slice refers to
	closures  map[*types.Var]*ast.FuncLit
	active    map[*ast.FuncLit]bool
	frame     *frame
	added     value // parts of parameters that reach an addition
}

// frame is the function or closure that a return statement leaves.
type frame struct {
	signature *types.Signature
	results   value
}

// place is a part of a variable.
type place struct {
	root *types.Var
	path path
}

func (c *checker) newWalker() *walker {
	return &walker{
		checker:   c,
		variables: map[*types.Var]value{}, aliases: map[*types.Var][]place{},
		closures: map[*types.Var]*ast.FuncLit{}, active: map[*ast.FuncLit]bool{},
	}
}

// body walks a function whose parameters are set, and returns its results.
func (w *walker) body(signature *types.Signature, body *ast.BlockStmt) value {
	outer := w.frame
	w.frame = &frame{signature: signature}
	defer func() { w.frame = outer }()
	w.walk(body)
	return w.frame.results
}

func (w *walker) walk(node ast.Node) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			w.assignStmt(node)
		case *ast.ValueSpec:
			var names []ast.Expr
			for _, name := range node.Names {
				names = append(names, name)
			}
			w.assign(names, node.Values)
		case *ast.IncDecStmt:
			w.add(w.eval(node.X), node.TokPos)
		case *ast.RangeStmt:
			w.overwrite(node.Value, w.eval(node.X).part(element))
			w.walk(node.Body)
		case *ast.ReturnStmt:
			w.returnStmt(node)
		case ast.Expr:
			w.eval(node)
		default:
			return true
		}
		return false
	})
}

func (w *walker) assignStmt(stmt *ast.AssignStmt) {
	target, operand := stmt.Lhs[0], stmt.Rhs[0]
	switch stmt.Tok {
	case token.ADD_ASSIGN, token.SUB_ASSIGN:
		w.overwrite(target, w.arithmetic(stmt, target, token.ADD, operand))
	case token.MUL_ASSIGN:
		w.overwrite(target, w.arithmetic(stmt, target, token.MUL, operand))
	case token.QUO_ASSIGN:
		w.overwrite(target, w.arithmetic(stmt, target, token.QUO, operand))
	default:
		w.assign(stmt.Lhs, stmt.Rhs)
	}
}

func (w *walker) assign(targets, sources []ast.Expr) {
	if len(targets) == 1 && len(sources) == 1 && w.bindClosure(targets[0], sources[0]) {
		return
	}
	values := w.evalList(sources)
	for i, target := range targets[:min(len(targets), len(values))] {
		if _, isName := target.(*ast.Ident); !isName {
			w.eval(target) // an index may do arithmetic
		}
		v := w.variable(target)
		if v == nil || !isReference(v.Type()) {
			w.overwrite(target, values[i])
			continue
		}
		w.variables[v] = w.variables[v].with(values[i])
		if len(targets) == len(sources) {
			for _, p := range w.places(sources[i]) {
				if p.root != v && !slices.Contains(w.aliases[v], p) {
					w.aliases[v] = append(w.aliases[v], p)
				}
			}
		}
	}
}

func (w *walker) returnStmt(stmt *ast.ReturnStmt) {
	values := w.evalList(stmt.Results)
	if len(stmt.Results) == 0 {
		for named := range w.frame.signature.Results().Variables() {
			values = append(values, w.variables[named])
		}
	}
	for i, v := range values {
		w.frame.results = w.frame.results.with(v.under(result(i)))
	}
}

func result(index int) path { return step(strconv.Itoa(index)) }

// variable returns the variable that an expression names, or nil.
func (w *walker) variable(expr ast.Expr) *types.Var {
	name, _ := ast.Unparen(expr).(*ast.Ident)
	v, _ := w.info.ObjectOf(name).(*types.Var)
	return v
}

// places returns the memory that an expression denotes or points to, under each of its names.
func (w *walker) places(expr ast.Expr) []place {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if v := w.variable(expr); v != nil {
			return append([]place{{root: v}}, w.aliases[v]...)
		}
	case *ast.SelectorExpr:
		if selection := w.info.Selections[expr]; selection != nil {
			return within(w.places(expr.X), fieldPath(selection))
		}
		return w.places(expr.Sel)
	case *ast.IndexExpr:
		return within(w.places(expr.X), element)
	case *ast.SliceExpr:
		return w.places(expr.X)
	case *ast.StarExpr:
		return w.places(expr.X)
	case *ast.UnaryExpr:
		return w.places(expr.X)
	}
	return nil
}

func within(places []place, p path) []place {
	for i := range places {
		places[i].path += p
	}
	return places
}

// fieldPath returns the way to a field, or to a method's receiver, through embedded fields.
func fieldPath(selection *types.Selection) (p path) {
	indices, t := selection.Index(), selection.Recv()
	if selection.Kind() != types.FieldVal {
		indices = indices[:len(indices)-1]
	}
	for _, index := range indices {
		field := asStruct(t).Field(index)
		p, t = p+step(field.Name()), field.Type()
	}
	return p
}

// overwrite stores v. The old value is forgotten if the store always happens:
// that is, in the block that declares the variable, and not to one element of many.
func (w *walker) overwrite(target ast.Expr, v value) {
	places := w.places(target)
	if len(places) == 1 {
		p := places[0]
		if p.root.Parent() == w.pass.Pkg.Scope().Innermost(target.Pos()) && !strings.Contains(string(p.path), string(element)) {
			w.variables[p.root] = w.variables[p.root].without(p.path)
		}
	}
	w.store(places, v)
}

func (w *walker) store(places []place, v value) {
	for _, p := range places {
		w.variables[p.root] = w.variables[p.root].with(v.under(p.path))
	}
}

func (w *walker) load(places []place) (v value) {
	for _, p := range places {
		v = v.with(w.variables[p.root].part(p.path))
	}
	return v
}

// add records that v reaches an addition, or code that may add it.
func (w *walker) add(v value, sink token.Pos) {
	for _, f := range v {
		if f.Param != notParam {
			w.added = w.added.with(value{{Param: f.Param, From: f.From}})
		} else if _, known := w.findings[f.product]; !known {
			w.findings[f.product] = Finding{Product: f.product, Foreign: f.foreign, Sink: sink}
		}
	}
}
