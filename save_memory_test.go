package amble_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/testing/expect"
)

// saver is an ability as one release of a game has it. Each release registers under a name of the same length.
type saver[S any] struct {
	amble.Lifecycle
	amble.Memory[S]
}

func release[S any](name string) *saver[S] {
	defaults := func() *saver[S] { return &saver[S]{Lifecycle: amble.DefaultLifecycle()} }
	if err := amble.Register(name, defaults); err != nil {
		panic(err)
	}
	return defaults()
}

type (
	firstMemory struct {
		Power float64
		Aim   geom.Vec2
		Heat  [2]uint8
	}
	grownMemory struct {
		Extra int32
		Heat  [3]uint8
		Boost float64 `key:"power"`
		Aim   geom.Vec2
	}
	declaredMemory struct {
		Charge float64 `renamed:"power=charge aim=gun.aim" dropped:"heat"`
		Gun    struct{ Aim geom.Vec2 }
	}
	forgetfulMemory struct {
		Charge float64
		Aim    geom.Vec2
		Heat   [2]uint8
	}
	retypedMemory struct {
		Power float32
		Aim   geom.Vec2
		Heat  [2]uint8
	}
)

var (
	firstRelease = release[firstMemory]("release_a")
	_            = release[grownMemory]("release_b")
	_            = release[declaredMemory]("release_c")
	_            = release[forgetfulMemory]("release_d")
	_            = release[retypedMemory]("release_e")
)

func (a *saver[S]) Started(c *amble.Character) {
	if m, ok := any(a.State(c)).(*firstMemory); ok {
		*m = firstMemory{1.5, geom.Vec2{X: 2, Y: 3}, [2]uint8{4, 5}}
	}
}

// openedBy saves a game with the first release, and reads it as if another had taken its name.
func openedBy(t *testing.T, name string) (*stage, error) {
	def := amble.DefaultCharacter()
	def.Abilities = []amble.Ability{firstRelease}
	s := newStage(t, def)
	s.idle(1)
	old, _ := s.CopyDef(s.hero)
	stored := expect.Must(old.MarshalBinary())
	renamed := bytes.ReplaceAll(stored[:len(stored)-8], []byte("release_a"), []byte(name))
	renamed = binary.LittleEndian.AppendUint64(renamed, wire.Hash(0, renamed))
	body := bytes.ReplaceAll(bytes.Replace(bodyOf(s.save()), stored, renamed, 1), []byte("release_a"), []byte(name))
	var snapshot amble.Snapshot
	if err := snapshot.UnmarshalBinary(resealed(body)); err != nil {
		return nil, err
	}
	return s, s.Restore(&snapshot)
}

func TestStoredMemoryFollowsItsNames(t *testing.T) {
	s := expect.Must(openedBy(t, "release_b"))
	grown, _ := amble.ReadMemory[grownMemory](s.World, s.hero, "release_b")
	expect.Equal(t, "grown memory", grown, grownMemory{0, [3]uint8{4, 5}, 1.5, geom.Vec2{X: 2, Y: 3}})

	s = expect.Must(openedBy(t, "release_c"))
	declared, _ := amble.ReadMemory[declaredMemory](s.World, s.hero, "release_c")
	expect.Equal(t, "a renamed number", declared.Charge, 1.5)
	expect.Equal(t, "a moved struct", declared.Gun.Aim, geom.Vec2{X: 2, Y: 3})
}

func TestStoredMemoryIsNeverLostInSilence(t *testing.T) {
	_, err := openedBy(t, "release_d")
	expect.Error(t, err, "release_d.power", "gone", "renamed")
	_, err = openedBy(t, "release_e")
	expect.Error(t, err, "release_e.power", "another type")

	type slip struct {
		Charge float64 `renamed:"power=chrage"`
	}
	expect.Error(t, amble.Register("slip", func() *saver[slip] { return new(saver[slip]) }), "power=chrage")
	type twins struct {
		Charge float64
		Spare  float64 `key:"charge"`
	}
	expect.Error(t, amble.Register("twins", func() *saver[twins] { return new(saver[twins]) }), `"charge"`)
}

func TestAStoredStateFieldThatIsGoneIsAnError(t *testing.T) {
	later := bytes.Replace(bodyOf(newStage(t, nimble()).save()), []byte("look_version"), []byte("not_here_yet"), 1)
	expect.Error(t, new(amble.Snapshot).UnmarshalBinary(resealed(later)), "not_here_yet")
}

func TestADamagedJournalChangesNothing(t *testing.T) {
	s := newStage(t, nimble())
	copied, journal := s.twin(), s.NewJournal()
	expect.OK(t, copied.Restore(s.save()))
	expect.OK(t, s.Impulse(s.hero, vec(1, 2, 3)))
	s.idle(2)
	data, hash := journal.Take(nil), copied.Hash()
	for i := range 8 * len(data) {
		flipped := slices.Clone(data)
		flipped[i/8] ^= 1 << (i % 8)
		if copied.Play(data[:i/8]) == nil || copied.Play(flipped) == nil || copied.Hash() != hash {
			t.Fatalf("a cut or a flip at bit %d was played", i)
		}
	}
	expect.OK(t, copied.Play(data))
	expect.Equal(t, "the hash", copied.Hash(), s.Hash())
}
