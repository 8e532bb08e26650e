// Package geom stands in for the real one.
package geom

func Sin(x float64) float64 { return x }
