package engine

import (
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
)

// Finite ends the call unless every number of an argument is finite. In another language one that is not mostly
// comes of a missing field, and Go's queries would just hit nothing.
func Finite(name string, numbers ...float64) {
	for _, x := range numbers {
		if !geom.IsFinite(x) {
			Fail(Refused, name+": is not finite")
		}
	}
}

// FiniteList is [Finite] for a list, and names the index.
func FiniteList(name string, list []float64) []float64 {
	for i, x := range list {
		if !geom.IsFinite(x) {
			Finite(fields.Index(name, i), x)
		}
	}
	return list
}

// OutOfRange ends a call whose argument is no whole number from least to most.
func OutOfRange(name string, x, least, most float64) {
	Fail(Refused, name+": is "+fields.Number(x)+"; want a whole number from "+wholeNumber(least)+" to "+wholeNumber(most))
}

func wholeNumber(x float64) string { return strconv.FormatInt(int64(x), 10) }

// Table ends the call unless an argument's tree is a table.
func Table(name string, tree any) amble.Values {
	table, err := fields.AsTable(tree)
	Check(fields.Under(name, err))
	return table
}
