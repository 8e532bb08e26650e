package amble

// Place is a volume that a character is in.
type Place struct {
	ID   ID
	Kind string // "trigger", "gravity_field", "ladder" or "water"
	Name string // of a trigger
}

// Volumes returns the volumes that the character is in, in order of ID: the triggers and ladders that its
// capsule touches, the fields in which it would feel gravity, and the water round its axis. The next call reuses the slice.
func (c *Character) Volumes() []Place {
	c.places = c.places[:0]
	for _, item := range c.volumesNear(c.Capsule().Bounds()) {
		place, kind, inside := Place{ID: ID(item.ID)}, triggerKind, false
		switch v := c.world.scenery.volume(item).(type) {
		case *trigger:
			place.Name, inside = v.Name, c.isInside(v, c.presence())
		case *GravityField:
			kind, inside = gravityFieldKind, v.contains(c.Position.AddScaled(c.Up, c.pivotHeight()))
		case *Ladder:
			_, gap, present := c.placeLadder(v)
			kind, inside = ladderKind, present && gap <= 0
		case *Water:
			kind, inside = waterKind, c.immersion(v).Depth > 0
		}
		if inside {
			place.Kind = sceneryKinds[kind].name
			c.places = append(c.places, place)
		}
	}
	return c.places
}
