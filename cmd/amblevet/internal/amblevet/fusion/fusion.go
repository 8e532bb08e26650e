// Package fusion finds float products that a compiler may fuse with an addition.
//
// It follows each product that no conversion has rounded through variables,
// fields and calls. A function is walked once, in source order, into a summary
// that stands in for it at every call, in this package or another.
package fusion

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analyzer reports nothing itself. Its result is a list of [Finding].
var Analyzer = &analysis.Analyzer{
	Name:       "fusion",
	Doc:        "find float products that can reach an addition unrounded",
	Run:        run,
	FactTypes:  []analysis.Fact{new(summary)},
	ResultType: reflect.TypeFor[[]Finding](),
}

// Finding is a product that can be fused.
type Finding struct {
	// Product is an *ast.BinaryExpr, an *ast.AssignStmt such as x *= y, or,
	// when another package multiplies, the expression that calls or names it.
	Product ast.Node
	Foreign *types.Func // that other package's function, if any
	Sink    token.Pos   // where it is added, or handed to code that may add it
}

// IsStandard reports whether a pass is over the standard library.
func IsStandard(pass *analysis.Pass) bool {
	root, _, _ := strings.Cut(pass.Pkg.Path(), "/")
	return (pass.Module == nil || pass.Module.Path == "" || pass.Module.Path == "std") &&
		!strings.Contains(root, ".") && root != "command-line-arguments"
}

// checker holds what is known of one package.
type checker struct {
	pass      *analysis.Pass
	info      *types.Info
	decls     map[*types.Func]*ast.FuncDecl
	methods   map[string][]*types.Func // by name
	summaries map[*types.Func]*summary
	findings  map[ast.Node]Finding
	floaty    map[types.Type]bool
}

func run(pass *analysis.Pass) (any, error) {
	if IsStandard(pass) {
		return []Finding(nil), nil
	}
	c := &checker{
		pass: pass, info: pass.TypesInfo,
		decls: map[*types.Func]*ast.FuncDecl{}, methods: map[string][]*types.Func{},
		summaries: map[*types.Func]*summary{}, findings: map[ast.Node]Finding{}, floaty: map[types.Type]bool{},
	}
	functions, globals := c.index()
	for _, fn := range functions {
		if s := c.summaryOf(fn); fn.Exported() && !s.empty() {
			pass.ExportObjectFact(fn, s)
		}
	}
	w := c.newWalker()
	for _, decl := range globals {
		w.walk(decl)
	}
	return slices.SortedFunc(maps.Values(c.findings), func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Product.Pos(), b.Product.Pos()), cmp.Compare(a.Product.End(), b.Product.End()))
	}), nil
}

func (c *checker) index() (functions []*types.Func, globals []*ast.GenDecl) {
	for _, file := range c.pass.Files {
		if strings.HasSuffix(c.pass.Fset.File(file.Pos()).Name(), "_test.go") {
			continue
		}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.GenDecl:
				if decl.Tok == token.VAR {
					globals = append(globals, decl)
				}
			case *ast.FuncDecl:
				if fn, ok := c.info.Defs[decl.Name].(*types.Func); ok && decl.Body != nil {
					functions, c.decls[fn] = append(functions, fn), decl
					if decl.Recv != nil {
						c.methods[fn.Name()] = append(c.methods[fn.Name()], fn)
					}
				}
			}
		}
	}
	return functions, globals
}

func (c *checker) carriesFloat(t types.Type) bool {
	holds, known := c.floaty[t]
	if !known {
		holds = HoldsFloat(t)
		c.floaty[t] = holds
	}
	return holds
}
