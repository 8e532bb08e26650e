// Package bridge makes a program the wasm module that the npm package loads.
// Importing it is all that takes:
//
//	import (
//		_ "example.com/game/abilities"
//		_ "github.com/amble/amble/ability"
//		_ "github.com/amble/amble/bridge"
//	)
//
//	func main() {}
//
// Build that with
//
//	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared -o game.wasm
//
// The module knows every ability that its packages register. Its exports are
// private to the npm package of the same version.
package bridge

//go:generate go run ./internal/generate
