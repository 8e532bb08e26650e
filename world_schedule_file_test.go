package amble

import (
	"strings"
	"testing"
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
