package amblevet

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const (
	directivePrefix = "//amble:"
	markDirective   = directivePrefix + "simulation"
	ignoreDirective = directivePrefix + "ignore"
)

func directive(comment *ast.Comment) (name, reason string) {
	name = strings.Fields(comment.Text)[0]
	return name, strings.TrimSpace(comment.Text[len(name):])
}

func hasMark(group *ast.CommentGroup) bool {
	return group != nil && slices.ContainsFunc(group.List, func(comment *ast.Comment) bool {
		name, _ := directive(comment)
		return name == markDirective
	})
}

// isMarked reports whether a file marks its whole package as simulation code.
func isMarked(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < file.Package && hasMark(group)
	})
}

// applyDirectives removes the findings that are silenced. It returns a
// diagnostic for each directive that does nothing, so that none is trusted in vain.
func (c *checker) applyDirectives(g graph) (misuses []analysis.Diagnostic) {
	for _, file := range c.files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if fault := c.applyDirective(g, file, group, comment); fault != "" {
					misuses = append(misuses, analysis.Diagnostic{Pos: comment.Pos(), Category: categoryDirective, Message: fault})
				}
			}
		}
	}
	return misuses
}

func (c *checker) applyDirective(g graph, file *ast.File, group *ast.CommentGroup, comment *ast.Comment) (fault string) {
	documents := func(decl ast.Decl) bool {
		fn, ok := decl.(*ast.FuncDecl)
		return ok && fn.Doc == group
	}
	switch name, reason := directive(comment); {
	case !strings.HasPrefix(name, directivePrefix):
	case name == markDirective:
		if comment.Pos() > file.Package && !slices.ContainsFunc(file.Decls, documents) {
			return markDirective + " belongs above the package clause or a function"
		}
	case name != ignoreDirective:
		return "unknown directive " + name + ": want " + markDirective + " or " + ignoreDirective
	case reason == "":
		return ignoreDirective + " needs a reason after it"
	default:
		if !c.silence(file, comment) && g.simulates(comment.Pos()) {
			return ignoreDirective + " silences nothing: remove it"
		}
	}
	return ""
}

// silence removes the findings on a comment's line or, if it stands alone, on the next.
func (c *checker) silence(file *ast.File, comment *ast.Comment) (silenced bool) {
	lines := c.Fset.File(file.Pos())
	lineOf := func(pos token.Pos) int { return lines.PositionFor(pos, false).Line }
	target := lineOf(comment.Pos()) + 1
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			if lineOf(node.Pos()) == lineOf(comment.Pos()) || lineOf(node.End()-1) == lineOf(comment.Pos()) {
				target = lineOf(comment.Pos())
			}
		}
	}
	before := len(c.found)
	c.found = slices.DeleteFunc(c.found, func(d analysis.Diagnostic) bool {
		return c.Fset.File(d.Pos) == lines && lineOf(d.Pos) == target
	})
	return len(c.found) < before
}
