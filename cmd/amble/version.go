package main

import (
	"fmt"
	"runtime/debug"

	"github.com/amble/amble"
	"github.com/amble/amble/netplay"
)

type versionCommand struct{}

func (versionCommand) Run(c *console) error {
	release := "(unknown)"
	if build, ok := debug.ReadBuildInfo(); ok {
		release = build.Main.Version
	}
	_, err := fmt.Fprintf(c.out, "amble %s, simulation %d, protocol %d\n", release, amble.SimulationVersion, netplay.ProtocolVersion)
	return err
}
