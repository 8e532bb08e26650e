package amble

// AirMoves counts a move that may be made only so often between leaving the ground
// and landing, such as a double jump. Keep one in the ability's [Memory].
type AirMoves struct {
	last  Tick  `key:"last"`
	inAir uint8 `key:"in_air"` // as of the last one
}

// Used returns how many the character has made in the air since it was last on the ground.
func (m *AirMoves) Used(c *Character) uint8 {
	if c.tick-m.last > c.AirTicks {
		return 0
	}
	return m.inAir
}

// Note records one on this tick. One that is not made in the air starts the count again.
func (m *AirMoves) Note(c *Character, inAir bool) {
	next := AirMoves{last: c.tick}
	if inAir {
		next.inAir = m.Used(c) + 1
	}
	*m = next
}
