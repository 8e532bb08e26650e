package netplay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/channel"
)

// library is a client's copy of the server's catalog.
type library struct {
	world  *amble.World
	kinds  map[uint64]*kind        // by serial
	last   *kind                   // that kindOf found
	shapes map[uint64]*level.Level // by hash

	scenery     []byte     // the newest, until it is applied
	sceneryTick int64      // from which that holds; 0 before the first
	hasScenery  bool       // in the world
	tickOffset  amble.Tick // from the server's count to its world's
}

func newLibrary(world *amble.World) library {
	return library{world: world, kinds: map[uint64]*kind{}, shapes: map[uint64]*level.Level{}}
}

func (l *library) worldTick(tick int64) amble.Tick { return amble.Tick(tick) + l.tickOffset }

// kind is a definition that the client's world knows.
type kind struct {
	def         amble.CharacterDef
	fingerprint uint64
	abilities   []string // names, in order
}

func (l *library) take(kind byte, r *wire.Reader) error {
	switch kind {
	case messageShape:
		shape, err := level.Decode(r.Data)
		if err != nil {
			return err
		}
		l.shapes[shape.Hash()] = shape
	case messageDefinition:
		return l.takeDefinition(r)
	case messageInUse:
		l.keepOnly(r)
	case messageScenery:
		l.sceneryTick = int64(r.Uvarint())
		l.scenery = append([]byte{}, r.Data...)
	default:
		return channel.ErrMalformed
	}
	return r.Err
}

func (l *library) takeDefinition(r *wire.Reader) error {
	serial, fingerprint, encoded := r.Uvarint(), r.Fixed(8), r.Bytes()
	var memories []mirror.Memory
	for len(r.Data) > 0 {
		memories = append(memories, mirror.Memory{Name: r.Text(), Hash: r.Fixed(8)})
	}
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
	if k.fingerprint != fingerprint {
		return &ending{ErrMismatch, differentMemory(hooks.Memories(l.world, k.fingerprint), memories)}
	}
	k.abilities, l.kinds[serial] = hooks.AbilityNames(l.world, fingerprint), k
	return nil
}

func differentMemory(ours, theirs []mirror.Memory) string {
	if len(ours) < len(theirs) {
		ours, theirs = theirs, ours
	}
	for i, memory := range ours {
		if i >= len(theirs) || memory != theirs[i] {
			return "ability " + strconv.Quote(memory.Name) + " keeps other state in the client than in the server"
		}
	}
	return "the client's abilities have settings that the server's lack"
}

// redefine reminds the world of the definition of a saved character, which it forgets after very many others.
func (l *library) redefine(saved []byte) {
	for _, k := range l.kinds {
		if bytes.Contains(saved, binary.LittleEndian.AppendUint64(nil, k.fingerprint)) {
			_, _ = l.world.Define(k.def) // it has taken it before
		}
	}
}

// keepOnly forgets what the server has.
func (l *library) keepOnly(r *wire.Reader) {
	inUse := map[uint64]bool{}
	for len(r.Data) > 0 {
		inUse[r.Fixed(8)] = true
	}
	for serial, k := range l.kinds {
		if !inUse[k.fingerprint] {
			delete(l.kinds, serial)
		}
	}
	for hash := range l.shapes {
		if !inUse[hash] {
			delete(l.shapes, hash)
		}
	}
}

// applyScenery takes the newest scenery once the updates have reached it, and reports whether it did.
func (l *library) applyScenery(tick int64) (bool, error) {
	if l.scenery == nil || tick < l.sceneryTick {
		return false, nil
	}
	r := wire.Reader{Data: l.scenery}
	l.tickOffset, l.scenery, l.hasScenery = amble.Tick(r.Fixed(4)), nil, true
	if err := errors.Join(r.Err, hooks.SetScenery(l.world, r.Data, l.shapes)); err != nil {
		return false, &ending{ErrProtocol, "the scenery: " + err.Error()}
	}
	return true, nil
}

// kindOf returns that of a character in the client's world, or nil if the server has dropped it.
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
