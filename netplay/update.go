package netplay

import (
	"encoding/binary"
	"math"
	"sort"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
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

	// The platforms that game code has moved or switched off, and those as bytes.
	platforms []amble.Platform
	table     []byte
}

// The flags of an update on the wire.
const (
	updateHasState     = 1 << iota // the client's own
	updateHasPlatforms             // a patch of the table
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

func findPlatform(platforms []amble.Platform, id amble.ID) *amble.Platform {
	i := sort.Search(len(platforms), func(i int) bool { return platforms[i].ID >= id })
	if i < len(platforms) && platforms[i].ID == id {
		return &platforms[i]
	}
	return nil
}

// platformPose returns where a platform was at the update's tick.
func (u *update) platformPose(world *amble.World, id amble.ID) (geom.Pose, bool) {
	if p := findPlatform(u.platforms, id); p != nil && p.Driven {
		return p.Pose, true
	}
	return hooks.BuiltInPose(world, id, uint32(u.worldTick))
}

// stateAt returns a summary's state, carried along by its platform to where poseOf has that.
func (u *update) stateAt(world *amble.World, s *summary, poseOf func(amble.ID) (geom.Pose, bool)) amble.State {
	state := s.state()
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
	if p := findPlatform(world.Platforms(), id); p != nil {
		return p.Pose, true
	}
	return geom.Pose{}, false
}

func poseFloats(p *amble.Platform) (all [14]*float64) {
	for i, pose := range [...]*geom.Pose{&p.Pose, &p.Previous} {
		v, q := &pose.Position, &pose.Rotation
		copy(all[i*len(all)/2:], []*float64{&v.X, &v.Y, &v.Z, &q.X, &q.Y, &q.Z, &q.W})
	}
	return all
}

// takePlatforms fills the table. Poses go whole, so that a rider at rest is predicted exactly.
func (u *update) takePlatforms(world *amble.World) {
	u.platforms, u.table = u.platforms[:0], u.table[:0]
	for _, p := range world.Platforms() {
		if !p.Driven && p.Enabled {
			continue
		}
		u.platforms = append(u.platforms, p)
		u.table = binary.LittleEndian.AppendUint32(u.table, uint32(p.ID))
		u.table = append(wire.AppendBool(wire.AppendBool(u.table, p.Enabled), p.Driven), 0, 0) // floats stay aligned for the patch
		if p.Driven {
			for _, x := range poseFloats(&u.platforms[len(u.platforms)-1]) {
				u.table = wire.AppendFloat(u.table, *x)
			}
		}
	}
}

// readTable undoes takePlatforms.
func (u *update) readTable() bool {
	r := wire.Reader{Data: u.table}
	for u.platforms = u.platforms[:0]; len(r.Data) > 0; {
		u.platforms = append(u.platforms, amble.Platform{ID: amble.ID(r.Fixed(4)), Enabled: r.Bool(), Driven: r.Bool()})
		p := &u.platforms[len(u.platforms)-1]
		if r.Take(2); !p.Driven {
			continue
		}
		for _, x := range poseFloats(p) {
			*x = r.Float()
		}
		if !isPlausible(p.Pose) || !isPlausible(p.Previous) {
			return false
		}
	}
	return r.Err == nil
}

func isPlausible(pose geom.Pose) bool {
	const unitTolerance, farthest = 1e-3, 1e15
	return math.Abs(pose.Rotation.Dot(pose.Rotation)-1) < unitTolerance && pose.Position.Len() < farthest
}
