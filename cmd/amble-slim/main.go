// Command amble-slim makes a wasm module that Go has linked smaller and faster, in place:
//
//	go run github.com/amble/amble/cmd/amble-slim game.wasm
//
// It turns Go's jumps through a table into plain branches, joins the linker's many
// small data segments, and drops what only a stack trace, a trace or GODEBUG would
// show. Results and panics stay the same.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

func main() {
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: amble-slim FILE.wasm\n\nMakes a wasm module that Go has linked smaller and faster, in place.")
	}
	if flag.Parse(); flag.NArg() != 1 {
		flag.Usage()
		os.Exit(1)
	}
	if err := run(flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "amble-slim:", err)
		os.Exit(1)
	}
}

func run(path string) error {
	module, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	module, err = slim(module)
	if errors.Is(err, errOtherGo) {
		fmt.Fprintf(os.Stderr, "amble-slim: %s: %v, so it stays as it is\n", path, err)
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	// Beside it first, so that a failure leaves the module whole.
	if err := os.WriteFile(path+".slim", module, 0o666); err != nil {
		return err
	}
	return os.Rename(path+".slim", path)
}
