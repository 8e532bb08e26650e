package amblevet

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

func insert(pos token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}

func replace(node ast.Node, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: node.Pos(), End: node.End(), NewText: []byte(text)}
}

// where returns a short file name and a line.
func (c *checker) where(pos token.Pos) string {
	position := c.Fset.Position(pos)
	return fmt.Sprintf("%s:%d", filepath.Base(position.Filename), position.Line)
}

func nameOf(fn *types.Func) string { return fn.Pkg().Name() + "." + fn.Name() }

// brief returns an expression for a message.
func brief(expr ast.Expr) string {
	const longest = 60
	if text := types.ExprString(expr); len(text) <= longest {
		return text
	}
	return "..."
}

// source returns an expression in full.
func (c *checker) source(expr ast.Expr) string {
	var text strings.Builder
	if err := format.Node(&text, c.Fset, expr); err != nil {
		return types.ExprString(expr)
	}
	return text.String()
}

// repeatable reports whether evaluating an expression twice does no more than once.
func (c *checker) repeatable(expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		switch node := node.(type) {
		case *ast.CallExpr:
			return false
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return false
			}
		}
	}
	return true
}

// lookup returns what a name means at a position, or nil.
func (c *checker) lookup(name string, pos token.Pos) types.Object {
	_, object := c.Pkg.Scope().Innermost(pos).LookupParent(name, pos)
	return object
}

// typeName returns how to write the type of an expression, and whether that name is valid there.
func (c *checker) typeName(expr ast.Expr) (name string, visible bool) {
	name = types.TypeString(types.Default(c.TypesInfo.TypeOf(expr)), func(pkg *types.Package) string {
		if pkg == c.Pkg {
			return ""
		}
		return pkg.Name()
	})
	meaning, err := types.Eval(c.Fset, c.Pkg, expr.Pos(), name)
	return name, err == nil && meaning.IsType() && types.Identical(meaning.Type, c.TypesInfo.TypeOf(expr))
}

// importing returns the prefix that names a package at a position, and the edit
// that imports it if need be. It fails if the name means something else there.
func (c *checker) importing(file *ast.File, pos token.Pos, importPath string) (prefix string, edits []analysis.TextEdit, ok bool) {
	for _, spec := range file.Imports {
		if name := c.TypesInfo.PkgNameOf(spec); name != nil && name.Imported().Path() == importPath {
			return name.Name() + ".", nil, c.lookup(name.Name(), pos) == name
		}
	}
	name, quoted := path.Base(importPath), strconv.Quote(importPath)
	edit := insert(file.Name.End(), "\n\nimport "+quoted)
	if i := slices.IndexFunc(file.Decls, isImportBlock); i >= 0 {
		block := file.Decls[i].(*ast.GenDecl)
		if edit = insert(block.Lparen+1, "\n\t"+quoted); strings.Contains(importPath, ".") {
			edit = insert(block.Rparen, "\n\t"+quoted+"\n")
		}
	}
	return name + ".", []analysis.TextEdit{edit}, c.lookup(name, pos) == nil && c.Pkg.Path() != importPath
}

func isImportBlock(decl ast.Decl) bool {
	block, ok := decl.(*ast.GenDecl)
	return ok && block.Tok == token.IMPORT && block.Lparen.IsValid()
}
