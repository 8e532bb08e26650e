package samples

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
)

// witness is a game's own ability. It remembers numbers of every type and the last input that
// was given, and lets a test see a character as an ability does. The samples hold its fields.
type witness struct {
	amble.Lifecycle
	amble.Memory[testimony]
	Motto string
	Marks []float64
}

type testimony struct {
	Numbers numbers
	Input   seenInput
}

type numbers struct {
	Flag   bool
	I8     int8
	I16    int16
	I32    int32
	I64    int64
	U8     uint8
	U16    uint16
	U32    uint32
	U64    uint64
	F32    float32
	F64    float64
	Grid   [2][2]int16
	hidden struct{ depth uint16 }
}

type seenInput struct {
	Move, Aim           geom.Vec2
	Look                rotator.Rotator
	LookVersion         uint16
	Tracked, Recentered bool
	Held, Pressed       uint32
	Game                [8]byte
	Head                geom.Vec3
	Hands               [2]geom.Pose
}

func newWitness() *witness { return &witness{Lifecycle: amble.DefaultLifecycle()} }

// peephole is an ability that never starts. An attempt to start it calls peep.
type peephole struct{ amble.Lifecycle }

var peep func(*amble.Character)

func newPeephole() *peephole {
	p := &peephole{amble.DefaultLifecycle()}
	p.Start = amble.CueManual
	return p
}

var (
	_ = amble.Register("witness", newWitness)
	_ = amble.Register("peephole", newPeephole)
)

func (w *witness) Update(c *amble.Character) {
	s, in := w.State(c), c.Input()
	s.Numbers = numbers{
		true, math.MinInt8, math.MinInt16, math.MinInt32, math.MinInt64,
		math.MaxUint8, math.MaxUint16, math.MaxUint32, math.MaxUint64,
		0.1, math.Pi, [2][2]int16{{1, -2}, {3, -4}}, struct{ depth uint16 }{77},
	}
	if in.Game[0] != 0 {
		s.Input = seenInput{
			in.Move, in.Aim, in.Look, in.LookVersion, in.Tracked, in.Recentered,
			uint32(in.Held), uint32(in.Pressed), in.Game, in.Head, in.Hands,
		}
	}
}

func (*witness) Stopped(c *amble.Character) { c.Emit("farewell", 2.5) }

func (*peephole) CanStart(c *amble.Character) bool {
	peep(c)
	return false
}

// visit calls see with a character that has a peephole, and does nothing for any other.
func visit(w *amble.World, id amble.ID, see func(*amble.Character)) {
	peep = see
	_, _ = w.StartAbility(id, "peephole")
}
