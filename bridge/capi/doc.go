// Package capi makes a program the C library, whose header is amble.h in this
// folder. Importing it is all that takes:
//
//	import (
//		_ "example.com/game/abilities"
//		_ "github.com/amble/amble/ability"
//		_ "github.com/amble/amble/bridge/capi"
//	)
//
//	func main() {}
//
// Build that, with a C compiler at hand, by
//
//	CGO_ENABLED=1 go build -buildmode=c-shared -o libamble.so
//
// The library knows every ability that its packages register.
package capi
