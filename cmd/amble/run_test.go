package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/replay"
)

const walkTOML = `
ticks = 400
level = [{ box = [[-50, -1, -50], [50, 0, 50]], surface = "sand" }]
platform = [{ box = [[8, 0, -2], [12, 1, 2]], velocity = [0, 0, 1.5] }]
[[character]]
name = "walker"
movement = "free_look"
blend = { points = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]] }
script = [{ tick = 1, move = [0.3, 0.7], look = [0, 20] }, { tick = 5, action = "jump" }]
[[character]]
name = "rider"
position = [10, 1, 0]
blend = { points = [[0, 0], [0, 1]], damping = 0.5 }
script = [{ tick = 371, move = [0, 1] }]
`

type traceRow struct {
	Tick                              int
	Name, Hash, Surface               string
	Position, Velocity, Look, Weights []float64
	Events                            []string
	DotRight                          float64 `json:"dot_right"`
}

func near(a []float64, b ...float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) < 0.01 })
}

func TestEveryoneFinishesTheBuiltInCourse(t *testing.T) {
	inFolderWith(t, map[string]string{"mine.toml": succeed(t, "example")})
	for _, line := range []string{"run", "run mine.toml --rewind 2 --threads 2"} {
		summary := strings.Join(strings.Fields(succeed(t, line)), " ")
		wantIn(t, summary, "runner reaches far side of the gap", "runner reaches end of the tunnel", "rider reaches end of the ferry",
			"dasher reaches far side of the wide gap", "runner reaches finish", "rider reaches finish", "dasher reaches finish", "hash ")
	}
}

func TestTheTrace(t *testing.T) {
	inFolderWith(t, map[string]string{"walk.toml": walkTOML})
	out, summary, err := try("run walk.toml --trace -")
	rows := decodeLines[traceRow](t, out)
	if err != nil || len(rows) != 2*401 {
		t.Fatalf("%d rows, with error %v", len(rows), err)
	}
	for i, r := range rows {
		if r.Tick != i/2 || r.Name != []string{"walker", "rider"}[i%2] {
			t.Fatalf("row %d is of %s on tick %d", i, r.Name, r.Tick)
		}
	}
	walker, rider := rows[2*400], rows[2*400+1]
	wantIn(t, summary, "hash "+walker.Hash)
	if !near(walker.Weights, 3.0/13, 3.0/13, 0, 7.0/13, 0) || !near(walker.Look, 0, 20) || !near([]float64{walker.DotRight}, 0.3) || walker.Surface != "sand" {
		t.Errorf("the walker ends as %+v", walker)
	}
	if !near(rider.Weights, 0.5, 0.5) {
		t.Errorf("after one half-life the weights are %v", rider.Weights)
	}
	if riding := rows[2*100+1]; !near(riding.Velocity, 0, 0, 1.5) {
		t.Errorf("a rider's velocity is %v, want the platform's", riding.Velocity)
	}
	if !slices.Contains(rows[2*5].Events, "jump") || len(rows[2*5+1].Events) > 0 {
		t.Errorf("the events of tick 5 are %q and %q", rows[2*5].Events, rows[2*5+1].Events)
	}
}

// leaky counts its ticks outside the world's state.
type leaky struct{ amble.Lifecycle }

var (
	leaked int
	_      = amble.Register("leaky", func() *leaky { return &leaky{amble.DefaultLifecycle()} })
)

func (*leaky) AdjustMotion(c *amble.Character, m *amble.Motion) {
	if leaked++; c.Tick() >= 7 {
		m.Speed = 1 / float64(leaked)
	}
}

const leakyTOML = "ticks = 20\n[[character]]\n[[character]]\nname = 'cheat'\nair_acceleration = inf\nability = [{type = 'leaky'}]\nscript = [{tick = 1, move = [1, 0]}]"

func TestRewindAndReplayNameTickCharacterAndField(t *testing.T) {
	inFolderWith(t, map[string]string{"leaky.toml": leakyTOML})
	_, _, err := try("run leaky.toml --rewind 3")
	wantIn(t, fmt.Sprint(err), "leaky.toml: tick 7 ", "character cheat: position.x is ")

	succeed(t, "run leaky.toml --record leaky.amblerec")
	out, _, err := try("replay leaky.amblerec")
	wantIn(t, fmt.Sprint(err), "leaky.amblerec: diverges at tick 7")
	wantIn(t, out, "character cheat: position.x is ")
}

func TestAReplayGivesTheTraceOfItsRun(t *testing.T) {
	inFolderWith(t, map[string]string{"walk.toml": walkTOML})
	succeed(t, "run walk.toml --trace run.jsonl --record walk.amblerec")
	rows := slices.Collect(strings.Lines(readText(t, "run.jsonl")))
	for flags, want := range map[string][]string{"": rows, "--seek 310 --until 320": rows[2*310 : 2*321]} {
		wantIn(t, succeed(t, "replay walk.amblerec --trace replay.jsonl "+flags), "Verified")
		if readText(t, "replay.jsonl") != strings.Join(want, "") {
			t.Errorf("with %q the traces differ", flags)
		}
	}

	whole := readText(t, "walk.amblerec")
	inFolderWith(t, map[string]string{"cut.amblerec": whole[:len(whole)/2]})
	out, _, err := try("replay cut.amblerec --trace -")
	wantIn(t, fmt.Sprint(err), "cut.amblerec: played up to tick ", "cut short")
	if n := strings.Count(out, "\n"); n < 200 || out != strings.Join(rows[:n], "") {
		t.Errorf("a cut recording gave %d rows, or other ones", n)
	}
}

