// Command amble-slim makes a wasm module that Go has linked smaller and faster, in place:
//
//	go run github.com/amble/amble/cmd/amble-slim game.wasm
//
// It turns Go's jumps through a table into plain branches, joins the linker's many
// small data segments, and drops what only a stack trace would show. Results and
// panics stay the same.
package main

import (
	"errors"
	"fmt"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "amble-slim:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: amble-slim FILE.wasm")
	}
	module, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	module, err = slim(module)
	if errors.Is(err, errOtherGo) {
		fmt.Fprintf(os.Stderr, "amble-slim: %s: %v, so it stays as it is\n", args[0], err)
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	return os.WriteFile(args[0], module, 0o666)
}
