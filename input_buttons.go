package amble

import (
	"errors"
	"strconv"
	"strings"

	"github.com/amble/amble/internal/fields"
)

// Buttons is a set of buttons.
type Buttons uint32

// The buttons. The game's own are ButtonGame<<0 to ButtonGame<<23, named "game0" to "game23" in files.
const (
	ButtonJump Buttons = 1 << iota
	ButtonCrouch
	ButtonRun
	ButtonGame Buttons = 1 << firstGameButton
)

const (
	firstGameButton = 8
	buttonCount     = 32
)

func buttonName(bit int) string {
	if bit >= firstGameButton {
		return "game" + strconv.Itoa(bit-firstGameButton)
	}
	return fields.Enum[uint8]{"jump", "crouch", "run"}.Name(uint8(bit))
}

// String returns the buttons' names, joined by "+".
func (b Buttons) String() string {
	var names []string
	for bit := range buttonCount {
		if b&(1<<bit) != 0 {
			names = append(names, buttonName(bit))
		}
	}
	return strings.Join(names, "+")
}

// MarshalText returns the form used in files, which is that of String.
func (b Buttons) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads names joined by "+".
func (b *Buttons) UnmarshalText(text []byte) error {
	*b = 0
	for name := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '+' }) {
		bit := 0
		for bit < buttonCount && buttonName(bit) != name {
			bit++
		}
		if bit == buttonCount {
			return errors.New("is " + strconv.Quote(name) + "; want jump, crouch, run or game0 to game23")
		}
		*b |= 1 << bit
	}
	return nil
}
