// Command library is a team's own C library, with the abilities of package glider.
package main

import (
	_ "github.com/amble/amble/ability"
	_ "github.com/amble/amble/bridge/capi"
	_ "github.com/amble/amble/internal/testing/glider"
)

func main() {}
