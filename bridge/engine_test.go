package bridge

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// What each call does is tested through the npm package, in web/test.

func indexOf(name string) int {
	for i := range calls {
		if calls[i].name == name {
			return i
		}
	}
	return -1
}

// call does what a host does, and returns the reason for a failure.
func (e *engine) call(index int, data []byte, numbers ...float64) (failure string) {
	clear(e.numbers[:])
	copy(e.numbers[:], numbers)
	e.reserve(len(data))
	copy(e.buffer, data)
	if e.run(index, len(data)) {
		return ""
	}
	return (&wire.Reader{Data: e.output}).Text()
}

var noSettings = fields.AppendTree(nil, amble.Values{})

// furnished returns an engine with one of each kind of object.
func furnished(t testing.TB) *engine {
	const level, world, loop, hero = 0, 1, 2, 1
	e := new(engine)
	must := func(name string, data []byte, numbers ...float64) {
		if failure := e.call(indexOf(name), data, numbers...); failure != "" {
			t.Fatalf("%s: %s", name, failure)
		}
	}
	must("newLevel", fields.AppendTree([]byte{1}, amble.Values{"box": []any{[]any{-9.0, -1.0, -9.0}, []any{9.0, 0.0, 9.0}}}), 1)
	must("newWorld", noSettings, level)
	must("spawn", noSettings, world)
	must("newLoop", nil, world, hero)
	must("newClient", []byte{0})
	const client = loop + 1
	must("clientWorld", nil, client)
	must("clientSeen", nil, client)
	must("newTeleporter", noSettings, client)
	must("newJournal", nil, world)
	for _, name := range []string{"newSnapshot", "newArm", "newVignette", "newTracker", "newThumbstick", "newTurner", "newSlider", "newStepper", "newTeleporter"} {
		must(name, noSettings, loop)
	}
	return e
}

func TestEveryCallTakesOrRefusesEveryObject(t *testing.T) {
	for index := range calls {
		e := furnished(t)
		handles := len(e.objects) + 1
		for pair := range handles * handles {
			failure := e.call(index, noSettings, float64(pair/handles), float64(pair%handles))
			if strings.Contains(failure, "panic") {
				t.Errorf("%s(%d, %d): %s", calls[index].name, pair/handles, pair%handles, failure)
			}
		}
	}
}

func FuzzCall(f *testing.F) {
	f.Add(uint8(indexOf("spawn")), noSettings, uint8(1), 0.0, 1.0, 0.0)
	f.Add(uint8(indexOf("newLevel")), []byte{0, 0, 0, 0, 0, 4, 0}, uint8(1), 0.0, 0.0, 0.0)
	f.Fuzz(func(t *testing.T, index uint8, data []byte, handle uint8, a, b, c float64) {
		e := furnished(t)
		failure := e.call(int(index)%len(calls), data, float64(handle), a, b, c)
		failure += e.call(indexOf("loopStep"), nil, 2)
		if strings.Contains(failure, "panic in Go") {
			t.Fatal(failure)
		}
	})
}

func TestTheNpmPackageUsesExactlyTheseCalls(t *testing.T) {
	source := os.DirFS("../web/src")
	files, _ := fs.Glob(source, "*.ts")
	more, _ := fs.Glob(source, "*/*.ts")
	var used, offered []string
	for _, file := range append(files, more...) {
		text, err := fs.ReadFile(source, file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`\b(?:run|make|connect)\("(\w+)"`).FindAllSubmatch(text, -1) {
			used = append(used, string(match[1]))
		}
	}
	for i := range calls {
		offered = append(offered, calls[i].name)
	}
	slices.Sort(used)
	slices.Sort(offered)
	if used = slices.Compact(used); !slices.Equal(used, offered) {
		t.Errorf("the package uses\n%v\nand the bridge offers\n%v", used, offered)
	}
}
