package amble_test

import (
	"reflect"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/testing/expect"
)

type (
	wrongSignature struct{ amble.Lifecycle }
	wrongResult    struct{ amble.Lifecycle }
	transposed     struct{ amble.Lifecycle }
	prefixed       struct{ amble.Lifecycle }
	cutShort       struct{ amble.Lifecycle }
	reworded       struct{ amble.Lifecycle }
	helpful        struct {
		amble.Lifecycle
		amble.Memory[int32]
	}
)

func (*wrongSignature) AdjustMotion(*amble.Character, amble.Motion) {}
func (*wrongResult) CanStart(*amble.Character)                      {}
func (*transposed) Udpate(*amble.Character)                         {}
func (*prefixed) OnStart(*amble.Character)                          {}
func (*cutShort) Veto(*amble.Character, amble.Ability) bool         { return true }
func (*reworded) AdjustMove(*amble.Character, *amble.Motion)        {}
func (*helpful) CanStart(*amble.Character) bool                     { return true }
func (*helpful) Charge(*amble.Character) float64                    { return 0 }
func (*helpful) Updates() int                                       { return 0 }

func registered[T any, A interface {
	*T
	amble.Ability
}]() error {
	return amble.Register(reflect.TypeFor[T]().Name(), func() A { return new(T) })
}

var (
	misspelt = map[string]error{
		"AdjustMotion(*amble.Character, *amble.Motion)": registered[wrongSignature](),
		"CanStart(*amble.Character) bool":               registered[wrongResult](),
		"Updater":                                       registered[transposed](),
		"Starter":                                       registered[prefixed](),
		"Vetoer":                                        registered[cutShort](),
		"AdjustMove":                                    registered[reworded](),
	}
	errHelpful = registered[helpful]()
)

func TestRegisterRefusesWhatOnlyLooksLikeAPhase(t *testing.T) {
	for want, err := range misspelt {
		expect.Error(t, err, "never be called", want)
	}
	expect.OK(t, errHelpful)
}
