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
		return noSuch("character", cmd.Character)
	}
	bit, err := w.members[i].def.presetNamed(cmd.Name)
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
	i, ok := w.index(cmd.Character)
	if !ok {
		return false, noSuch("character", cmd.Character)
	}
	set, err := w.members[i].def.abilitiesNamed(cmd.Name)
	if err != nil {
		return false, err
	}
	err = w.change(cmd.Character, func(c *Character) {
		if cmd.On {
			switched = c.start(set.first())
		} else {
			switched = c.askToStop(set.first())
		}
	})
	return switched, err
}
