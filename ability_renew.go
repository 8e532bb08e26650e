package amble

// RenewAbility gives an ability that is active its whole Duration again, and otherwise
// tries to start it. It reports whether the ability is now active.
func (w *World) RenewAbility(id ID, name string) (active bool, err error) {
	cmd := renewAbility{id, name}
	active, err = cmd.try(w)
	return active, done(w, cmd, err)
}

// RenewAbility is [World.RenewAbility] for this character.
func (c *Character) RenewAbility(name string) bool {
	i := c.member.def.abilityIndex(name)
	if i < 0 || !c.active.has(i) {
		return i >= 0 && c.start(i)
	}
	c.timers(i).changed = c.tick
	c.stopping &^= 1 << i
	return true
}

type renewAbility struct {
	Character ID     `key:"character"`
	Name      string `key:"name"`
}

var _ = defineCommand("renew_ability", renewAbility{})

func (cmd renewAbility) apply(w *World) error {
	_, err := cmd.try(w)
	return err
}

func (cmd renewAbility) try(w *World) (active bool, err error) {
	if _, err := w.abilityOf(cmd.Character, cmd.Name); err != nil {
		return false, err
	}
	err = w.change(cmd.Character, func(c *Character) { active = c.RenewAbility(cmd.Name) })
	return active, err
}
