package amble

// SetPreset switches one of a character's presets on or off.
func (w *World) SetPreset(id ID, name string, active bool) error {
	return do(w, setPreset{id, name, active})
}

type setPreset struct {
	Character ID     `key:"character"`
	Name      string `key:"name"`
	Active    bool   `key:"active"`
}

var _ = defineCommand("set_preset", setPreset{})

func (cmd setPreset) apply(w *World) error {
	i, ok := w.index(cmd.Character)
	if !ok {
		return w.noSuch("character", cmd.Character)
	}
	d := w.members[i].def
	if d.preset(cmd.Name) == 0 && w.scenery.ticking {
		return errImpossible
	}
	bit, err := d.presetNamed(cmd.Name)
	if err != nil {
		return err
	}
	return w.change(cmd.Character, func(c *Character) {
		if c.presets &^= bit; cmd.Active {
			c.presets |= bit
		}
		c.refreshRules()
	})
}

// StartAbility tries to start a character's ability, whatever its cue, and reports whether it did.
func (w *World) StartAbility(id ID, name string) (started bool, err error) {
	cmd := switchAbility{id, name, true}
	started, err = cmd.try(w)
	return started, done(w, cmd, err)
}

// StopAbility tries to stop a character's ability, and reports whether it is now
// inactive. One that its [StopGate] holds back stops on the first tick that it
// can. One that starts automatically does so again on the next tick.
func (w *World) StopAbility(id ID, name string) (stopped bool, err error) {
	cmd := switchAbility{id, name, false}
	stopped, err = cmd.try(w)
	return stopped, done(w, cmd, err)
}

type switchAbility struct {
	Character ID     `key:"character"`
	Name      string `key:"name"`
	On        bool   `key:"on"`
}

var _ = defineCommand("switch_ability", switchAbility{})

func (cmd switchAbility) apply(w *World) error {
	_, err := cmd.try(w)
	return err
}

func (cmd switchAbility) try(w *World) (switched bool, err error) {
	index, err := w.abilityOf(cmd.Character, cmd.Name)
	if err != nil {
		return false, err
	}
	err = w.change(cmd.Character, func(c *Character) {
		if cmd.On {
			switched = c.start(index)
		} else {
			switched = c.askToStop(index)
		}
	})
	return switched, err
}

// abilityOf returns the index of a character's ability, for a command.
func (w *World) abilityOf(id ID, name string) (int, error) {
	i, ok := w.index(id)
	if !ok {
		return 0, w.noSuch("character", id)
	}
	d := w.members[i].def
	if d.abilityIndex(name) < 0 && w.scenery.ticking {
		return 0, errImpossible
	}
	set, err := d.abilitiesNamed(name)
	return set.first(), err
}
