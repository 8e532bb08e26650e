package netplay

import (
	"sort"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
)

// update is the world at one tick, as far as clients are told of it.
type update struct {
	number    int64 // its tick over timing.updateEvery; 0 for none
	tick      int64
	worldTick amble.Tick
	summaries []summary // in order of ID

	// On the server alone.
	events []timedEvent // since the update before
	social bool         // whether any character blocks or pushes

	// The platforms that game code moves, and those as bytes.
	drives []mirror.Drive
	table  []byte
}

// The flags of an update on the wire.
const (
	updateHasState     = 1 << iota // the client's own
	updateHasPlatforms             // a patch of the table, which is otherwise the baseline's
	updateHasEcho                  // when one of the client's packets arrived
	updateHasCommand
	updateHasMissed
	updateHasEvents
	updateHasIntents
)

// lossSteps is how many a loss of all packets has on the wire.
const lossSteps = 255

// ring keeps the latest of a numbered series. Its length is a power of two.
type ring[T any] []T

func (r ring[T]) at(number int64) *T { return &r[number&int64(len(r)-1)] }

// find returns where a character is among the summaries, or -1.
func (u *update) find(id amble.ID) int {
	i := sort.Search(len(u.summaries), func(i int) bool { return u.summaries[i].id >= id })
	if i < len(u.summaries) && u.summaries[i].id == id {
		return i
	}
	return -1
}

// follower finds characters in an update, quickly when asked in order of ID.
type follower struct {
	summaries []summary
	at        int
}

func (f *follower) find(id amble.ID) int {
	for f.at < len(f.summaries) && f.summaries[f.at].id < id {
		f.at++
	}
	if f.at < len(f.summaries) && f.summaries[f.at].id == id {
		return f.at
	}
	return -1
}

// platformPose returns where a platform was at the update's tick.
func (u *update) platformPose(world *amble.World, id amble.ID) (geom.Pose, bool) {
	for i := range u.drives {
		if u.drives[i].ID == id {
			return u.drives[i].Pose, true
		}
	}
	tick := uint32(u.worldTick)
	p := world.Mirror().Prop(mirror.Query{ID: id, Tick: &tick})
	return p.Pose, p.Shape != nil
}

// stateAt returns a summary's state, carried along by its platform to where poseOf has that.
func (u *update) stateAt(world *amble.World, s *summary, poseOf func(amble.ID) (geom.Pose, bool)) amble.State {
	state := s.state(world)
	if s.platform() == 0 {
		return state
	}
	then, known := u.platformPose(world, s.platform())
	now, stillThere := poseOf(s.platform())
	if !known || !stillThere {
		return state
	}
	grip := geom.Clamp(float64(s.n[partGrip])/fullGrip, 0, 1)
	turn := grip * now.Rotation.Mul(then.Rotation.Inverse()).Yaw(state.Up)
	state.Position = state.Position.Lerp(now.ToWorld(then.ToLocal(state.Position)), grip)
	state.Yaw, state.FrameYaw = geom.WrapHeading(state.Yaw+turn), geom.WrapHeading(state.FrameYaw+turn)
	return state
}

// poseNow returns where a platform is in a world.
func poseNow(world *amble.World, id amble.ID) (geom.Pose, bool) {
	p := propOf(world, id)
	return p.Pose, p.Shape != nil
}
