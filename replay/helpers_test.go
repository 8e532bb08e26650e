package replay_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/replay"
	"github.com/amble/amble/rotator"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func slab(halfWidth, top float64) *level.Level {
	return expect.Must(level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -halfWidth, Y: top - 1, Z: -halfWidth}, Max: geom.Vec3{X: halfWidth, Y: top, Z: halfWidth}})))
}

func flatWorld() *amble.World {
	return expect.Must(amble.NewWorld(slab(50, 0), amble.DefaultSettings()))
}

const (
	gameTicks     = 100
	snapshotEvery = 30
	heroID        = 1
)

// game is a short recorded game. Its lists have an entry for each tick from 0.
type game struct {
	file   []byte
	sizes  []int // of the file
	hashes []uint64
	events []int
	world  *amble.World
}

// recordGame has a hero who walks 4 m/s toward +X, while others come, ride, dash and go.
func recordGame(heroAbilities ...amble.Ability) game {
	w, def := flatWorld(), amble.DefaultCharacter()
	def.Abilities = heroAbilities
	expect.Must(w.Spawn(def, geom.Vec3{}))
	var file bytes.Buffer
	recorder := expect.Must(replay.NewRecorder(&file, w))
	recorder.SnapshotEvery = snapshotEvery
	recorder.Label(heroID, "name", "hero")
	g := game{world: w}
	var guest amble.ID
	for {
		g.sizes, g.hashes, g.events = append(g.sizes, file.Len()), append(g.hashes, w.Hash()), append(g.events, len(w.Events()))
		switch w.Tick() {
		case 10:
			turntable := amble.DefaultPlatform(slab(2, 5))
			turntable.Spin = 45
			expect.Must(w.AddPlatform(turntable))
			expect.Must(w.AddTrigger(amble.Trigger{Name: "line", Volume: amble.Volume{Center: geom.Vec3{X: 4}, Radius: 1}}))
			def.Abilities = []amble.Ability{ability.DefaultRestrictRotation()}
			guest = expect.Must(w.Spawn(def, geom.Vec3{X: 1, Y: 5}))
		case snapshotEvery - 1:
			check(w.SetInput(guest, amble.Input{Pressed: amble.ButtonJump}))
		case 70:
			check(w.Remove(guest))
			expect.Must(w.Spawn(def, geom.Vec3{X: -1, Y: 5}))
		case gameTicks:
			check(recorder.Close())
			g.file = file.Bytes()
			return g
		}
		check(w.SetInput(heroID, amble.Input{Move: geom.Vec2{Y: 1}, Look: rotator.FromDegrees(0, 90, 0)}))
		w.Step()
		check(recorder.Record())
	}
}

func open(file []byte) (*replay.Player, error) {
	return replay.Open(bytes.NewReader(file), int64(len(file)))
}

// playOut returns why playing ended.
func playOut(p *replay.Player) error {
	for {
		if err := p.Step(); err != nil {
			return err
		}
	}
}

func playWhole(t *testing.T, file []byte) *replay.Player {
	t.Helper()
	p, err := open(file)
	if err == nil {
		err = playOut(p)
	}
	if err != io.EOF { //nolint:errorlint // as for any reader, it must not be wrapped
		t.Fatalf("playing ended with %v", err)
	}
	return p
}
