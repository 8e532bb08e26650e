// Command slim makes a wasm module that Go has linked smaller to download, in place:
//
//	go run github.com/amble/amble/bridge/internal/slim game.wasm
//
// It drops the tables that put files, lines and arguments in a stack trace, and
// joins the linker's many small data segments. It does not touch the code.
package main

import (
	"errors"
	"fmt"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "slim:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: slim FILE.wasm")
	}
	module, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	if module, err = slim(module); err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	return os.WriteFile(args[0], module, 0o666)
}
