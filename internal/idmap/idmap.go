// Package idmap is a map from ids to pointers that never changes: setting one gives
// another map, which shares the rest. So a copy is free, and finding how two maps
// differ costs only what differs.
//
//amble:simulation
package idmap

const (
	digitBits = 4
	fanOut    = 1 << digitBits
	topShift  = 32 - digitBits
)

// Map is a trie over the digits of an id. The zero value is empty, and two that are == hold the same.
type Map[T any] struct{ root *node[T] }

// node has values if it stands for an id's last digit, and otherwise children.
type node[T any] struct {
	children [fanOut]*node[T]
	values   [fanOut]*T
}

// Get returns the value of an id, or nil.
func (m Map[T]) Get(id uint32) *T {
	n := m.root
	for shift := topShift; shift > 0 && n != nil; shift -= digitBits {
		n = n.children[id>>shift%fanOut]
	}
	if n == nil {
		return nil
	}
	return n.values[id%fanOut]
}

// With returns the map in which an id has a value, or with nil has none.
func (m Map[T]) With(id uint32, value *T) Map[T] { return Map[T]{m.root.with(topShift, id, value)} }

func (n *node[T]) with(shift int, id uint32, value *T) *node[T] {
	own := new(node[T])
	if n != nil {
		*own = *n
	}
	if digit := id >> shift % fanOut; shift == 0 {
		own.values[digit] = value
	} else {
		own.children[digit] = own.children[digit].with(shift-digitBits, id, value)
	}
	if value == nil && *own == (node[T]{}) {
		return nil
	}
	return own
}

// Each visits the values in order of id.
func (m Map[T]) Each(visit func(*T)) { m.Since(Map[T]{}, func(_, value *T) { visit(value) }) }

// Since visits, in order of id, each value that is not as it was in another map. Either may be nil.
func (m Map[T]) Since(old Map[T], visit func(was, is *T)) { m.root.since(old.root, topShift, visit) }

func (n *node[T]) since(old *node[T], shift int, visit func(was, is *T)) {
	if n == old {
		return
	}
	for digit := range fanOut {
		if shift > 0 {
			n.child(digit).since(old.child(digit), shift-digitBits, visit)
		} else if was, is := old.value(digit), n.value(digit); was != is {
			visit(was, is)
		}
	}
}

func (n *node[T]) child(digit int) *node[T] {
	if n == nil {
		return nil
	}
	return n.children[digit]
}

func (n *node[T]) value(digit int) *T {
	if n == nil {
		return nil
	}
	return n.values[digit]
}
