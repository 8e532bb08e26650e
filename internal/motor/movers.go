package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// Mover is a mesh that went from Previous to Pose at the start of this tick, as a screw does.
// While the two are equal it is a [space.Piece], and otherwise a [space.Platform].
type Mover struct {
	ID             level.ID
	Shape          *level.Level
	Pose, Previous geom.Pose
	Bounds         geom.Box // holds the shape all the way
	Enabled        bool
	moved          bool

	turned geom.Box     // holds the shape at the rotation of Pose, but not its position
	handle space.Handle // 0 while it touches nothing
}

// IsStill reports whether it has not moved in this tick.
func (m *Mover) IsStill() bool { return !m.moved }

// isInPlace reports whether it is where its shape was built.
func (m *Mover) isInPlace() bool { return m.Pose == geom.Pose{Rotation: geom.Identity()} }

// Movers are the meshes beside the level, each in a slot that it keeps, and filed in a space.
type Movers struct {
	Space *space.Space
	List  []Mover // by slot

	pieces  []piece // by slot; good while the mover is one, and quicker to read than that
	slots   map[level.ID]int32
	free    []int32
	changes pieceChanges
}

// pieceChanges are the boxes in which pieces have lately come or gone.
type pieceChanges struct {
	count  uint64
	latest [64]geom.Box
}

func (c *pieceChanges) note(m *Mover) {
	c.latest[c.count%uint64(len(c.latest))] = m.Bounds
	c.count++
}

// reach reports whether any change after the first few may have been in a box.
func (c *pieceChanges) reach(box geom.Box, after uint64) bool {
	if c.count-after > uint64(len(c.latest)) {
		return true
	}
	for ; after < c.count; after++ {
		if c.latest[after%uint64(len(c.latest))].Overlaps(box) {
			return true
		}
	}
	return false
}

// Find returns the slot of a mover.
func (ms *Movers) Find(id level.ID) (slot int32, ok bool) {
	slot, ok = ms.slots[id]
	return slot, ok
}

// Set adds a mover or starts it afresh, and returns its slot. It is nowhere until [Movers.Place].
func (ms *Movers) Set(id level.ID, shape *level.Level, enabled bool) (slot int32) {
	slot, known := ms.slots[id]
	switch last := len(ms.free) - 1; {
	case known:
		ms.unfile(&ms.List[slot])
	case last >= 0:
		slot, ms.free = ms.free[last], ms.free[:last]
	default:
		slot, ms.List = int32(len(ms.List)), append(ms.List, Mover{})
		ms.pieces = append(ms.pieces, piece{})
	}
	if ms.slots == nil {
		ms.slots = map[level.ID]int32{}
	}
	ms.slots[id], ms.List[slot] = slot, Mover{ID: id, Shape: shape, Enabled: enabled}
	return slot
}

// Remove frees a slot.
func (ms *Movers) Remove(slot int32) {
	ms.unfile(&ms.List[slot])
	delete(ms.slots, ms.List[slot].ID)
	ms.List[slot], ms.pieces[slot], ms.free = Mover{}, piece{}, append(ms.free, slot)
}

// Place gives a mover its two poses.
func (ms *Movers) Place(slot int32, pose, previous geom.Pose) {
	m := &ms.List[slot]
	wasStill, before := m.IsStill(), m.turned
	if wasStill && pose == m.Pose && previous == pose {
		return
	}
	if wasStill {
		ms.unfile(m)
	}
	if previous.Rotation != m.Pose.Rotation {
		before = m.Shape.Bounds().Placed(geom.Pose{Rotation: previous.Rotation})
	}
	if m.turned = before; pose.Rotation != previous.Rotation {
		m.turned = m.Shape.Bounds().Placed(geom.Pose{Rotation: pose.Rotation})
	}
	m.Pose, m.Previous, m.moved = pose, previous, pose.Position != previous.Position || pose.Rotation != previous.Rotation
	low, high := m.turned.Min.Add(pose.Position), m.turned.Max.Add(pose.Position)
	lowBefore, highBefore := before.Min.Add(previous.Position), before.Max.Add(previous.Position)
	if m.Bounds.Min, m.Bounds.Max = low.Min(lowBefore), high.Max(highBefore); pose.Rotation != previous.Rotation {
		m.Bounds = m.arc(m.Bounds)
	}
	if !m.Enabled || m.Shape.Len() == 0 {
		return
	}
	kind := space.Platform
	if m.IsStill() {
		kind = space.Piece
		ms.pieces[slot] = piece{collide.ShapeOf(m.Shape), slot, m.isInPlace()}
		ms.changes.note(m)
	} else if !wasStill {
		ms.Space.Move(m.handle, m.Bounds.Min, m.Bounds.Max, low.Sub(lowBefore).Add(high.Sub(highBefore)).Scale(0.5))
		return
	}
	ms.unfile(m)
	m.handle = ms.Space.Add(space.Item{ID: uint32(m.ID), Slot: slot, Layers: ^uint32(0), Kind: kind}, m.Bounds)
}

// Slide is [Movers.Place] from the pose that a mover has, to a position with the same rotation.
func (ms *Movers) Slide(slot int32, to geom.Vec3) {
	m := &ms.List[slot]
	from := m.Pose.Position
	if m.IsStill() || to == from || m.handle == 0 {
		ms.Place(slot, geom.Pose{Position: to, Rotation: m.Pose.Rotation}, m.Pose)
		return
	}
	m.Previous.Position, m.Previous.Rotation, m.Pose.Position = from, m.Pose.Rotation, to
	low, high := m.turned.Min.Add(to.Min(from)), m.turned.Max.Add(to.Max(from))
	m.Bounds.Min, m.Bounds.Max = low, high
	ms.Space.Move(m.handle, low, high, to.Sub(from))
}

func (ms *Movers) unfile(m *Mover) {
	if m.handle != 0 {
		if m.IsStill() {
			ms.changes.note(m)
		}
		ms.Space.Remove(m.handle)
		m.handle = 0
	}
}

// collides reports whether a slot, which may be out of range, holds a certain mover that things can touch.
func (ms *Movers) collides(slot int32, id level.ID) bool {
	return ms != nil && uint(slot) < uint(len(ms.List)) && ms.List[slot].ID == id && ms.List[slot].handle != 0
}

// mover returns the one that an owner stands for.
func (m *Motor) mover(owner int32) *Mover {
	if m.parts > 1 {
		return m.during(&m.Movers.List[owner])
	}
	return &m.Movers.List[owner]
}

func (m *Motor) has(kinds space.Kinds) bool { return m.Movers != nil && m.Movers.Space.Has(kinds) }

// moversNear returns those of some kinds that may overlap a box, in order of ID. The list is good until the next search.
func (m *Motor) moversNear(kinds space.Kinds, bounds geom.Box) []space.Item {
	if m.Watch == nil {
		return m.Search.Within(m.Movers.Space, space.Filter{Kinds: kinds}, bounds)
	}
	return m.Search.Near(m.Movers.Space, m.Watch, space.Filter{Kinds: kinds}, bounds)
}

// nextMover returns the first mover of some kinds after an ID that overlaps a box, or ownerNone.
func (m *Motor) nextMover(kinds space.Kinds, bounds geom.Box, after level.ID) (owner int32) {
	for _, item := range m.moversNear(kinds, bounds) {
		if level.ID(item.ID) > after && m.mover(item.Slot).Bounds.Overlaps(bounds) {
			return item.Slot
		}
	}
	return ownerNone
}
