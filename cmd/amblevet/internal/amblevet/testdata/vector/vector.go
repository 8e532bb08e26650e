// Package vector is a library written with no thought of determinism.
package vector

import "math"

type V [2]float64

func (v V) Mul(k float64) V { return V{v[0] * k, v[1] * k} }
func (v V) Add(w V) V       { return V{v[0] + w[0], v[1] + w[1]} }
func (v V) Len() float64    { return math.Sqrt(v.dot(v)) }
func (v V) dot(w V) float64 { return v[0]*w[0] + v[1]*w[1] }

func Square(x float64) float64 { return x * x }
func Sum(a, b float64) float64 { return a + b }
func Angle(v V) float64        { return math.Atan2(v[1], v[0]) }
func Draw(v V)                 { println(v.dot(v)) }

type P struct{ X, Y float64 }

func (p P) Mul(k float64) P { return P{p.X * k, p.Y * k} }
func (p P) Add(q P) P       { return P{p.X + q.X, p.Y + q.Y} }
