// Command stock is the wasm module that the npm package ships.
package main

import (
	_ "github.com/amble/amble/ability"
	_ "github.com/amble/amble/bridge"
)

func main() {}
