package main

import (
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/mod/semver"
)

// linked has the modules of Nakama 3.40.0 that amble could come to share with it, and their versions.
var linked = map[string]string{
	"github.com/heroiclabs/nakama-common": "v1.47.0",
	"github.com/klauspost/compress":       "v1.19.0",
	"github.com/prometheus/client_golang": "v1.23.2",
	"golang.org/x/crypto":                 "v0.54.0",
	"golang.org/x/net":                    "v0.57.0",
	"golang.org/x/sync":                   "v0.22.0",
	"golang.org/x/sys":                    "v0.47.0",
	"golang.org/x/text":                   "v0.40.0",
	"google.golang.org/protobuf":          "v1.36.11",
}

// Nakama refuses a plugin with another version of any package of its own, and a go.mod can raise one but never lower it.
func TestAmbleRaisesNothingThatNakamaLinks(t *testing.T) {
	graph, err := exec.Command("go", "mod", "graph").Output()
	if err != nil || !strings.Contains(string(graph), "golang.org/x/text@") {
		t.Fatalf("go mod graph gave %v and %q", err, graph)
	}
	for edge := range strings.Lines(string(graph)) {
		from, to, _ := strings.Cut(strings.TrimSpace(edge), " ")
		if module, version, _ := strings.Cut(to, "@"); linked[module] != "" && semver.Compare(version, linked[module]) > 0 {
			t.Errorf("%s requires %s, and Nakama has %s", from, to, linked[module])
		}
	}
}
