//go:build !playground

package main

// The playground's page takes Node.js to build, so only `make play` and `make dist` include it.
type playgroundCommands struct{}
