package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/amble/amble/internal/testing/expect"
)

const onFloorTOML = "ticks = 9\n[[level]]\nfile = 'floor.obj'\n[[character]]"

// folder returns the text of each file in the current folder.
func folder(t *testing.T) map[string]string {
	files := map[string]string{}
	for _, entry := range expect.Must(os.ReadDir(".")) {
		if entry.Type().IsRegular() {
			files[entry.Name()] = readText(t, entry.Name())
		}
	}
	return files
}

func TestARefusedOutputChangesNothing(t *testing.T) {
	var heightmap bytes.Buffer
	if err := png.Encode(&heightmap, image.NewGray16(image.Rect(0, 0, 4, 4))); err != nil {
		t.Fatal(err)
	}
	inFolderWith(t, map[string]string{
		"mine.toml": onFloorTOML, "floor.obj": floorOBJ, "hills.png": heightmap.String(), "blob-poses.png": heightmap.String(),
		"logo.svg": "<?xml version=\"1.0\"?>\n<svg/>", "log.jsonl": `{"tick":0,"score":1}`, "leaky.toml": leakyTOML,
	})
	succeed(t, "run mine.toml --trace old.jsonl --plot old.png --record old.amblerec")
	before := folder(t)
	for line, want := range map[string]string{
		"run --trace mine.toml":                              "mine.toml: is not a trace",
		"run --record mine.toml":                             "mine.toml: is not a recording",
		"run mine.toml --trace floor.obj":                    "floor.obj: this command already reads",
		"run --trace log.jsonl":                              "is not a trace",
		"run --trace old.amblerec":                           "is not a trace",
		"run --plot hills.png":                               "is not a plot",
		"run --plot logo.svg":                                "is not a plot",
		"run --trace old.jsonl --plot old.png --record .":    "open .",
		"run --trace new --plot new.png --record x/y":        "x/y",
		"run --trace new --record " + absolute("new"):        "already reads or writes",
		"run --trace - --record -":                           "already reads or writes",
		"run leaky.toml --rewind 3 --trace old.jsonl":        "the earlier old.jsonl stays",
		"replay old.amblerec --trace mine.toml":              "is not a trace",
		"bench floor.obj --characters 1 --trace mine.toml":   "is not a trace",
		"pose --grid 2":                                      "blob-poses.png: is not a contact sheet",
		"pose --grid 2 --sheet old.png":                      "is not a contact sheet",
		"run --record old.amblerec --trace ./old.amblerec/x": "old.amblerec/x",
	} {
		out, _, err := try(line)
		wantIn(t, fmt.Sprint(err), want)
		if out != "" || !maps.Equal(folder(t), before) {
			t.Fatalf("amble %s changed the folder, or printed %q", line, out)
		}
	}
}

func absolute(name string) string { return expect.Must(filepath.Abs(name)) }

func TestAnOutputReplacesItsOwnKind(t *testing.T) {
	inFolderWith(t, map[string]string{"mine.toml": onFloorTOML, "floor.obj": floorOBJ, "walk.toml": walkTOML, "out": ""})
	succeed(t, "run mine.toml --trace spaced")
	asPythonWritesIt := strings.NewReplacer(":", ": ", ",", ", ").Replace(readText(t, "spaced"))
	_ = os.WriteFile("spaced", []byte(asPythonWritesIt), 0o600)
	succeed(t, "run mine.toml --trace spaced")
	for _, lines := range [][2]string{
		{"run mine.toml --trace out", "bench floor.obj --characters 1 --ticks 2 --trace out"},
		{"run mine.toml --record out.bin", "run walk.toml --record out.bin"},
		{"run mine.toml --plot out.png", "run walk.toml --plot out.png"},
		{"run mine.toml --plot out.svg", "run walk.toml --plot out.svg"},
		{"pose --grid 2 --sheet sheet.png", "pose --grid 3 --sheet sheet.png"},
	} {
		name := lines[0][strings.LastIndex(lines[0], " ")+1:]
		succeed(t, lines[0])
		before := folder(t)
		succeed(t, lines[1])
		if after := folder(t); len(after) != len(before) || after[name] == before[name] || after[name] == "" {
			t.Errorf("amble %s did not just replace %s", lines[1], name)
		}
	}
}

func TestAFailedRunKeepsItsTraceWhereThereWasNone(t *testing.T) {
	inFolderWith(t, map[string]string{"leaky.toml": leakyTOML})
	_, _, err := try("run leaky.toml --rewind 3 --trace new.jsonl")
	if rows := decodeLines[traceRow](t, readText(t, "new.jsonl")); err == nil || rows[len(rows)-1].Tick != 7 {
		t.Errorf("got %v, and a trace up to tick %d", err, rows[len(rows)-1].Tick)
	}
}
