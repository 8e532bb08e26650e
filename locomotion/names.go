package locomotion

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// names holds the text form of each value of an enumeration.
type names struct {
	kind   string
	values []string
}

var (
	translationNames = names{"translation", []string{"none", "absolute", "absolute_head", "relative", "velocity"}}
	rotationNames    = names{"rotation", []string{"none", "absolute", "relative", "velocity"}}
	actionNames      = names{"action", []string{
		"none", "crouch", "stand_up", "toggle_crouch", "run", "walk", "toggle_run", "jump", "invalid_target", "select",
	}}
	refusalNames = names{"refusal", []string{
		"accepted", "no_ground", "slope", "head_room", "range", "layer", "blocked", "cooldown", "disabled",
	}}
)

const gamePrefix = "game"

func (n names) format(value uint8) string {
	if int(value) < len(n.values) {
		return n.values[value]
	}
	return strconv.Itoa(int(value))
}

func (n names) marshal(value uint8) ([]byte, error) {
	if int(value) >= len(n.values) {
		return nil, errors.New("locomotion: unknown " + n.kind + " " + n.format(value))
	}
	return []byte(n.values[value]), nil
}

func (n names) unmarshal(text []byte, value *uint8) error {
	const longestShown = 40
	i := slices.Index(n.values, string(text))
	if i < 0 {
		shown := strconv.Quote(string(text[:min(len(text), longestShown)]))
		return errors.New("unknown " + n.kind + " " + shown + ": want one of " + strings.Join(n.values, ", "))
	}
	*value = uint8(i)
	return nil
}

// String returns a name such as "absolute_head".
func (t Translation) String() string { return translationNames.format(uint8(t)) }

// MarshalText returns the name that String does.
func (t Translation) MarshalText() ([]byte, error) { return translationNames.marshal(uint8(t)) }

// UnmarshalText reads a name. Its error lists them all.
func (t *Translation) UnmarshalText(text []byte) error {
	return translationNames.unmarshal(text, (*uint8)(t))
}

// String returns a name such as "relative".
func (r Rotation) String() string { return rotationNames.format(uint8(r)) }

// MarshalText returns the name that String does.
func (r Rotation) MarshalText() ([]byte, error) { return rotationNames.marshal(uint8(r)) }

// UnmarshalText reads a name. Its error lists them all.
func (r *Rotation) UnmarshalText(text []byte) error {
	return rotationNames.unmarshal(text, (*uint8)(r))
}

// String returns a name such as "head_room".
func (r Refusal) String() string { return refusalNames.format(uint8(r)) }

// MarshalText returns the name that String does.
func (r Refusal) MarshalText() ([]byte, error) { return refusalNames.marshal(uint8(r)) }

// UnmarshalText reads a name. Its error lists them all.
func (r *Refusal) UnmarshalText(text []byte) error {
	return refusalNames.unmarshal(text, (*uint8)(r))
}

// String returns a name such as "stand_up". A game's own are "game0" to "game127".
func (a Action) String() string {
	if a >= ActionGame {
		return gamePrefix + strconv.Itoa(int(a-ActionGame))
	}
	return actionNames.format(uint8(a))
}

// MarshalText returns the name that String does.
func (a Action) MarshalText() ([]byte, error) {
	if a >= ActionGame {
		return []byte(a.String()), nil
	}
	return actionNames.marshal(uint8(a))
}

// UnmarshalText reads a name. Its error lists them all.
func (a *Action) UnmarshalText(text []byte) error {
	if digits, ok := strings.CutPrefix(string(text), gamePrefix); ok {
		if number, err := strconv.ParseUint(digits, 10, 7); err == nil {
			*a = ActionGame + Action(number)
			return nil
		}
	}
	if err := actionNames.unmarshal(text, (*uint8)(a)); err != nil {
		return errors.New(err.Error() + ", or game0 to game127")
	}
	return nil
}
