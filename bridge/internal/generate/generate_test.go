package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	a, err := load("../calls")
	if err != nil {
		t.Fatal(err)
	}
	// Go caches a test until a file that it has touched changes, and does not see the loader's.
	for _, source := range a.sources {
		_, _ = os.Stat(source)
	}
	for path := range outputs {
		want, err := render(a, path)
		if err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(filepath.Join(a.root, path))
		if strings.ReplaceAll(string(got), "\r\n", "\n") != string(want) {
			t.Errorf("%s is stale; run: go generate ./bridge", path)
		}
	}
}

func TestACallThatCannotBeCarriedIsNamed(t *testing.T) {
	_, err := load("./testdata/faulty")
	for _, want := range []string{
		"faulty.go:4:1: Bare: needs a comment",
		"Sized: parameter size: int cannot cross",
		"Pair: result: there are several",
		"Reserved: parameter short: that name is taken",
		"Nested: result: Nest.Eggs: []float64 cannot cross",
		"Perhaps: result: a list, text or settings cannot come with a bool",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}
