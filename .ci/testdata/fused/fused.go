// Package fused has what .ci/determinism searches for, to show that the search works.
package fused

// MultiplyAdd compiles to one instruction on arm64 and amd64 v3.
func MultiplyAdd(a, b, c float64) float64 { return a*b + c }
