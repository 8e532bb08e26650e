package fields

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Enum is the names of a type's constants, indexed by value.
type Enum[T ~uint8] []string

// Name returns the name of a value, or its number if it has none.
func (e Enum[T]) Name(value T) string {
	if int(value) < len(e) {
		return e[value]
	}
	return strconv.Itoa(int(value))
}

// Parse sets value to the constant with a name.
func (e Enum[T]) Parse(value *T, name []byte) error {
	i := slices.Index(e, string(name))
	if i < 0 {
		const longestShown = 40
		return errors.New("is " + strconv.Quote(string(name[:min(len(name), longestShown)])) + "; want one of " + strings.Join(e, ", "))
	}
	*value = T(i)
	return nil
}
