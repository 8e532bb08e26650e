package main

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble/cmd/amble/internal/survey"
)

const floorOBJ = "usemtl lawn\nv -100 0 -100\nv -100 0 100\nv 100 0 100\nv 100 0 -100\nf 1 2 3 4\nf 1 1 2\n"

func TestInspect(t *testing.T) {
	inFolderWith(t, map[string]string{"floor.obj": floorOBJ})
	got := decodeLines[survey.Survey](t, succeed(t, "inspect floor.obj --json"))[0]
	if got.Triangles != 3 || got.ZeroArea != 1 || got.Min != [3]float64{-100, 0, -100} || got.Max != [3]float64{100, 0, 100} ||
		got.WalkableArea != 40000 || !slices.Equal(got.Surfaces, []string{"lawn"}) || len(got.Warnings) > 0 {
		t.Errorf("got %+v", got)
	}
	for flags, want := range map[string]string{"--scale 0.01": "only 2 across", "--scale 10": "centimetres", "--scale 1000": "centimetres", "--up z": "warning"} {
		wantIn(t, succeed(t, "inspect floor.obj "+flags), want)
	}
	inFolderWith(t, map[string]string{"z.obj": "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n"})
	wantIn(t, succeed(t, "inspect z.obj"), "--up z")
	if out := succeed(t, "inspect z.obj --up z"); strings.Contains(out, "warning") {
		t.Errorf("the advice did not help:\n%s", out)
	}
}

func TestBenchDoesTheWorkload(t *testing.T) {
	inFolderWith(t, map[string]string{"floor.obj": floorOBJ, "spawns.json": "\ufeff[[0, 0, 0],\r\n [5, 0, 5]]"})
	const bench = "bench floor.obj --spawns spawns.json --json --characters 130 --ticks 240 "
	r := decodeLines[benchResult](t, succeed(t, bench+"--trace crowd.jsonl"))[0]
	// Four seconds at 4 m/s, with one jump of 2 * 4.5 / 9.81 seconds, which for some the end cuts short.
	if math.Abs(r.Distance-16) > 0.01 || r.Grounded < 0.76 || r.Grounded > 0.83 || r.Respawns != 0 || r.NsPerTick <= 0 {
		t.Errorf("got %+v", r)
	}
	if threaded := decodeLines[benchResult](t, succeed(t, bench+"--threads 2"))[0]; threaded.Hash != r.Hash {
		t.Errorf("two threads gave %s, and one %s", threaded.Hash, r.Hash)
	}
	rows := decodeLines[traceRow](t, readText(t, "crowd.jsonl"))
	if first := rows[90*130]; !near([]float64{first.Position[0], first.Position[2]}, 6, 0) {
		t.Errorf("the first character's first leg ends at %v; want it along +X", first.Position)
	}
	if second := rows[(240-7+1)*130+1]; !slices.Contains(second.Events, "jump") {
		t.Errorf("the second character did not jump on its tick: %+v", second)
	}
}

func TestBenchFindsSpawnsAndPutsFallersBack(t *testing.T) {
	inFolderWith(t, map[string]string{"floor.obj": floorOBJ})
	r := decodeLines[benchResult](t, succeed(t, "bench floor.obj --scale 0.02 --characters 20 --json"))[0]
	if r.Respawns < 20 || r.Grounded == 0 || math.Abs(r.Distance-40) > 0.1 {
		t.Errorf("got %+v", r)
	}
}
