package netplay

import (
	"errors"
	"maps"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
)

// library is a client's copy of the definitions in the server's catalog.
type library struct {
	world *amble.World
	kinds map[uint64]*kind // by serial
	last  *kind            // that kindOf found
}

// kind is a definition that the client's world knows.
type kind struct {
	def         amble.CharacterDef
	fingerprint uint64
	abilities   []mirror.Ability
}

// takeDefinition reads what [catalog.definitionOf] wrote.
func (l *library) takeDefinition(r *wire.Reader) error {
	serial, fingerprint, encoded := r.Uvarint(), r.Fixed(8), r.Bytes()
	if r.Err != nil {
		return r.Err
	}
	k := &kind{}
	err := k.def.UnmarshalBinary(encoded)
	if err == nil {
		k.fingerprint, err = l.world.Define(k.def)
	}
	if err != nil {
		return &ending{ErrMismatch, "the client cannot use one of the server's definitions: " + err.Error()}
	}
	k.abilities = l.world.Mirror().Abilities(k.fingerprint)
	for _, a := range k.abilities {
		if r.Fixed(8) != a.Memory {
			return &ending{ErrMismatch, "ability " + strconv.Quote(a.Name) + " keeps other state in the client than in the server"}
		}
	}
	if k.fingerprint != fingerprint {
		return &ending{ErrMismatch, "the client's abilities have settings that the server's lack"}
	}
	l.kinds[serial] = k
	return nil
}

// retry makes a second try with the definition given again, which a world forgets after very many others.
func (l *library) retry(k *kind, try func() error) {
	if errors.Is(try(), amble.ErrUndefined) && k != nil {
		_, _ = l.world.Define(k.def) // it has taken it before
		_ = try()                    // what fails now is left out
	}
}

// keepOnly forgets what the server has.
func (l *library) keepOnly(r *wire.Reader) {
	inUse := map[uint64]bool{}
	for len(r.Data) > 0 {
		inUse[r.Fixed(8)] = true
	}
	maps.DeleteFunc(l.kinds, func(_ uint64, k *kind) bool { return !inUse[k.fingerprint] })
}

// kindOf returns that of a character in the client's world, or nil if the server has not sent it or has dropped it.
func (l *library) kindOf(id amble.ID) *kind {
	fingerprint := l.world.Fingerprint(id)
	if l.last == nil || l.last.fingerprint != fingerprint {
		l.last = nil
		for _, k := range l.kinds {
			if k.fingerprint == fingerprint {
				l.last = k
			}
		}
	}
	return l.last
}
