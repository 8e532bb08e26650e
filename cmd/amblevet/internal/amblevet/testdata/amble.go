// Package amble stands in for the real one.
package amble

type Lifecycle struct{}
