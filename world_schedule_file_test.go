package amble

import (
	"strings"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// Only a damaged file has these. One could turn the tick back within a step, and a nest of them could take minutes.
func TestAStoredLaterCommandMustBeOneThatAGameCanGive(t *testing.T) {
	for _, cmd := range []command{seek{Tick: 1}, put{ID: 1}, park{}, serve{1}, addScenery{packedProp{kind: laterKind, thing: &later{Audience: Everyone}}}} {
		stored := later{Tick: 5, Audience: Everyone}
		stored.Command, stored.Body = encodeCommand(cmd)
		if err := stored.prepare(); err == nil || !strings.Contains(err.Error(), "put off") {
			t.Errorf("%s: got %v", stored.Command, err)
		}
	}
}

// A snapshot within a later command could hold another such command, and each would copy all within it.
func TestALaterCommandIsReadToNoDepth(t *testing.T) {
	w := expect.Must(NewWorld(&level.Level{}, DefaultSettings()))
	id := expect.Must(w.Spawn(DefaultCharacter(), geom.Vec3{}))
	w.lastID++
	w.scenery.store(prop{id: id + 1, kind: laterKind, thing: &later{Tick: 5, Audience: Everyone, Command: "too deep"}})
	var outer Snapshot
	w.Save(&outer)

	stored := later{Tick: 5, Audience: Everyone}
	stored.Command, stored.Body = encodeCommand(restore{Snapshot: packedSnapshot{&outer}})
	expect.Error(t, stored.prepare(), "restoring a world cannot be put off")
	expect.OK(t, new(packedCharacter).UnpackField(outer.appendBinary(nil)))
	expect.Error(t, outer.UnmarshalBinary(outer.appendBinary(nil)), "too deep")
}
