package amble

// Place is a volume that a character is in.
type Place struct {
	ID   ID
	Kind string // such as "trigger", "pickup", "gravity_field", "ladder" or "water"
	Name string // if its kind has one
}

// Volumes returns the volumes that the character is in, in order of ID: the triggers, pickups and ladders that its
// capsule touches, the fields in which it would feel gravity, and the water round its axis. The next call reuses the slice.
func (c *Character) Volumes() []Place {
	c.places = c.places[:0]
	for _, item := range c.volumesNear(c.Capsule().Bounds()) {
		if name, inside := c.world.scenery.volume(item).(volume).holds(c); inside {
			id := ID(item.ID)
			c.places = append(c.places, Place{id, sceneryKinds[c.world.scenery.find(id).kind].name, name})
		}
	}
	return c.places
}
