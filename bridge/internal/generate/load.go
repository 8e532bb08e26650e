package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// loader reads one package's declarations.
type loader struct {
	api
	pkg      *packages.Package
	docs     map[types.Object]string // of types and fields
	byGoName map[string]*typ
}

func load(pattern string) (*api, error) {
	const mode = packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo | packages.NeedModule
	found, err := packages.Load(&packages.Config{Mode: mode}, pattern)
	if err != nil {
		return nil, err
	}
	pkg := found[0]
	if len(pkg.Errors) > 0 {
		return nil, pkg.Errors[0]
	}
	l := &loader{api: api{root: pkg.Module.Dir, imports: map[string]bool{}}, pkg: pkg, docs: map[types.Object]string{}, byGoName: map[string]*typ{}}
	l.readComments()
	var faults []error
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.IsExported() {
				if err := l.addCall(fn); err != nil {
					faults = append(faults, fmt.Errorf("%s: %s: %w", pkg.Fset.Position(fn.Pos()), fn.Name, err))
				}
			}
		}
	}
	for path := range l.imports {
		files, _ := filepath.Glob(filepath.Join(l.root, strings.TrimPrefix(path, module), "*.go"))
		l.sources = append(append(l.sources, files...), filepath.Join(l.root, strings.TrimPrefix(path, module)))
	}
	slices.SortStableFunc(l.calls, func(a, b *call) int { return strings.Compare(a.file, b.file) })
	return &l.api, errors.Join(faults...)
}

func (l *loader) readComments() {
	for _, file := range l.pkg.Syntax {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.GenDecl:
				for _, spec := range node.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok {
						l.docs[l.pkg.TypesInfo.Defs[spec.Name]] = sentence(spec.Name.Name, node.Doc.Text()+spec.Doc.Text())
					}
				}
			case *ast.Field:
				for _, name := range node.Names {
					l.docs[l.pkg.TypesInfo.Defs[name]] = sentence(name.Name, node.Doc.Text()+node.Comment.Text())
				}
			}
		}
	}
}

func (l *loader) addCall(fn *ast.FuncDecl) error {
	if fn.Doc.Text() == "" {
		return errors.New("needs a comment, which documents it in every language")
	}
	c := &call{
		name:   fn.Name.Name,
		doc:    sentence(fn.Name.Name, fn.Doc.Text()),
		file:   strings.TrimSuffix(filepath.Base(l.pkg.Fset.Position(fn.Pos()).Filename), ".go"),
		native: slices.ContainsFunc(fn.Doc.List, func(c *ast.Comment) bool { return c.Text == "//bridge:native" }),
		extra:  slices.ContainsFunc(fn.Doc.List, func(c *ast.Comment) bool { return c.Text == "//bridge:extra" }),
		nav:    slices.ContainsFunc(fn.Doc.List, func(c *ast.Comment) bool { return c.Text == "//bridge:nav" }),
	}
	signature := l.pkg.TypesInfo.Defs[fn.Name].Type().(*types.Signature)
	for param := range signature.Params().Variables() {
		t, err := l.parameter(param)
		if err != nil {
			return fmt.Errorf("parameter %s: %w", param.Name(), err)
		}
		c.params = append(c.params, field{name: param.Name(), typ: t})
	}
	if err := l.readResults(c, slices.Collect(signature.Results().Variables())); err != nil {
		return fmt.Errorf("result: %w", err)
	}
	l.calls = append(l.calls, c)
	return nil
}

// takenNames are what some language reserves, or generated code calls its own variables.
var takenNames = strings.Fields(`_ engine to reply result results found capacity count status call buffer held owner value
	auto base bool char checked class delete double enum event fixed float function in int is lock long namespace new
	null object operator out params private public ref short signed static string this union void`)

func (l *loader) parameter(param *types.Var) (*typ, error) {
	goName := l.goName(param.Type())
	slice, isSlice := param.Type().(*types.Slice)
	pointer, isPointer := param.Type().(*types.Pointer)
	switch {
	case goName == "*engine.Engine":
		return &typ{kind: theEngine}, nil
	case param.Name() == "into" && isSlice:
		return &typ{kind: into, goName: l.goName(slice)}, nil
	case param.Name() == "scratch" && isPointer:
		return &typ{kind: scratch, goName: l.goName(pointer.Elem())}, nil
	case param.Name() == "" || slices.Contains(takenNames, param.Name()):
		return nil, errors.New("that name is taken in C, C# or TypeScript")
	}
	return l.classify(param.Type(), argument)
}

func (l *loader) readResults(c *call, results []*types.Var) (err error) {
	endsWith := func(name string) bool { return len(results) > 0 && results[len(results)-1].Type().String() == name }
	if c.fails = endsWith("error"); c.fails {
		results = results[:len(results)-1]
	}
	if c.maybe = len(results) == 2 && endsWith("bool"); c.maybe {
		results = results[:1]
	}
	switch len(results) {
	case 0:
		return nil
	case 1:
		if c.result, err = l.classify(results[0].Type(), result); err == nil && c.maybe && c.result.inBuffer() {
			err = errors.New("a list, text or settings cannot come with a bool; return it empty, or an error")
		}
		return err
	}
	return errors.New("there are several; return one record")
}

// inBuffer reports whether a result has no fixed size.
func (t *typ) inBuffer() bool { return slices.Contains([]kind{str, bytes, table, tree, list}, t.kind) }
