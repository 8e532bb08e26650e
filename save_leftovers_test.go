package amble_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

type scout struct {
	amble.Lifecycle
	amble.Memory[struct{ X, Z float64 }]
	Steps bool
	Way   geom.Vec3
	Emits float64 `range:"-inf inf"`
}

var _ = amble.Register("scout", func() *scout { return &scout{Lifecycle: amble.DefaultLifecycle()} })

func (a *scout) Started(c *amble.Character) {
	if a.Emits != 0 {
		c.Emit("x", a.Emits)
	}
}

func (a *scout) Update(c *amble.Character) {
	p := c.Probe()
	if a.Steps {
		p.Step(a.Way)
		return
	}
	p.Move(a.Way)
	a.State(c).X, a.State(c).Z = p.Position.X, p.Position.Z
}

func TestAProbeKeepsNothingFromAnotherCharacter(t *testing.T) {
	mesh := meshOf(floor)
	n := uint32(len(mesh.Vertices))
	mesh.Vertices = append(mesh.Vertices, vec(-50, 0, -0.25), vec(50, 0, -0.25), vec(0, 20, -10))
	mesh.Triangles = append(mesh.Triangles, [3]uint32{n, n + 1, n + 2})
	lvl := expect.Must(level.New(mesh))
	rng := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		wanted, way := vec(-4*rng.Float64(), 0, -4*rng.Float64()), vec(0.3*rng.Float64(), 0, -0.5*rng.Float64())
		var hashes []uint64
		for _, fresh := range []bool{false, true} {
			w := expect.Must(amble.NewWorld(lvl, amble.DefaultSettings()))
			mover, stepper := nimble(), nimble()
			mover.Abilities = []amble.Ability{&scout{Lifecycle: amble.DefaultLifecycle(), Way: way}}
			stepper.Abilities = []amble.Ability{&scout{Lifecycle: amble.DefaultLifecycle(), Way: wanted, Steps: true}}
			expect.Must(w.Spawn(mover, geom.Vec3{}))
			expect.Must(w.Spawn(stepper, vec(0, 0, 30)))
			w.Step()
			if fresh {
				var s amble.Snapshot
				w.Save(&s)
				w = expect.Must(amble.NewWorld(lvl, amble.DefaultSettings()))
				expect.OK(t, w.Restore(&s))
			}
			w.Step()
			hashes = append(hashes, w.Hash())
		}
		if hashes[0] != hashes[1] {
			t.Fatalf("a world and its restored copy differ after one step: wanted %v way %v", wanted, way)
		}
	}
}

func TestASaveWithAnyPendingEventOpens(t *testing.T) {
	for _, value := range []float64{1.8e12, math.Inf(1)} {
		def, a := nimble(), &scout{Lifecycle: amble.DefaultLifecycle(), Emits: value}
		a.Start, def.Abilities = amble.CueManual, []amble.Ability{a}
		s := newStage(t, def)
		expect.Must(s.StartAbility(s.hero, "scout"))
		var saved amble.Snapshot
		s.Save(&saved)
		if err := new(amble.Snapshot).UnmarshalBinary(expect.Must(saved.MarshalBinary())); err != nil {
			t.Error(err)
		}
	}
}

func TestAtKeepsTheLastStepsContacts(t *testing.T) {
	def := nimble()
	def.Mass = 80
	s := newStage(t, def)
	s.idle(2)
	n := len(s.Contacts())
	expect.Must(s.At(s.Tick()+5, func() error { return s.Impulse(s.hero, vec(1, 0, 0)) }))
	if got := len(s.Contacts()); got != n || n == 0 {
		t.Errorf("contacts %d before At, %d after", n, got)
	}
}

func TestRestoreDropsTheClaimsOfAStepThatPanicked(t *testing.T) {
	s := newStage(t, nimble())
	other := expect.Must(s.Spawn(nimble(), vec(9, 0, 0)))
	expect.Must(s.AddPickup(amble.Pickup{Name: "coin", Volume: amble.Volume{Center: vec(50, 1, 0), Radius: 1}}))
	before := s.save()
	expect.OK(t, s.Teleport(s.hero, vec(50, 0, 0)))
	expect.OK(t, s.Reconfigure(other, withProbes(amble.Values{"explode": true})))
	func() {
		defer func() { expect.Equal(t, "the panic", recover(), "exploded") }()
		s.Step()
	}()
	expect.OK(t, s.Restore(before))
	s.idle(1)
	s.wantEvent("claim:coin")
}

func TestSurfaceNamesAreInTheHash(t *testing.T) {
	hashes := map[uint64]bool{}
	for _, names := range [][2]string{{"ice", "ice"}, {"ice", "stone"}, {"stone", "ice"}} {
		ground, deck := level.BoxMesh(floor), level.BoxMesh(floor)
		ground.SurfaceNames, deck.SurfaceNames = names[:1], names[1:]
		w := expect.Must(amble.NewWorld(expect.Must(level.New(ground)), amble.DefaultSettings()))
		expect.Must(w.AddPlatform(amble.DefaultPlatform(expect.Must(level.New(deck)))))
		hashes[w.Hash()] = true
	}
	expect.Equal(t, "different hashes", len(hashes), 3)
}

func TestAStoredGroundThatIsNotThereIsFoundAgain(t *testing.T) {
	s, mesh := emptyStage(t), level.BoxMesh(box(-9, -1, -9, 9, 0, 9))
	mesh.Surfaces, mesh.SurfaceNames = slices.Repeat([]level.Surface{1}, len(mesh.Triangles)), []string{"", "grate"}
	def, grate := amble.DefaultPlatform(expect.Must(level.New(mesh))), amble.DefaultSurface("grate")
	def.Spin, def.Axis, grate.OneWay = 5, vec(1, 0, 0), true
	deck := expect.Must(s.AddPlatform(def))
	expect.Must(s.AddSurface(grate))
	ground := s.spawn(nimble(), geom.Vec3{}).idle(2)[1].Ground
	stored := func(triangle int32) []byte {
		data := binary.LittleEndian.AppendUint64(nil, math.Float64bits(ground.Normal.Z))
		return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(data, uint32(deck)), uint32(triangle))
	}
	var edited amble.Snapshot
	expect.OK(t, edited.UnmarshalBinary(resealed(bytes.Replace(bodyOf(s.save()), stored(ground.Triangle), stored(1<<20), 1))))
	expect.OK(t, s.Load(&edited))
	expect.Equal(t, "the triangle as stored", s.state().Ground.Triangle, 1<<20)
	if state := s.idle(1)[0]; !state.Grounded || state.Ground.Triangle >= 12 {
		t.Errorf("the ground is %+v", state.Ground)
	}
}
