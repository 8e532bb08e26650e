package amble

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/amble/amble/internal/fields"
)

// Limits on abilities.
const (
	MaxAbilities = 32   // in one definition, the built-in three included
	MaxMemory    = 4096 // bytes in one ability's [Memory]
)

// kind is a registered type of ability.
type kind struct {
	name   string
	typ    reflect.Type
	create func() Ability
	err    error // why it was refused
}

var registry struct {
	sync.RWMutex
	kinds []*kind
}

// Register makes a type of ability known under the name that files, snapshots
// and servers use for it, with a function that returns its default settings:
//
//	var _ = amble.Register("wall_jump", DefaultWallJump)
//
// It refuses a type that the world could not store whole, whose tags it cannot read,
// or with a method that only looks like a phase: by another signature or a slip in its name.
// The error comes again from any definition that has the ability, so it is safe to drop here.
func Register[A Ability](name string, defaults func() A) error {
	k := &kind{name: name, typ: reflect.TypeFor[A](), create: func() Ability { return defaults() }}
	problem := k.check()

	registry.Lock()
	defer registry.Unlock()
	for _, other := range registry.kinds {
		if other.name == name || other.typ == k.typ {
			problem = errors.New(other.typ.String() + " is registered already, as " + strconv.Quote(other.name))
		}
	}
	k.err = fields.Under("ability "+strconv.Quote(name), problem)
	registry.kinds = append(registry.kinds, k)
	return k.err
}

func (k *kind) check() error {
	if k.name == "" {
		return errors.New("needs a name")
	}
	if k.typ.Kind() != reflect.Pointer || reflect.ValueOf(k.create()).IsNil() {
		return errors.New("its defaults must be a pointer to a struct")
	}
	if err := fields.CheckType(k.typ, reflect.TypeFor[Lifecycle]().PkgPath()); err != nil {
		return err
	}
	if slices.ContainsFunc(reflect.VisibleFields(k.typ.Elem()), func(f reflect.StructField) bool { return f.Name == "Name" && len(f.Index) == 1 }) {
		return errors.New("field Name hides the one in Lifecycle, by which the ability is known")
	}
	if fields.Has(k.create(), "type") {
		return errors.New(`the key "type" is taken by the ability's own type`)
	}
	if err := checkMethods(k.typ); err != nil {
		return err
	}
	if _, err := memoryRegion(k.create()); err != nil {
		return err
	}
	_, err := fields.Table(k.create())
	return err
}

// memoryRegion describes an ability's Memory. Without one it has no words.
func memoryRegion(a Ability) (r region, err error) {
	m, ok := a.(remembering)
	if !ok {
		return r, nil
	}
	size := m.stateType().Size()
	if size > MaxMemory {
		return r, fields.TooMany("bytes of state", int(size), MaxMemory)
	}
	r.name, r.words = a.lifecycle().Name, max(1, int(size+7)/8)
	if r.layout, err = fields.LayoutOf(m.stateType()); err == nil {
		r.changes, err = fields.ChangesOf(m.stateType())
	}
	return r, err
}

func findKind(match func(*kind) bool) *kind {
	registry.RLock()
	defer registry.RUnlock()
	if i := slices.IndexFunc(registry.kinds, match); i >= 0 {
		return registry.kinds[i]
	}
	return nil
}

func kindOf(a Ability) (*kind, error) {
	if v := reflect.ValueOf(a); a == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, errors.New("is nil")
	}
	typ := reflect.TypeOf(a)
	if k := findKind(func(k *kind) bool { return k.typ == typ }); k != nil {
		return k, k.err
	}
	return nil, errors.New(typ.String() + " has not been passed to amble.Register")
}

func kindNamed(name string) (*kind, error) {
	var known []string
	k := findKind(func(k *kind) bool {
		known = append(known, k.name)
		return k.name == name
	})
	if k != nil {
		return k, k.err
	}
	slices.Sort(known)
	return nil, errors.New("no ability is registered as " + strconv.Quote(name) + "; this program has [" + strings.Join(known, ", ") + "]")
}

// nameOf returns the name that an ability has in its definition.
func nameOf(a Ability) string {
	k, _ := kindOf(a)
	switch {
	case k == nil:
		return ""
	case a.lifecycle().Name != "":
		return a.lifecycle().Name
	}
	return k.name
}
