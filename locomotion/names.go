package locomotion

import (
	"errors"
	"strconv"
	"strings"

	"github.com/amble/amble/internal/fields"
)

var (
	translationNames = fields.Enum[Translation]{"none", "absolute", "absolute_head", "relative", "velocity"}
	rotationNames    = fields.Enum[Rotation]{"none", "absolute", "relative", "velocity"}
	actionNames      = fields.Enum[Action]{
		"none", "crouch", "stand_up", "toggle_crouch", "run", "walk", "toggle_run", "jump", "invalid_target", "select",
	}
	refusalNames = fields.Enum[Refusal]{
		"accepted", "no_ground", "slope", "head_room", "range", "layer", "blocked", "cooldown", "disabled",
	}
)

const gamePrefix = "game"

// String returns a name such as "absolute_head".
func (t Translation) String() string { return translationNames.Name(t) }

// MarshalText returns the name that String does.
func (t Translation) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a name. Its error lists them all.
func (t *Translation) UnmarshalText(name []byte) error { return translationNames.Parse(t, name) }

// String returns a name such as "relative".
func (r Rotation) String() string { return rotationNames.Name(r) }

// MarshalText returns the name that String does.
func (r Rotation) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a name. Its error lists them all.
func (r *Rotation) UnmarshalText(name []byte) error { return rotationNames.Parse(r, name) }

// String returns a name such as "head_room".
func (r Refusal) String() string { return refusalNames.Name(r) }

// MarshalText returns the name that String does.
func (r Refusal) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a name. Its error lists them all.
func (r *Refusal) UnmarshalText(name []byte) error { return refusalNames.Parse(r, name) }

// String returns a name such as "stand_up". A game's own are "game0" to "game127".
func (a Action) String() string {
	if a >= ActionGame {
		return gamePrefix + strconv.Itoa(int(a-ActionGame))
	}
	return actionNames.Name(a)
}

// MarshalText returns the name that String does.
func (a Action) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads a name. Its error lists them all.
func (a *Action) UnmarshalText(name []byte) error {
	if digits, ok := strings.CutPrefix(string(name), gamePrefix); ok {
		if number, err := strconv.ParseUint(digits, 10, 7); err == nil {
			*a = ActionGame + Action(number)
			return nil
		}
	}
	if err := actionNames.Parse(a, name); err != nil {
		return errors.New(err.Error() + ", or game0 to game127")
	}
	return nil
}
