// Command amble-wasm is the wasm module of the npm package. To add abilities of
// your own, copy it and import their packages too.
package main

import (
	_ "github.com/amble/amble/ability"
	_ "github.com/amble/amble/bridge"
)

func main() {}
