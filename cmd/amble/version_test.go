package main

import (
	"fmt"
	"testing"

	"github.com/amble/amble"
)

func TestVersionNamesTheSimulation(t *testing.T) {
	wantIn(t, succeed(t, "version"), fmt.Sprintf("simulation %d,", amble.SimulationVersion))
}