func TestAReplayVerifiesEachWorldOrOne(t *testing.T) {
	var file bytes.Buffer
	first, second := expect.Must(amble.NewWorld(&level.Level{}, amble.DefaultSettings())), expect.Must(amble.NewWorld(&level.Level{}, amble.DefaultSettings()))
	recorder := expect.Must(replay.NewRecorder(&file, first))
	for tick := range 12 {
		if tick < 5 {
			first.Step()
		} else if second.Step(); tick == 5 {
			expect.OK(t, recorder.ChangeWorld(second))
			continue
		}
		expect.OK(t, recorder.Record())
	}
	expect.OK(t, recorder.Close())
	inFolderWith(t, map[string]string{"tour.amblerec": file.String()})
	wantIn(t, succeed(t, "replay tour.amblerec"), "world 0 of 0 to 1", "ticks 0 to 5 came out", "ticks 1 to 7 came out")
	if out := succeed(t, "replay tour.amblerec --world 1 --until 3"); strings.Contains(out, "world 0") || !strings.Contains(out, "ticks 1 to 3 came out") {
		t.Error(out)
	}
}

func TestPlots(t *testing.T) {
	inFolderWith(t, map[string]string{
		"walk.toml": walkTOML, "void.toml": "ticks = 0\ngravity = [0, 0, 0]\n[[character]]", "tilted.toml": "gravity = [1, -9, 2]\nticks = 5000\n[[character]]",
	})
	for _, name := range []string{"void.toml", "tilted.toml", "walk.toml"} {
		succeed(t, "run --plot plot.PNG "+name)
	}
	picture, err := png.Decode(strings.NewReader(readText(t, "plot.PNG")))
	if err != nil {
		t.Fatal(err)
	}
	orange, yellow := 0, 0
	for y := range picture.Bounds().Dy() / 2 {
		for x := range picture.Bounds().Dx() {
			switch r, g, b, _ := picture.At(x, y).RGBA(); {
			case r-b < 0x5000 || b > r:
			case g > 0xc000:
				yellow++
			default:
				orange++
			}
		}
	}
	if orange < 100 || yellow < 1000 {
		t.Errorf("the map has %d pixels of the first path and %d of the platform", orange, yellow)
	}
}

func TestNamesStayText(t *testing.T) {
	inFolderWith(t, map[string]string{"a.toml": "ticks = 1\n[[character]]\nname = \"<b>&\\u001b[2J\""})
	wantIn(t, succeed(t, "run a.toml --plot a.svg --trace a.jsonl"), `<b>&\x1b[2J`)
	var svg struct {
		Text []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(readText(t, "a.svg")), &svg); err != nil {
		t.Fatal(err)
	}
	wantIn(t, strings.Join(svg.Text, "\n"), `<b>&\x1b[2J`)
	if name := decodeLines[traceRow](t, readText(t, "a.jsonl"))[0].Name; name != "<b>&\x1b[2J" {
		t.Errorf("the trace has %q", name)
	}
}

func TestBadCommandLinesAreNamedAndLoseNothing(t *testing.T) {
	files := map[string]string{"walk.toml": walkTOML, "kept": "kept", "bad.toml": "tick = 3", "floor.obj": floorOBJ, "short.json": "[[0, 1, 0], [1, 2]]", "broken.json": "[\n[0, 1 0]]"}
	inFolderWith(t, files)
	for line, want := range map[string]string{
		"run gone.toml --trace kept":               "gone.toml",
		"run bad.toml --trace kept":                "bad.toml:1: tick: unknown key",
		"run walk.toml --trace kept --plot a.gif":  "a.gif: a plot's name must end in .png or .svg",
		"run walk.toml --trace new --plot x/a.png": "x/a.png",
		"run walk.toml --trace ./walk.toml":        "already reads or writes",
		"run --trace new --record ./new":           "already reads or writes",
		"run --rewind=-1":                          "--rewind is -1",
		"run --fast":                               "--fast",
		"replay walk.toml --trace kept":            "walk.toml: not an amble recording",
		"replay .":                                 "not an ordinary file",
		"inspect bad.toml":                         "bad.toml",
		"inspect floor.obj --scale 0":              "--scale is 0",
		"bench floor.obj --characters 0":           "--characters is 0",
		"bench floor.obj --spawns short.json":      "short.json: spawns[1]: is a list of 2; want a list of 3",
		"bench floor.obj --spawns broken.json":     "broken.json:2: ",
		"bench floor.obj --up z":                   "floor.obj: has no ground",
	} {
		_, _, err := try(line)
		wantIn(t, fmt.Sprint(err), want)
	}
	for name, text := range files {
		if readText(t, name) != text {
			t.Errorf("%s was overwritten", name)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != len(files) {
		t.Errorf("the folder now has %v", entries)
	}
}

func TestAFallEndsAtTheSpawnOnItsOwnTick(t *testing.T) {
	inFolderWith(t, map[string]string{"a.toml": "ticks = 150\nlevel = [{box = [[5, 0, 5], [6, 1, 6]]}]\n[[character]]\nposition = [0, 1, 0]"})
	rows := succeed(t, "run a.toml --trace - --record a.amblerec --rewind 3")
	var events []string
	for _, r := range decodeLines[traceRow](t, rows) {
		if events = append(events, r.Events...); len(r.Events) > 0 && !near(r.Position, 0, 1, 0) {
			t.Errorf("%q is at %v", r.Events, r.Position)
		}
	}
	if !slices.Equal(events, []string{"out_of_bounds"}) || succeed(t, "replay a.amblerec --trace -") != rows {
		t.Errorf("the events are %q, or the replay's trace differs", events)
	}
}
