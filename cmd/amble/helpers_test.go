package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// inFolderWith runs the rest of a test in a new folder that has some files.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func try(line string) (out, errOut string, err error) {
	var a, b bytes.Buffer
	err = execute(strings.Fields(line), &console{out: &a, err: &b})
	return a.String(), b.String(), err
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	out, _, err := try(line)
	if err != nil {
		t.Fatalf("amble %s: %v", line, err)
	}
	return out
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func decodeLines[T any](t *testing.T, text string) (values []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		values = append(values, value)
	}
	return values
}
