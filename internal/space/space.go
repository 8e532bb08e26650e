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

	throng // the tree of the Solid and Soft items that overlap too many others to be in their company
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

// trees returns those that can have items of the kinds.
func (k Kinds) trees() Kinds {
	if k&(Solids|Softs) != 0 {
		return k | 1<<throng
	}
	return k
}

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

func (f Filter) admits(l *leaf) bool {
	return f.Kinds>>l.Kind&1 != 0 && l.Layers&^f.Ignored != 0
}

// Handle is the place of an item in a space. 0 is none.
type Handle int32

// Space is a tree of boxes for each kind. A change costs the logarithm of their
// number. Any number of goroutines may search at once. The zero value is empty.
type Space struct {
	tree
	kinds     Kinds     // whose trees have an item
	companies []company // by handle
	search    Search    // for those
	changes   changes
}

// Has reports whether there is an item of any of some kinds.
func (s *Space) Has(kinds Kinds) bool { return s.kinds&kinds.trees() != 0 }

// Add puts in an item that fills a box.
func (s *Space) Add(item Item, bounds geom.Box) Handle {
	h := s.newLeaf(item)
	s.leaves[h].tight = enclose(bounds)
	s.file(h, s.leaves[h].needs())
	return h
}

// Remove takes an item out.
func (s *Space) Remove(h Handle) {
	s.unfile(h)
	s.changes.note(&s.leaves[h])
	s.leaves[h].Layers = 0 // so that no filter admits it, where a company still lists it
	s.freeLeaves = append(s.freeLeaves, h)
}

// SetSlot changes an item's Slot.
func (s *Space) SetSlot(h Handle, slot int32) { s.leaves[h].Slot = slot }

// Move follows an item that now fills the box from low to high, and has come there by a step. It is
// filed with room to go on that way, so most calls change nothing.
func (s *Space) Move(h Handle, low, high, step geom.Vec3) {
	l := &s.leaves[h]
	l.tight = between(low, high)
	if needed := l.needs(); !l.box.holds(needed) || l.box.girth() > loosest*needed.girth() {
		s.refile(h, geom.Box{Min: low, Max: high}, step)
	}
}

// loosest is how many times the girth that it needs an item may go on taking.
const loosest = 8

// needs returns the box that an item must be filed with. One that keeps company
// has a share of its girth to spare all round, which holds all that a walker looks for.
func (l *leaf) needs() box {
	if !l.keepsCompany() {
		return l.tight
	}
	const share = 10
	return l.tight.grown(l.tight.girth() / share)
}

func (s *Space) refile(h Handle, bounds geom.Box, step geom.Vec3) {
	l, girth := &s.leaves[h], girthOf(bounds)
	share, stepsAhead := int64(6), 40.0
	if l.keepsCompany() { // then many searches pay for the room
		share, stepsAhead = 8, 20
	}
	room := l.tight.girth() / share
	roomy := l.needs()
	if step.Len() < girth/2 { // or it would be out again at once
		ahead := step.Scale(stepsAhead).Limit(girth)
		roomy = enclose(bounds.Union(geom.Box{Min: bounds.Min.Add(ahead), Max: bounds.Max.Add(ahead)})).grown(room)
	}
	// A platform keeps the room that it had, within reason, so one that swings or turns soon stays put.
	if both := roomy.union(&l.box); l.Kind == Platform && both.girth() <= loosest/2*l.tight.girth() {
		roomy = both
	}
	s.unfile(h) // no watch need hear of that, since each tests the tight box
	s.file(h, roomy)
}

func (s *Space) file(h Handle, b box) {
	l := &s.leaves[h]
	if l.box, l.tree = b, l.Kind; l.keepsCompany() && !s.introduce(h) {
		l.tree = throng
	}
	s.kinds |= 1 << l.tree
	s.insert(h)
	s.changes.note(l)
}

func (s *Space) unfile(h Handle) {
	l := &s.leaves[h]
	if s.extract(h); s.childAt(rootOf(l.tree)) == none {
		s.kinds &^= 1 << l.tree
	}
}
