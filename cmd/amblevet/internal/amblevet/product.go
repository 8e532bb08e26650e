package amblevet

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/amble/amble/cmd/amblevet/internal/amblevet/fusion"
	"golang.org/x/tools/go/analysis"
)

func (c *checker) checkProducts() {
	for _, finding := range c.ResultOf[fusion.Analyzer].([]fusion.Finding) {
		fused := " can be fused with an addition"
		if sink := c.where(finding.Sink); sink != c.where(finding.Product.Pos()) {
			fused += " at " + sink
		}
		switch product := finding.Product.(type) {
		case *ast.AssignStmt:
			c.reportAssignment(product, fused)
		case ast.Expr:
			if finding.Foreign != nil {
				c.reportForeign(product, "a product from "+nameOf(finding.Foreign)+fused)
			} else {
				c.reportProduct(product, fused)
			}
		}
	}
}

func (c *checker) reportProduct(product ast.Expr, fused string) {
	if c.reportComplex(product, product) {
		return
	}
	problem := "product" + fused
	if binary, ok := product.(*ast.BinaryExpr); ok && binary.Op == token.QUO {
		problem = "division by a power of two is a product, and" + fused
	}
	c.reportWithConversion(product, problem)
}

func (c *checker) reportForeign(use ast.Expr, problem string) {
	if fusion.MayBe(c.TypesInfo.TypeOf(use), types.IsFloat) {
		c.reportWithConversion(use, problem)
	} else {
		c.report(use, categoryFused, problem, "use package geom, or wrap the product there as float64(a*b)")
	}
}

func (c *checker) reportWithConversion(expr ast.Expr, problem string) {
	name, visible := c.typeName(expr)
	var edits []analysis.TextEdit
	if visible {
		// Two insertions, since the fix of another product may lie between them.
		edits = []analysis.TextEdit{insert(expr.Pos(), name+"("), insert(expr.End(), ")")}
	}
	c.report(expr, categoryFused, problem, "write "+name+"("+brief(expr)+")", edits...)
}

func (c *checker) reportAssignment(stmt *ast.AssignStmt, fused string) {
	target, operand := stmt.Lhs[0], stmt.Rhs[0]
	if c.reportComplex(stmt, target) {
		return
	}
	name, visible := c.typeName(target)
	opening, closing := "= "+name+"("+c.source(target)+" "+stmt.Tok.String()[:1]+" ", ")"
	if _, compound := operand.(*ast.BinaryExpr); compound {
		opening, closing = opening+"(", "))"
	}
	var edits []analysis.TextEdit
	if visible && c.repeatable(target) {
		edits = []analysis.TextEdit{{Pos: stmt.TokPos, End: operand.Pos(), NewText: []byte(opening)}, insert(operand.End(), closing)}
	}
	c.report(stmt, categoryFused, "product"+fused, "write "+brief(target)+" "+opening+brief(operand)+closing, edits...)
}

func (c *checker) reportComplex(at ast.Node, typed ast.Expr) bool {
	isComplex := fusion.MayBe(c.TypesInfo.TypeOf(typed), types.IsComplex)
	if isComplex {
		c.report(at, categoryFused, "complex multiplication and division are fused on some processors", "compute the two parts yourself, as float64(a*b) - float64(c*d)")
	}
	return isComplex
}
