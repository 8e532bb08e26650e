// Package amblevet finds what makes simulation code give different results on
// different runs or platforms. The rules are described in docs/amblevet.md.
package amblevet

import (
	"cmp"
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/amble/amble/cmd/amblevet/internal/amblevet/fusion"
	"golang.org/x/tools/go/analysis"
)

// Analyzer is the whole checker.
var Analyzer = &analysis.Analyzer{
	Name: "amblevet",
	Doc: `check that simulation code gives the same bits everywhere

It reports float products that can be fused with an addition, math functions
that differ across platforms, map iteration, the clock and unseeded randomness.

Simulation code is the methods and constructors of abilities (types that embed
amble.Lifecycle), any package or function marked //amble:simulation, and all
that those use in the same package. To silence a line, write
//amble:ignore and a reason at its end or on the line above.`,
	Requires: []*analysis.Analyzer{rules},
	Run: func(pass *analysis.Pass) (any, error) {
		for _, diagnostic := range pass.ResultOf[rules].([]analysis.Diagnostic) {
			pass.Report(diagnostic)
		}
		return nil, nil
	},
}

var everywhere bool

func init() {
	Analyzer.Flags.BoolVar(&everywhere, "everywhere", false, "treat all of this module as simulation code")
}

// rules also runs on dependencies, to learn which of their functions are inexact.
var rules = &analysis.Analyzer{
	Name:       "amblerules",
	Doc:        "apply the rules of amblevet",
	Requires:   []*analysis.Analyzer{fusion.Analyzer},
	FactTypes:  []analysis.Fact{new(inexact)},
	ResultType: reflect.TypeFor[[]analysis.Diagnostic](),
	Run:        run,
}

// The categories of diagnostics.
const (
	categoryFused     = "fused"
	categoryMath      = "math"
	categoryHelper    = "helper"
	categoryMap       = "map"
	categoryClock     = "clock"
	categoryRandom    = "random"
	categoryDirective = "directive"
)

// checker applies the rules to one package.
type checker struct {
	*analysis.Pass
	files []*ast.File // without tests
	found []analysis.Diagnostic
}

func run(pass *analysis.Pass) (any, error) {
	if fusion.IsStandard(pass) {
		return []analysis.Diagnostic(nil), nil
	}
	c := &checker{Pass: pass, files: slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		return strings.HasSuffix(pass.Fset.File(file.Pos()).Name(), "_test.go")
	})}
	c.checkProducts()
	for _, file := range c.files {
		c.checkUses(file)
		c.checkMaps(file)
	}

	graph := c.declarations()
	graph.markSimulation()
	misuses := c.applyDirectives(graph)
	c.exportInexact(graph)
	diagnostics := slices.DeleteFunc(c.found, func(d analysis.Diagnostic) bool { return !graph.simulates(d.Pos) })
	diagnostics = append(diagnostics, misuses...)
	slices.SortStableFunc(diagnostics, func(a, b analysis.Diagnostic) int { return cmp.Compare(a.Pos, b.Pos) })
	return diagnostics, nil
}

// report records a finding, with a fix if there are edits.
func (c *checker) report(at analysis.Range, category, problem, remedy string, edits ...analysis.TextEdit) {
	diagnostic := analysis.Diagnostic{Pos: at.Pos(), End: at.End(), Category: category, Message: problem + ": " + remedy}
	if len(edits) > 0 {
		diagnostic.SuggestedFixes = []analysis.SuggestedFix{{Message: remedy, TextEdits: edits}}
	}
	c.found = append(c.found, diagnostic)
}
