package doccheck

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pelletier/go-toml/v2"

	_ "github.com/amble/amble/ability"
	"github.com/amble/amble/internal/testing/blob"
	"github.com/amble/amble/scenario"
)

var mainPackage = regexp.MustCompile(`(?m)^package main$`)

// unindented returns whole lines, so that one text contains another only line for line.
func unindented(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func TestGoBlocksAreCopiesOrCompile(t *testing.T) {
	var sources strings.Builder
	for _, text := range readAll(t, ".go") {
		sources.WriteString(unindented(text))
	}
	var programs []piece
	for _, block := range blocks(t, "go") {
		switch {
		case mainPackage.MatchString(block.text):
			programs = append(programs, block)
		case !strings.Contains(sources.String(), unindented(block.text)):
			t.Errorf("%s: the block is neither a whole program nor a copy of lines in a Go file", block.place)
		}
	}
	if output, err := compile(t, programs); err != nil {
		t.Errorf("a program does not compile:\n%s", output)
	}
}

func TestABrokenProgramIsFound(t *testing.T) {
	output, err := compile(t, []piece{{place: "a.md:7", text: "package main\nfunc main() { fly() }\n"}})
	if err == nil || !strings.Contains(string(output), "a.md:9") {
		t.Errorf("got %v and %s", err, output)
	}
}

// compile builds programs as packages that only the go command sees in the module.
func compile(t *testing.T, programs []piece) (output []byte, err error) {
	if len(programs) == 0 {
		return nil, nil
	}
	scratch := t.TempDir()
	write := func(name string, text []byte) string {
		if err := os.WriteFile(filepath.Join(scratch, name), text, 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(scratch, name)
	}
	var packages []string
	files := map[string]string{}
	for i, p := range programs {
		name := fmt.Sprint("docprogram", i)
		packages = append(packages, "./"+name)
		files[filepath.Join(name, "main.go")] = write(name+".go", fmt.Appendf(nil, "//line %s\n\n%s", p.place, p.text))
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": files})
	// Listing with -export compiles, and does not spend seconds on linking.
	list := exec.Command("go", append([]string{"list", "-export", "-overlay", write("overlay.json", overlay)}, packages...)...)
	list.Dir = root
	return list.CombinedOutput()
}

// anyLevel holds a scenario, and a level under whatever name that asks for.
type anyLevel struct{ scenario string }

func (a anyLevel) Open(name string) (fs.File, error) {
	data := []byte(a.scenario)
	var err error
	switch path.Ext(name) {
	case ".obj":
		data = []byte("v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n")
	case ".glb", ".gltf":
		if data, err = blob.GLB(); err != nil {
			return nil, err
		}
	}
	return fstest.MapFS{name: {Data: data}}.Open(name)
}

func TestTOMLBlocksParseAndScenariosLoad(t *testing.T) {
	loaded := 0
	for _, block := range blocks(t, "toml") {
		var tree map[string]any
		err := toml.Unmarshal([]byte(block.text), &tree)
		if _, whole := tree["character"].([]any); whole && err == nil {
			_, err = scenario.LoadFS(anyLevel{block.text}, "block.toml")
			loaded++
		}
		if err != nil {
			t.Errorf("%s: %v", block.place, err)
		}
	}
	if loaded == 0 {
		t.Error("no page has a whole scenario")
	}
}
