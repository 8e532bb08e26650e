// Command custom is a team's own wasm module, with the abilities of package glider.
package main

import (
	_ "github.com/amble/amble/ability"
	_ "github.com/amble/amble/bridge"
	_ "github.com/amble/amble/internal/testing/glider"
)

func main() {}
