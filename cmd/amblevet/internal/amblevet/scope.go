package amblevet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

const modulePath = "github.com/amble/amble"

// declaration is a function, a method or a package-level variable.
type declaration struct {
	node       ast.Node
	objects    []types.Object
	uses       []*declaration
	root       bool // simulation code in its own right
	simulation bool // a root, or used by one
}

// graph is the declarations of a package.
type graph []*declaration

func (c *checker) declarations() (g graph) {
	whole := everywhere && (c.Module == nil || c.Module.Version == "") || slices.ContainsFunc(c.files, isMarked)
	for _, file := range c.files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if fn, ok := c.TypesInfo.Defs[decl.Name].(*types.Func); ok {
					root := whole || hasMark(decl.Doc) || servesAbility(fn.Signature())
					g = append(g, &declaration{node: decl, objects: []types.Object{fn}, root: root})
				}
			case *ast.GenDecl:
				g = append(g, c.variables(decl, whole)...)
			}
		}
	}
	g.link(c.TypesInfo)
	return g
}

func (c *checker) variables(decl *ast.GenDecl, whole bool) (g graph) {
	for _, spec := range decl.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
			d := &declaration{node: spec, root: whole}
			for _, name := range spec.Names {
				if v := c.TypesInfo.Defs[name]; v != nil {
					d.objects, d.root = append(d.objects, v), d.root || isAbility(v.Type())
				}
			}
			g = append(g, d)
		}
	}
	return g
}

// link finds what each declaration uses. A method of an interface stands for
// every method of that name, and a variable uses an init function that names it.
func (g graph) link(info *types.Info) {
	byObject, methods := map[types.Object][]*declaration{}, map[string][]*declaration{}
	for _, d := range g {
		for _, object := range d.objects {
			byObject[object] = []*declaration{d}
		}
		if decl, ok := d.node.(*ast.FuncDecl); ok && decl.Recv != nil {
			methods[decl.Name.Name] = append(methods[decl.Name.Name], d)
		}
	}
	for _, d := range g {
		decl, isFunc := d.node.(*ast.FuncDecl)
		isInit := isFunc && decl.Recv == nil && decl.Name.Name == "init"
		for node := range ast.Preorder(d.node) {
			name, _ := node.(*ast.Ident)
			switch object := info.Uses[name].(type) {
			case *types.Func:
				if receiver := object.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
					d.uses = append(d.uses, methods[object.Name()]...)
				}
				d.uses = append(d.uses, byObject[object.Origin()]...)
			case *types.Var:
				for _, variable := range byObject[object] {
					if d.uses = append(d.uses, variable); isInit {
						variable.uses = append(variable.uses, d)
					}
				}
			}
		}
	}
}

func (g graph) markSimulation() {
	var mark func(*declaration)
	mark = func(d *declaration) {
		if !d.simulation {
			d.simulation = true
			for _, used := range d.uses {
				mark(used)
			}
		}
	}
	for _, d := range g {
		if d.root {
			mark(d)
		}
	}
}

// at returns the declaration around a position, or nil.
func (g graph) at(pos token.Pos) *declaration {
	for _, d := range g {
		if d.node.Pos() <= pos && pos < d.node.End() {
			return d
		}
	}
	return nil
}

func (g graph) simulates(pos token.Pos) bool {
	d := g.at(pos)
	return d != nil && d.simulation
}

// servesAbility reports whether a function is a method of an ability, or returns one.
func servesAbility(signature *types.Signature) bool {
	if receiver := signature.Recv(); receiver != nil && isAbility(receiver.Type()) {
		return true
	}
	return slices.ContainsFunc(slices.Collect(signature.Results().Variables()), func(v *types.Var) bool { return isAbility(v.Type()) })
}

// isAbility reports whether t embeds amble.Lifecycle, at any depth.
func isAbility(t types.Type) bool {
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, "Lifecycle")
	field, ok := object.(*types.Var)
	if !ok || !field.Embedded() {
		return false
	}
	embedded := types.Unalias(field.Type())
	if pointer, ok := embedded.(*types.Pointer); ok {
		embedded = types.Unalias(pointer.Elem())
	}
	named, ok := embedded.(*types.Named)
	return ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == modulePath
}
