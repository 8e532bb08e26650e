// Command library is the C library that `make dist` builds, with the stock abilities.
package main

import (
	_ "github.com/amble/amble/ability"
	_ "github.com/amble/amble/bridge/capi"
)

func main() {}
