package fusion

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// summary is what a function does with bare products once it is inlined. Any
// function may be, since a profile raises the compiler's limit on size.
type summary struct {
	Added   value // parts of parameters that reach an addition
	Results value // under the number of each result
	Stored  value // written through pointers, under the number of each parameter
}

func (*summary) AFact() {}

func (s *summary) empty() bool { return len(s.Added)+len(s.Results)+len(s.Stored) == 0 }

func (c *checker) summaryOf(fn *types.Func) *summary {
	fn = fn.Origin()
	if s, known := c.summaries[fn]; known {
		return s
	}
	s := new(summary)
	c.summaries[fn] = s // empty while it is walked, which ends recursion
	if decl := c.decls[fn]; decl != nil {
		if walked := c.summarize(fn.Signature(), decl.Body); !neverInlined(decl) {
			*s = walked
		}
	} else if fn.Pkg() != nil && fn.Pkg() != c.pass.Pkg {
		c.pass.ImportObjectFact(fn, s)
	}
	return s
}

func neverInlined(decl *ast.FuncDecl) bool {
	return decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, func(c *ast.Comment) bool { return c.Text == "//go:noinline" })
}

func (c *checker) summarize(signature *types.Signature, body *ast.BlockStmt) (s summary) {
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	w := c.newWalker()
	for i, param := range params {
		w.variables[param] = value{{Param: i}}
	}
	s.Results = w.body(signature, body)
	s.Added = w.added
	for i, param := range params {
		if isReference(param.Type()) {
			changed := slices.DeleteFunc(slices.Clone(w.variables[param]), func(f flow) bool { return f.Param == i && f.At == f.From })
			s.Stored = append(s.Stored, changed.under(result(i))...)
		}
	}
	return s
}

// argument is what a call passes, and the memory that it may let the callee write.
type argument struct {
	value  value
	places []place
}

// call returns the results of a call, each under its number.
func (w *walker) call(call *ast.CallExpr) value {
	fun := ast.Unparen(call.Fun)
	if w.info.Types[fun].IsType() {
		if v := w.eval(call.Args[0]); !MayBe(w.info.TypeOf(fun), types.IsFloat) {
			return v.under(result(0)) // converting a struct rounds nothing
		}
		return nil
	}
	args := w.arguments(call)
	if literal := w.closure(fun); literal != nil {
		return w.inline(literal, args)
	}
	switch callee := typeutil.Callee(w.info, call).(type) {
	case *types.Builtin:
		return w.builtin(callee.Name(), args)
	case *types.Func:
		if selector, ok := fun.(*ast.SelectorExpr); ok {
			if selection := w.info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
				embedded := fieldPath(selection)
				args = slices.Insert(args, 0, argument{w.eval(selector.X).part(embedded), within(w.places(selector.X), embedded)})
			}
		}
		var results value
		for _, fn := range w.implementations(callee) {
			results = results.with(w.apply(call, fn, args))
		}
		return results
	}
	// A function value may be known, and so inlined, once its caller is inlined.
	w.eval(fun)
	for _, arg := range args {
		w.add(arg.value, call.Pos())
	}
	return nil
}

func (w *walker) arguments(call *ast.CallExpr) (args []argument) {
	signature, _ := w.info.TypeOf(call.Fun).Underlying().(*types.Signature)
	values := w.evalList(call.Args)
	for i, v := range values {
		arg := argument{value: v}
		if len(values) == len(call.Args) {
			arg.places = w.places(call.Args[i])
		}
		if signature != nil && signature.Variadic() && !call.Ellipsis.IsValid() && i >= signature.Params().Len()-1 {
			if arg = (argument{value: v.under(element)}); i >= signature.Params().Len() {
				arg.value, args = args[len(args)-1].value.with(arg.value), args[:len(args)-1]
			}
		}
		args = append(args, arg)
	}
	return args
}

func (w *walker) builtin(name string, args []argument) (results value) {
	switch {
	case name == "append":
		for _, arg := range args {
			results = results.with(arg.value.under(result(0)))
		}
	case name == "copy" && len(args) == 2:
		w.store(args[0].places, args[1].value)
	}
	return results
}

// implementations returns the functions that a call may reach. The compiler
// can see through an interface to a method of this package.
func (w *walker) implementations(fn *types.Func) []*types.Func {
	if receiver := fn.Signature().Recv(); receiver == nil || !types.IsInterface(receiver.Type()) {
		return []*types.Func{fn}
	}
	return slices.DeleteFunc(slices.Clone(w.methods[fn.Name()]), func(method *types.Func) bool {
		return method.Signature().Params().Len() != fn.Signature().Params().Len()
	})
}

// apply plays a function's summary at the place that calls it.
func (w *walker) apply(site ast.Expr, fn *types.Func, args []argument) value {
	resolve := func(flows value) (v value) {
		for _, f := range flows {
			switch {
			case f.Param == notParam:
				if f.product == nil || fn.Pkg() != w.pass.Pkg {
					f.product, f.foreign = site, fn
				}
				v = v.with(value{f})
			case f.Param < len(args):
				v = v.with(args[f.Param].value.part(f.From).under(f.At))
			}
		}
		return v
	}
	s := w.summaryOf(fn)
	w.add(resolve(s.Added), site.Pos())
	stored := resolve(s.Stored)
	for i, arg := range args {
		w.store(arg.places, stored.part(result(i)))
	}
	return resolve(s.Results)
}
