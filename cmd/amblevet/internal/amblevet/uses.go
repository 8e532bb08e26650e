package amblevet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// exactMath lists the functions of math and math/cmplx that agree everywhere.
// Any other, a future one too, is taken to differ.
var exactMath = strings.Fields(`
	Abs Ceil Copysign Dim FMA Float32bits Float32frombits Float64bits Float64frombits Floor Frexp Ilogb Inf IsInf IsNaN
	Ldexp Logb Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Remainder Round RoundToEven Signbit Sqrt Trunc`)

var exactComplex = strings.Fields("Conj Inf IsInf IsNaN NaN")

// geomNames maps a function of math to its stand-in.
var geomNames = map[string]string{
	"Sin": "Sin", "Cos": "Cos", "Sincos": "SinCos", "Asin": "Asin", "Acos": "Acos", "Atan2": "Atan2", "Exp": "Exp",
}

var mathRemedies = map[string]string{
	"Tan":   "divide the results of geom.SinCos",
	"Atan":  "use geom.Atan2(x, 1)",
	"Hypot": "use geom.Vec2{X: x, Y: y}.Len()",
	"Pow":   "multiply, or use math.Sqrt, geom.Exp or geom.Damp",
	"Exp2":  "use geom.Exp(x * math.Ln2)",
}

var clockFunctions = strings.Fields("After AfterFunc NewTicker NewTimer Now Since Sleep Tick Until")

// checkUses looks at every use of another package's function, called or not.
func (c *checker) checkUses(file *ast.File) {
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			c.checkUse(file, node, node.Sel)
			ast.Inspect(node.X, visit)
			return false
		case *ast.Ident:
			c.checkUse(file, node, node)
		}
		return true
	}
	ast.Inspect(file, visit)
}

func (c *checker) checkUse(file *ast.File, use ast.Expr, ident *ast.Ident) {
	object := c.TypesInfo.Uses[ident]
	if object == nil || object.Pkg() == nil || object.Pkg() == c.Pkg {
		return
	}
	const seed = "keep a seed in the state, and draw from rand.NewPCG with it"
	if object.Pkg().Path() == "crypto/rand" {
		c.report(use, categoryRandom, "crypto/rand differs on every run", seed)
	}
	fn, ok := object.(*types.Func)
	if !ok {
		return
	}
	path, name, isMethod := fn.Pkg().Path(), fn.Name(), fn.Signature().Recv() != nil
	isRand := path == "math/rand" || path == "math/rand/v2"
	var helper inexact
	switch {
	case path == "math" && !slices.Contains(exactMath, name), path == "math/cmplx" && !slices.Contains(exactComplex, name):
		c.reportMath(file, use, fn)
	case path == "time" && !isMethod && slices.Contains(clockFunctions, name):
		c.report(use, categoryClock, nameOf(fn)+" depends on the clock", "count ticks in the state")
	case isRand && !isMethod && !strings.HasPrefix(name, "New"), path == "hash/maphash" && name == "MakeSeed":
		c.report(use, categoryRandom, nameOf(fn)+" differs on every run", seed)
	case isRand && (name == "NormFloat64" || name == "ExpFloat64" || name == "NewZipf"):
		c.report(use, categoryMath, nameOf(fn)+" differs across platforms", "build the distribution from uniform draws")
	case c.ImportObjectFact(fn.Origin(), &helper):
		c.report(use, categoryHelper, nameOf(fn)+" differs across platforms because of "+helper.Cause,
			"use package geom, or mark it "+markDirective+" and mend it")
	}
}

func (c *checker) reportMath(file *ast.File, use ast.Expr, fn *types.Func) {
	remedy := "use a constant, a table or a polynomial of your own"
	var edits []analysis.TextEdit
	if fn.Pkg().Path() == "math" {
		if name, ok := geomNames[fn.Name()]; ok {
			remedy = "use geom." + name
			if prefix, imports, ok := c.importing(file, use.Pos(), modulePath+"/geom"); ok {
				edits = append(imports, replace(use, prefix+name))
			}
		} else if advice, ok := mathRemedies[fn.Name()]; ok {
			remedy = advice
		}
	}
	c.report(use, categoryMath, nameOf(fn)+" differs across platforms", remedy, edits...)
}
