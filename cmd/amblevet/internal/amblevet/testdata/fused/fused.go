// Every function named Fused… really is fused by the arm64 compiler, and none
// named Safe… is. Those named May… are fused only once a caller is inlined.
//
//amble:simulation
package fused

import (
	"math"

	"github.com/amble/amble/vector"
)

type metres float64

type vec struct{ X, Y float64 }

func (v vec) add(w vec) vec { return vec{v.X + w.X, v.Y + w.Y} }

type motion struct{ speed, timer float64 }

type body struct {
	motion
	position vec
}

func (m *motion) advance() { m.timer += m.speed }

func same[T any](x T) T { return x }

func FusedSum(a, b, c float64) float64                { return a*b + c }              // want `write float64\(a \* b\)`
func FusedDifference(a, b, c float64) float64         { return c - a*b }              // want "can be fused"
func FusedNegated(a, b, c float64) float64            { return -(a * b) + c }         // want "can be fused"
func FusedSingle(a, b, c float32) float32             { return a*b + c }              // want `write float32`
func FusedNamed(a, b, c metres) metres                { return a*b + c }              // want `write metres`
func FusedHalf(a, c float64) float64                  { return a/2 + c }              // want "division by a power of two"
func FusedQuarter(a, c float64) float64               { return a/-0.25 + c }          // want "can be fused"
func FusedChain(a, b, c float64) float64              { return a*b*c + c }            // want "can be fused"
func FusedInsideConversion(a, b, c float64) float64   { return float64(a*b + c) }     // want "can be fused"
func FusedInsideCondition(a, b, c float64) bool       { return a*b+c > 0 }            // want "can be fused"
func FusedComplex(a, b complex128) complex128         { return a * b }                // want "complex multiplication"
func FusedThroughIdentity(a, b, c float64) float64    { return same(a*b) + c }        // want "can be fused"
func FusedArgument(a, b float64, v vec) vec           { return v.add(vec{Y: a * b}) } // want "can be fused"
func FusedForeignArgument(a, b, c float64) float64    { return vector.Sum(a*b, c) }   // want "can be fused"
func FusedForeignResult(a, c float64) float64         { return vector.Square(a) + c } // want `a product from vector.Square .* write float64`
func FusedForeignBoth(p vector.P, k float64) vector.P { return p.Mul(k).Add(p) }      // want "a product from vector.Mul"

func FusedVariable(a, b, c float64) float64 {
	var p = a * b // want "addition at fused.go:[0-9]+"
	q := p
	return q + c
}

func FusedAssignment(a, b, c float64) float64 {
	a *= b + 1 // want `write a = float64\(a \* \(b \+ 1\)\)`
	a += c
	return a
}

func FusedIncrement(a float64) float64 {
	a /= 8 // want "can be fused"
	a++
	return a
}

func FusedLoop(xs []float64) (sum float64) {
	for _, x := range xs {
		sum += x * x // want "can be fused"
	}
	return sum
}

func FusedField(b *body, k float64) {
	b.speed = b.position.X * k // want "can be fused"
	b.advance()
}

func FusedPointer(b *body, k, c float64) float64 {
	p := &b.position
	p.X = k * c // want "can be fused"
	return b.position.X + c
}

func FusedElement(a, b, c float64) float64 {
	list := [1]float64{a * b} // want "can be fused"
	return list[0] + c
}

func area(a, b float64) float64 { return a * b } // want "can be fused"

func FusedResult(a, b, c float64) float64 { return area(a, b) + c }

func pair(a, b float64) (unused, used float64) {
	unused = a * a
	used = a * b // want "can be fused"
	return
}

func FusedSecondResult(a, b, c float64) (float64, float64) {
	first, second := pair(a, b)
	return first, second + c
}

func (v *vec) scaleX(k float64) { v.X *= k } // want "can be fused"

func FusedStore(v *vec, k float64) float64 {
	v.scaleX(k)
	return v.X + k
}

func FusedClosure(a, b, c float64) float64 {
	times := func(x float64) float64 { return x * b } // want "can be fused"
	plus := func(x float64) float64 { return x + c }
	return plus(times(a))
}

func offset(f func(float64) float64, x float64) float64 { return f(x) + 1 }

func FusedCallback(a float64) float64 {
	return offset(func(x float64) float64 { return x * x }, a) // want "can be fused"
}

type shape interface{ size() float64 }

func (v vec) size() float64 { return v.X * v.Y } // want "can be fused"

func FusedInterface(v vec, c float64) float64 {
	var s shape = v
	return s.size() + c
}

func lerp[T ~float32 | ~float64](a, b, t T) T { return a + (b-a)*t } // want `write T\(`

func FusedGeneric(a, b, t float64) float64 { return lerp(a, b, t) }

func MayBranch(a, b, c float64, scaled bool) float64 {
	a *= b // want "can be fused"
	if !scaled {
		a = 1
	}
	return a + c
}

func MayFunctionValue(f func(float64), a float64) { f(a * a) } // want "can be fused"

func total(xs ...float64) float64 { return xs[0] + xs[1] }

func MayVariadic(a, b float64) float64 { return total(a, a*b) } // want "can be fused"

func MayAppend(xs []float64, a float64) float64 { return total(append(xs, a*a)...) } // want "can be fused"

var start = math.Sqrt(2)*3 + 1 // want "can be fused"

func SafeWrapped(a, b, c float64) float64     { return float64(a*b) + c }
func SafeNamed(a, b float64, c metres) metres { return metres(a*b) + c }
func SafeDouble(a, c float64) float64         { return 2*a + c }
func SafeQuotient(a, b, c float64) float64    { return a*b/c + a/3 }
func SafeConstant(c float64) float64          { return 2*math.Pi/4 + c }
func SafeInteger(a, b, c int) int             { return a*b + c/2 }
func SafeComparison(a, b, c float64) bool     { return a*b > c+1 }
func SafeBuiltin(a, b, c float64) float64     { return math.Abs(a*b) + math.Sqrt(a*c) + min(b*c, 1) }
func SafeNeverAdded(a, b float64) float64     { return (a + b) * b }
func SafeOtherField(v vec, k float64) float64 { return vec{v.X * k, v.Y}.Y + k }
func SafeForeignWrapped(a, c float64) float64 { return float64(vector.Square(a)) + c }

func SafeWrappedLater(a, b, c float64) float64 {
	p := a * b
	return float64(p) + c
}

func SafeOverwritten(a, b, c float64) float64 {
	a *= b
	a /= c
	return a + c
}

func SafeAddedBefore(b *body, k float64) {
	b.speed += k
	b.speed *= k
	b.timer += k
}

//go:noinline
func apart(a, b float64) float64 { return a * b }

func SafeNotInlined(a, b, c float64) float64 { return apart(a, b) + c }

type chain struct {
	next  *chain
	value float64
}

func SafeRecursion(c *chain) float64 {
	if c == nil {
		return 0
	}
	return c.value + SafeRecursion(c.next)
}
