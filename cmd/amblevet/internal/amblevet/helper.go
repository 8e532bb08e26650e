package amblevet

import (
	"go/types"

	"github.com/amble/amble/cmd/amblevet/internal/amblevet/fusion"
)

// inexact marks a function outside simulation code whose float results differ
// across platforms, such as the dot product of most vector libraries.
type inexact struct {
	Cause string // the file and line at fault
}

func (*inexact) AFact() {}

func (c *checker) exportInexact(g graph) {
	causes := map[*declaration]string{}
	for _, found := range c.found {
		numeric := found.Category == categoryFused || found.Category == categoryMath || found.Category == categoryHelper
		if d := g.at(found.Pos); numeric && d != nil && !d.simulation && causes[d] == "" {
			causes[d] = c.where(found.Pos)
		}
	}
	for spreading := len(causes) > 0; spreading; {
		spreading = false
		for _, d := range g {
			for _, used := range d.uses {
				if causes[d] == "" && causes[used] != "" {
					causes[d], spreading = causes[used], true
				}
			}
		}
	}
	for _, d := range g {
		for _, object := range d.objects {
			if fn, ok := object.(*types.Func); ok && fn.Exported() && causes[d] != "" && fusion.HoldsFloat(fn.Signature().Results()) {
				c.ExportObjectFact(fn, &inexact{Cause: causes[d]})
			}
		}
	}
}
