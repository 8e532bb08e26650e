package netplay

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
)

// A client takes a platform that game code moves to repeat its last move. A game's own arithmetic
// seldom gives those very bits, so the server puts them in place of any pose that is all but the same.

const (
	steadySlack = 1e-6 // metres by which a server may alter a pose...
	steadyTurn  = 1e-8 // ...and each part of its rotation
	jumpSpeed   = 100  // metres a second, past which a platform has been put somewhere and is not moving
)

// steadyPose returns where a platform that is moving gets to by repeating its last move, and its middle.
func steadyPose(world *amble.World, id amble.ID) (next geom.Pose, middle geom.Vec3, ok bool) {
	p := propOf(world, id)
	pose, previous := p.Pose, p.Previous
	if pose == previous {
		return next, middle, false
	}
	middle = p.Shape.Bounds().Center()
	speed := pose.ToWorld(middle).Distance(previous.ToWorld(middle)) * world.Settings().Rate
	return pose.Mul(previous.Inverse()).Mul(pose), middle, speed < jumpSpeed
}

// driver looks after those platforms on a server.
type driver struct {
	drives          []mirror.Drive
	swerved, before []amble.ID // on this tick and the last
	ids             []amble.ID // scratch
}

// appendDrives appends those that are not parked.
func (d *driver) appendDrives(drives []mirror.Drive, world *amble.World) []mirror.Drive {
	d.ids = world.Mirror().Props(d.ids[:0], mirror.Selection{Driven: true})
	for _, id := range d.ids {
		p := propOf(world, id)
		drives = append(drives, mirror.Drive{ID: id, Pose: p.Pose, Previous: p.Previous, Goal: p.Goal})
	}
	return drives
}

// steady must come just before a step.
func (d *driver) steady(world *amble.World) {
	d.drives, d.swerved, d.before = d.appendDrives(d.drives[:0], world), d.before[:0], d.swerved
	slices.Sort(d.before)
	for i := range d.drives {
		drive := &d.drives[i]
		// After a swerve it takes two of the game's own poses to know the speed.
		_, justSwerved := slices.BinarySearch(d.before, drive.ID)
		next, middle, ok := steadyPose(world, drive.ID)
		if !ok || justSwerved || next == drive.Goal || drive.Goal == drive.Pose {
			continue
		}
		turn := next.Rotation.Mul(drive.Goal.Rotation.Inverse())
		if next.ToWorld(middle).Distance(drive.Goal.ToWorld(middle)) < steadySlack && (geom.Vec3{X: turn.X, Y: turn.Y, Z: turn.Z}).Len() < steadyTurn {
			_ = world.MovePlatform(drive.ID, next) // it is as good as the game's
		} else {
			d.swerved = append(d.swerved, drive.ID)
		}
	}
}

// park takes those that have come to rest out of the updates, once there are enough to matter.
func (d *driver) park(world *amble.World) {
	const enough = 8
	resting := 0
	for i := range d.drives {
		if drive := &d.drives[i]; drive.Pose == drive.Previous && drive.Pose == drive.Goal {
			resting++
		}
	}
	if resting >= enough {
		_ = world.Mirror().Apply(mirror.Park{}) // it cannot fail
	}
}

func poseFloats(d *mirror.Drive) (all [14]*float64) {
	for i, pose := range [...]*geom.Pose{&d.Pose, &d.Previous} {
		v, q := &pose.Position, &pose.Rotation
		copy(all[i*len(all)/2:], []*float64{&v.X, &v.Y, &v.Z, &q.X, &q.Y, &q.Z, &q.W})
	}
	return all
}

// takeDrives fills the table. Poses go whole, so that a rider is predicted exactly.
func (u *update) takeDrives(d *driver, world *amble.World) {
	u.drives, u.table = d.appendDrives(u.drives[:0], world), u.table[:0]
	for i := range u.drives {
		u.table = binary.LittleEndian.AppendUint64(u.table, uint64(u.drives[i].ID)) // floats stay aligned for the patch
		for _, x := range poseFloats(&u.drives[i]) {
			u.table = wire.AppendFloat(u.table, *x)
		}
	}
}

// tablesOf returns the rows that the player is to have of an update's table, and those that it has of its baseline's.
func (p *Player) tablesOf(u, base *update, before *sentUpdate) (table, old []byte) {
	s, sent := p.server, p.sent.at(u.number)
	if math.IsInf(s.config.SceneryRadius, 1) {
		return u.table, base.table
	}
	sent.drives = sent.drives.emptied(len(u.drives))
	for i := range u.drives {
		if p.feed.mayHave(u.drives[i].ID) {
			sent.drives.add(i)
		}
	}
	s.tables = [2][]byte{u.appendRows(s.tables[0][:0], sent.drives), base.appendRows(s.tables[1][:0], before.drives)}
	return s.tables[0], s.tables[1]
}

func (u *update) appendRows(dst []byte, rows bitset) []byte {
	for i := range u.drives {
		if size := len(u.table) / len(u.drives); rows.has(i) {
			dst = append(dst, u.table[i*size:][:size]...)
		}
	}
	return dst
}

// readTable undoes takeDrives.
func (u *update) readTable() bool {
	r := wire.Reader{Data: u.table}
	for u.drives = u.drives[:0]; len(r.Data) > 0; {
		u.drives = append(u.drives, mirror.Drive{ID: amble.ID(r.Fixed(8))})
		d := &u.drives[len(u.drives)-1]
		for _, x := range poseFloats(d) {
			*x = r.Float()
		}
		if d.Goal = d.Pose; !isPlausible(d.Pose) || !isPlausible(d.Previous) {
			return false
		}
	}
	return r.Err == nil
}

func isPlausible(pose geom.Pose) bool {
	const unitTolerance, farthest = 1e-3, 1e15
	return math.Abs(pose.Rotation.Dot(pose.Rotation)-1) < unitTolerance && pose.Position.Len() < farthest
}
