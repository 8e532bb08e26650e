// Package space finds what is near a box. It holds ids, boxes and layers, and
// knows nothing else of what they stand for.
//
// An answer has every item whose box is asked for, in order of id. It may have
// others that are close by, and which ones depends on the past. So a caller makes
// its own exact test of each, and the shape of the space never reaches a result.
//
//amble:simulation
package space

import "github.com/amble/amble/geom"

// Kind sorts items, so that a search for one kind does not pass by the others.
type Kind uint8

// The kinds. A [Watch] keeps those before Solid, which seldom change.
const (
	Piece    Kind = iota // triangles that stand still
	Platform             // triangles that move
	Volume               // a place with no collision
	Solid                // a character that blocks others
	Soft                 // one that only pushes them
	Ghost                // one that does neither
	kindCount
)

// Kinds is a set of kinds.
type Kinds uint8

// Sets of kinds.
const (
	Pieces    Kinds = 1 << Piece
	Platforms Kinds = 1 << Platform
	Volumes   Kinds = 1 << Volume
	Solids    Kinds = 1 << Solid
	Softs     Kinds = 1 << Soft
	Ghosts    Kinds = 1 << Ghost

	Triangles = Pieces | Platforms
	Scenery   = Triangles | Volumes
	Capsules  = Solids | Softs | Ghosts
)

// Item is one thing in a space.
type Item struct {
	ID     uint32
	Slot   int32  // where its owner keeps the rest
	Layers uint32 // a bit for each that it is on
	Kind   Kind
}

// Filter chooses items.
type Filter struct {
	Kinds   Kinds
	Ignored uint32 // layers; an item is left out if it is on no other
}

func (f Filter) admits(item *Item) bool {
	return f.Kinds>>item.Kind&1 != 0 && item.Layers&^f.Ignored != 0
}

// Handle is the place of an item in a space. 0 is none.
type Handle int32

// Space is a tree of boxes for each kind. A change costs the logarithm of their
// number. Any number of goroutines may search at once. The zero value is empty.
type Space struct {
	tree
	kinds   Kinds // that have an item
	changes changes
}

// Has reports whether there is an item of any of some kinds.
func (s *Space) Has(kinds Kinds) bool { return s.kinds&kinds != 0 }

// Add puts in an item that fills a box.
func (s *Space) Add(item Item, bounds geom.Box) Handle {
	h := s.newLeaf(item)
	s.file(h, enclose(bounds))
	return h
}

// Remove takes an item out.
func (s *Space) Remove(h Handle) {
	s.unfile(h)
	s.freeLeaves = append(s.freeLeaves, h)
}

// SetSlot changes an item's Slot.
func (s *Space) SetSlot(h Handle, slot int32) { s.leaves[h].Slot = slot }

// Move follows an item that now fills a box, and has come there by a step. It is
// filed with room to go on that way, so most calls change nothing.
func (s *Space) Move(h Handle, bounds geom.Box, step geom.Vec3) {
	const (
		margin     = 0.15 // of the item's size
		stepsAhead = 16
		longest    = 2 // times the item's size, of the room ahead
		loosest    = 8 // times the girth that is needed
	)
	filed, size := &s.leaves[h].box, bounds.Size()
	girth := size.X + size.Y + size.Z
	if filed.holds(bounds) && filed.girth() <= loosest*girth {
		return
	}
	ahead := step.Scale(stepsAhead).Limit(longest * girth)
	roomy := bounds.Grow(float64(margin / 3 * girth))
	s.unfile(h)
	s.file(h, enclose(roomy.Union(geom.Box{Min: roomy.Min.Add(ahead), Max: roomy.Max.Add(ahead)})))
}

func (s *Space) file(h Handle, b box) {
	l := &s.leaves[h]
	l.box = b
	s.kinds |= 1 << l.Kind
	s.insert(h)
	s.changes.note(l)
}

func (s *Space) unfile(h Handle) {
	l := &s.leaves[h]
	if s.extract(h); s.childAt(rootOf(l.Kind)) == none {
		s.kinds &^= 1 << l.Kind
	}
	s.changes.note(l)
}
