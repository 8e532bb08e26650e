package calls

import (
	"errors"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/bridge/internal/engine"
	"github.com/amble/amble/internal/fields"
)

// Optional is a value that the caller may leave out.
type Optional[T any] struct {
	Value T
	Given bool
}

// Dispose frees an object. Other objects that use it keep working.
func Dispose(e *engine.Engine, handle engine.Handle) { e.Drop(handle, "handle") }

// CountObjects returns how many objects have yet to be disposed.
func CountObjects(e *engine.Engine) uint32 { return uint32(e.Len()) }

// Tunable is an object whose settings may change at any time.
type Tunable interface{ configure(amble.Values) error }

// Configure changes the named settings of an arm, a vignette, a tracker, a thumbstick or a broadcaster.
// After an error they are as they were.
func Configure(tunable Tunable, settings amble.Values) error { return tunable.configure(settings) }

func tuned(t Tunable, settings amble.Values) (Tunable, error) { return t, t.configure(settings) }

// change applies settings to *target, wholly or not at all.
func change[T any](target *T, settings amble.Values) error {
	changed := *target
	err := fields.Assign(&changed, settings)
	if err == nil {
		*target = changed
	}
	return err
}

func noSuch(kind string, id amble.ID) error {
	return errors.New("there is no " + kind + " " + strconv.FormatUint(uint64(id), 10))
}
