package amble

import (
	"cmp"
	"errors"
	"iter"
	"reflect"
	"strconv"
	"sync"

	"github.com/amble/amble/internal/fields"
)

// Data is one kind of a game's own state, such as a score or a round: a value of T on the world,
// under the ID 0, or on any character. It is in snapshots, hashes and recordings, and a server
// sends it to the clients of its [Audience]. A character's goes when the character is removed.
type Data[T any] struct {
	name     string
	audience Audience
	err      error // why it was refused
}

// Audience says which clients of a server are told of something.
type Audience uint8

// The audiences. There is no default, so that nothing leaks by an oversight.
const (
	Everyone   Audience = iota + 1
	OwnerOnly           // the player who controls the character that it is on
	ServerOnly          // none
)

var audienceNames = fields.Enum[Audience]{"none", "everyone", "owner", "server"}

// String returns the name used in files.
func (a Audience) String() string { return audienceNames.Name(a) }

// MarshalText returns the name used in files.
func (a Audience) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads the name used in files.
func (a *Audience) UnmarshalText(name []byte) error { return audienceNames.Parse(a, name) }

func (a Audience) check() error {
	if a < Everyone || a > ServerOnly {
		return fields.Fault("audience", "is not given; want everyone, owner or server")
	}
	return nil
}

// MaxDataSize is the most bytes in one value of [Data], with the names of its fields.
const MaxDataSize = 64 << 10

// dataKind is a registered type of [Data].
type dataKind struct {
	audience Audience
	decode   func(tree any) (pointer any, err error)
}

var dataKinds struct {
	sync.RWMutex
	byName map[string]dataKind
}

func dataKindNamed(name string) (dataKind, bool) {
	dataKinds.RLock()
	defer dataKinds.RUnlock()
	kind, ok := dataKinds.byName[name]
	return kind, ok
}

// RegisterData names a kind of the game's own state, and says who may see it:
//
//	var score = amble.RegisterData[Score]("score", amble.Everyone)
//
// T is a struct of exported bools, numbers, strings, and arrays and structs of those. Fields are stored under
// their keys, as an ability's settings are, and a number is held to its `range` tag or else to ±1e12.
// Tags say which stored fields have been `renamed` or `dropped`, as for a [Memory].
// If the name is taken or T will not do, every [Data.Set] says so.
func RegisterData[T any](name string, audience Audience) *Data[T] {
	typ := reflect.TypeFor[T]()
	problem := errors.Join(audience.check(), checkDataType(typ), fields.CheckType(typ, "-"))
	dataKinds.Lock()
	defer dataKinds.Unlock()
	if _, taken := dataKinds.byName[name]; taken {
		problem = errors.New("is registered already")
	} else if typ.Kind() != reflect.Struct {
		problem = errors.New("must be a struct")
	}
	if problem == nil {
		if dataKinds.byName == nil {
			dataKinds.byName = map[string]dataKind{}
		}
		dataKinds.byName[name] = dataKind{audience, func(tree any) (any, error) { return decodeData[T](tree) }}
	}
	return &Data[T]{name, audience, underData(name, problem)}
}

// decodeData takes a tree that may be of an earlier T. It uses the tree up.
func decodeData[T any](tree any) (*T, error) {
	value := new(T)
	fields.Migrate(tree, reflect.TypeFor[T]())
	return value, fields.Assign(value, tree)
}

func underData(name string, err error) error { return fields.Under("data "+strconv.Quote(name), err) }

// checkDataType refuses a type whose copies could share anything.
func checkDataType(t reflect.Type) error {
	switch kind := t.Kind(); {
	case kind == reflect.Array:
		return checkDataType(t.Elem())
	case kind == reflect.Struct:
		for f := range t.Fields() {
			if err := checkDataType(f.Type); err != nil {
				return fields.Under(f.Name, err)
			}
		}
	case kind != reflect.String && (kind > reflect.Float64 || kind == reflect.Uintptr):
		return errors.New("is of kind " + kind.String() + "; want bools, numbers, strings, and arrays and structs of those")
	}
	return nil
}

// Set gives the world, as owner 0, or a character a value.
func (d *Data[T]) Set(w *World, owner ID, value T) error {
	if err := d.Check(w, owner); err != nil {
		return err
	}
	return w.setData(owner, d.name, d.audience, value)
}

// Clear takes an owner's value away, if it has one.
func (d *Data[T]) Clear(w *World, owner ID) error { return do(w, clearData{owner, d.name}) }

// Get returns an owner's value, or the zero T if it has none. A client has those of all
// characters, in sight or not, that its audience allows.
func (d *Data[T]) Get(w *World, owner ID) (value T, ok bool) {
	value, ok, _ = d.lookUp(w, owner)
	return value, ok
}

// Check names what is wrong with an owner's value, if it has one that is no T. That can only be one that
// the world got before T was registered. [Data.Get] leaves such a value out, and [Data.Set] will not replace it.
func (d *Data[T]) Check(w *World, owner ID) error {
	_, _, err := d.lookUp(w, owner)
	return cmp.Or(d.err, err)
}

func (d *Data[T]) lookUp(w *World, owner ID) (value T, ok bool, err error) {
	stored := w.scenery.data.find(owner, d.name)
	if stored == nil {
		return value, false, nil
	}
	decoded, known := stored.decoded.(*T)
	if !known {
		if decoded, err = decodeData[T](stored.tree()); err != nil {
			return value, false, underData(d.name, err)
		}
	}
	return *decoded, true, nil
}

// Read is [Data.Get] for an ability. One that reads what its client is not sent will be corrected.
func (d *Data[T]) Read(c *Character, owner ID) (value T, ok bool) { return d.Get(c.world, owner) }

// All yields each owner that has a value, in order of ID.
func (d *Data[T]) All(w *World) iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) {
		x := &w.scenery.data
		for i := 0; i < len(x.list); {
			owner := x.list[i].Owner
			if value, ok := d.Get(w, owner); ok && !yield(owner, value) {
				return
			}
			i = x.search(owner, ^ID(0)) // yield may have changed the list
		}
	}
}
