package fusion

import (
	"go/constant"
	"go/types"
	"math"
	"slices"
)

// HoldsFloat reports whether a value of type t can contain or point to a float.
func HoldsFloat(t types.Type) bool { return holdsFloat(t, map[types.Type]bool{}) }

func holdsFloat(t types.Type, seen map[types.Type]bool) bool {
	if t == nil || seen[t] {
		return false
	}
	seen[t] = true
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return true
	}
	holds := func(v *types.Var) bool { return holdsFloat(v.Type(), seen) }
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&types.IsFloat != 0
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), holds)
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(t.Variables()), holds)
	case interface{ Elem() types.Type }:
		return holdsFloat(t.Elem(), seen)
	}
	return false
}

// MayBe reports whether t is a basic type of some kind, or a type parameter that admits one.
func MayBe(t types.Type, kind types.BasicInfo) bool {
	if t == nil {
		return false
	}
	may := func(t types.Type) bool { return MayBe(t, kind) }
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&kind != 0
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), may)
	case *types.Union:
		return slices.ContainsFunc(slices.Collect(t.Terms()), func(term *types.Term) bool { return may(term.Type()) })
	}
	return false
}

// isReference reports whether a store through a copy of a t is seen through the original.
func isReference(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map:
		return true
	}
	return false
}

// asStruct returns the struct that t is or points to, or nil.
func asStruct(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	s, _ := t.Underlying().(*types.Struct)
	return s
}

// number returns the value of a constant, and 0 for anything else.
func number(value constant.Value) float64 {
	if value == nil {
		return 0
	}
	x, _ := constant.Float64Val(constant.ToFloat(value))
	return x
}

func isPowerOfTwo(x float64) bool {
	fraction, _ := math.Frexp(math.Abs(x))
	return fraction == 0.5
}
