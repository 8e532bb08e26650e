package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/replay"
)

// serving runs amble serve on a free port, and returns its URL and what stops it.
func serving(t *testing.T, flags string) (address string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	usual := interruptible
	interruptible = func() (context.Context, context.CancelFunc) { return ctx, func() {} }
	out, written := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- execute(strings.Fields("serve --listen 127.0.0.1:0 "+flags), &console{out: written, err: io.Discard})
		_ = written.Close()
	}()
	line, _ := bufio.NewReader(out).ReadString('\n')
	interruptible = usual
	if line == "" {
		t.Fatal(<-done)
	}
	return line[strings.LastIndex(line, " ")+1 : len(line)-1], func() {
		if cancel(); <-done != nil {
			t.Error("serve ended with an error")
		}
	}
}

func TestBotsPlayOnAServedLevelAndScenario(t *testing.T) {
	inFolderWith(t, map[string]string{"floor.obj": floorOBJ})
	for _, file := range []string{"floor.obj --vr", ""} {
		dir := t.TempDir()
		address, stop := serving(t, file+" --max-players 2 --record "+dir)
		got := decodeLines[botsResult](t, succeed(t, "bots "+address+" --count 3 --room-size 2 --duration 500ms --vr --json"))[0]
		if got.Transports["webtransport"] != 3 || got.Up == 0 || got.Down == 0 || got.Server == nil || got.Server.WorkMs == 0 {
			t.Errorf("%q: got %+v", file, got)
		}
		if _, _, err := try("bots " + address + " --count 3 --room full"); err == nil || !strings.Contains(err.Error(), "the room is full") {
			t.Errorf("%q: a third bot in a room for two: %v", file, err)
		}
		stop()
		recordings, _ := filepath.Glob(filepath.Join(dir, "bots-*"))
		if len(recordings) != 2 {
			t.Fatalf("%q: recordings %q", file, recordings)
		}
		wantIn(t, succeed(t, "replay "+recordings[0]), "Verified")
		data := readText(t, recordings[0])
		player := expect.Must(replay.Open(strings.NewReader(data), int64(len(data))))
		tracked := false
		for player.Step() == nil {
			tracked = tracked || slices.ContainsFunc(player.World().States(), func(s amble.State) bool { return s.Tracked })
		}
		if tracked != strings.HasSuffix(file, "--vr") {
			t.Errorf("%q: a player wore a headset: %v", file, tracked)
		}
	}
}

func TestServeFindsTheSidecarByItsVariable(t *testing.T) {
	calls := make(chan string, 1000)
	sidecar := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { calls <- r.URL.Path }))
	defer sidecar.Close()
	address, _ := url.Parse(sidecar.URL)
	t.Setenv("AGONES_SDK_HTTP_PORT", address.Port())
	_, stop := serving(t, "--agones")
	last := <-calls
	for ; last != "/ready"; last = <-calls {
	}
	for stop(); len(calls) > 0; last = <-calls {
	}
	if last != "/shutdown" {
		t.Errorf("the last call was to %s", last)
	}
}

func TestServeAndBotsRefuseBadArguments(t *testing.T) {
	t.Setenv("AGONES_SDK_HTTP_PORT", "")
	inFolderWith(t, map[string]string{"empty.toml": "ticks = 1", "fast.toml": "rate = 5000\n[[character]]\nname = \"a\"", "none.json": "[]", "floor.obj": floorOBJ})
	for line, want := range map[string]string{
		"serve missing.glb":                              "missing.glb",
		"serve empty.toml":                               "no [[character]]",
		"serve fast.toml":                                "at most 1000 ticks",
		"serve empty.toml --scale 2":                     "for a level",
		"serve floor.obj --spawns none.json":             "none.json",
		"serve --max-players 0":                          "--max-players",
		"serve --interest-radius NaN":                    "--interest-radius",
		"serve --drain=-1s":                              "--drain",
		"serve --max-connections 0":                      "--max-connections",
		"serve --origin [":                               "origin",
		"serve --origin localhost/game":                  "without a path",
		"serve --tls-cert floor.obj":                     "--tls-key",
		"serve --tls-cert floor.obj --tls-key floor.obj": "floor.obj",
		"serve --metrics nowhere":                        "metrics: ",
		"serve --booked-for 0s":                          "--booked-for",
		"serve --agones":                                 "AGONES_SDK_HTTP_PORT",
		"bots 127.0.0.1:0":                               "not a server's address",
		"bots ws://127.0.0.1:0/rooms/a":                  "--room",
		"bots ws://127.0.0.1:0 --count 0":                "--count",
		"bots ws://127.0.0.1:0 --loss 99":                "--loss",
		"bots ws://127.0.0.1:0 --jitter 1s":              "--jitter",
	} {
		if strings.HasPrefix(line, "serve") {
			line += " --listen 127.0.0.1:0"
		}
		if _, _, err := try(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("amble %s: got %v; want %q", line, err, want)
		}
	}
}

func TestServeWithJSONPrintsOnlyItsLog(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	usual := interruptible
	interruptible = func() (context.Context, context.CancelFunc) { return ctx, cancel }
	defer func() { interruptible = usual }()

	out, log, err := try("serve --listen 127.0.0.1:0 --json")
	lines := decodeLines[struct{ Msg, Address string }](t, log)
	if err != nil || out != "" || len(lines) == 0 || lines[0].Msg != "listening" || !strings.HasPrefix(lines[0].Address, "127.0.0.1:") {
		t.Errorf("got %v, output %q and log %q", err, out, log)
	}
}

func TestTheAddressShownCanBeConnectedTo(t *testing.T) {
	for ip, want := range map[string]string{"::": "localhost:7777", "0.0.0.0": "localhost:7777", "::1": "[::1]:7777"} {
		if got := reachable(&net.TCPAddr{IP: net.ParseIP(ip), Port: 7777}); got != want {
			t.Errorf("%s is shown as %s; want %s", ip, got, want)
		}
	}
}
