package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/mannequin"
)

func TestTheMannequinLeavesFootsteps(t *testing.T) {
	model, printed := filepath.Join(t.TempDir(), "mannequin.glb"), filepath.Join(t.TempDir(), "out")
	expect.OK(t, os.WriteFile(model, must(mannequin.GLB()), 0o600))
	args, stdout := os.Args, os.Stdout
	os.Args, os.Stdout = []string{"hero", model}, must(os.Create(printed))
	main()
	expect.OK(t, os.Stdout.Close())
	os.Args, os.Stdout = args, stdout
	expect.Near(t, "footsteps in three seconds", float64(strings.Count(string(must(os.ReadFile(printed))), "footstep")), 9, 2)
}
