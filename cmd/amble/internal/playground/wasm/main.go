// Command wasm is the playground's wasm module: the npm package's, with the abilities of package tricks.
package main

import (
	_ "github.com/amble/amble/ability"
	_ "github.com/amble/amble/bridge"
	_ "github.com/amble/amble/cmd/amble/internal/playground/tricks"
)

func main() {}
