package host_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/replay"
)

func TestEveryPlayerLeavesBeforeCloseAfterAPanic(t *testing.T) {
	t.Parallel()
	for _, hook := range []string{"AfterStep", "Message", "Join", "Leave"} {
		t.Run(hook, func(t *testing.T) {
			t.Parallel()
			var armed atomic.Bool
			heard := make(chan string, 10)
			trip := func(at string) {
				if at == hook && armed.Load() {
					panic("in " + at)
				}
			}
			s := start(t, changeRooms(func(_ string, room *host.Room) {
				join := room.Net.Join
				room.Net.Join = func(p *netplay.Player, token []byte) (amble.ID, error) { trip("Join"); return join(p, token) }
				room.Net.Message = func(*netplay.Player, []byte) { trip("Message") }
				room.AfterStep = func(*netplay.Server) { trip("AfterStep") }
				room.Net.Leave = func(p *netplay.Player, _ error) {
					if p.Character() != 0 {
						heard <- "leave"
					}
					trip("Leave")
				}
				room.Close = func() { heard <- "close" }
			}))
			a, b, c := s.join("one"), s.join("one"), s.join("one")
			armed.Store(true)
			switch hook {
			case "Message":
				_ = a.Send([]byte("hello"))
			case "Join":
				s.connect("one")
			case "Leave":
				b.leave()
			}
			s.awaitClose(c.socket, "the room has failed")
			s.until("Close", func() bool { return len(heard) >= 4 })
			if got := []string{<-heard, <-heard, <-heard, <-heard}; !slices.Equal(got, []string{"leave", "leave", "leave", "close"}) {
				t.Errorf("the game heard %q", got)
			}
		})
	}
}

func TestARoomOpensAgainOnlyOnceItHasSaved(t *testing.T) {
	t.Parallel()
	var saving, saves, loaded atomic.Int32
	slowDisk := make(chan struct{})
	s := start(t, changeRooms(func(_ string, room *host.Room) {
		loaded.Store(saves.Load())
		room.Close = func() { saving.Add(1); <-slowDisk; saves.Add(1) }
	}))
	s.join("one").leave()
	s.until("Close", func() bool { return saving.Load() == 1 })
	s.awaitMetric("amble_connections 0")
	returning := s.connect("one")
	s.awaitMetric("amble_connections 1")
	close(slowDisk)
	s.until("the player to join", func() bool { return returning.Character() != 0 })
	if loaded.Load() != 1 {
		t.Error("the room opened on what was there before the save")
	}
}

func TestARecordingStartsWithTheFirstPlayerAndCountsItsFailures(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "recordings")
	s := start(t, func(c *host.Config) { c.RecordDir, c.Linger = dir, 0 })
	silent := expect.Must(host.Dial(t.Context(), s.url("silent"), nil))
	s.awaitMetric("amble_rooms 1")
	silent.Close()
	s.awaitMetric("amble_rooms 0")
	s.awaitMetric("amble_recording_failures_total 0")
	if err := os.Remove(dir); err != nil {
		t.Fatalf("a socket that sent nothing was recorded: %v", err)
	}
	s.awaitPlay(s.join("one"), s.join("one"))
	s.awaitMetric("amble_recording_failures_total 1")
}

func TestARoomChangesWorldAndKeepsItsPlayersAndItsRecord(t *testing.T) {
	t.Parallel()
	const height = 10
	roof, dir := expect.Must(level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -500, Z: -500}, Max: geom.Vec3{X: 500, Y: height, Z: 500}}))), t.TempDir()
	s := start(t, func(c *host.Config) {
		c.RecordDir = dir
		changeRooms(func(_ string, room *host.Room) {
			room.Net.Message = func(p *netplay.Player, _ []byte) {
				next := expect.Must(amble.NewWorld(roof, amble.DefaultSettings()))
				_ = p.Server().ChangeWorld(next, func(*netplay.Player) (amble.ID, error) {
					return next.Spawn(amble.DefaultCharacter(), geom.Vec3{Y: height})
				})
			}
		})(c)
	})
	a, b := s.join("one"), s.join("one")
	s.awaitPlay(a, b)
	_ = a.Send([]byte("next map"))
	s.until("the next map", func() bool { return b.World() != nil && b.World().Level().Hash() == roof.Hash() })
	s.awaitPlay(a, b)
	s.stop()
	s.until("the host to stop", s.hasStopped)

	played := map[uint64]int{} // ticks, by level
	for _, entry := range expect.Must(os.ReadDir(dir)) {
		data := expect.Must(os.ReadFile(filepath.Join(dir, entry.Name())))
		playback := expect.Must(replay.Open(bytes.NewReader(data), int64(len(data))))
		err := playback.Step()
		for ; err == nil; err = playback.Step() {
			played[playback.World().Level().Hash()]++
		}
		if !errors.Is(err, io.EOF) || len(playback.Divergences()) > 0 {
			t.Errorf("a recording ends with %v and %v", err, playback.Divergences())
		}
	}
	if played[floor.Hash()] == 0 || played[roof.Hash()] == 0 || len(expect.Must(os.ReadDir(dir))) != 1 {
		t.Errorf("the ticks recorded in each level are %v", played)
	}
}
