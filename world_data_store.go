package amble

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// datum is one value of [Data]. It is kept with the scenery, which saves, hashes and compares it.
type datum struct {
	Owner    ID          `key:"owner"`
	Name     string      `key:"name"`
	Audience Audience    `key:"audience"`
	Value    packedBytes `key:"value"` // a tree

	decoded any // a pointer to the registered type, if there is one
}

var datumKind = defineScenery("data", func() thing { return new(datum) })

func (d *datum) tree() any { return fields.ReadTree(&wire.Reader{Data: d.Value}) }

func (d *datum) prepare() error {
	r := &wire.Reader{Data: d.Value}
	tree, err := fields.AsTable(fields.ReadTree(r))
	switch kind, registered := dataKindNamed(d.Name); {
	case d.Name == "":
		return errors.New("data needs a name")
	case len(d.Value) > MaxDataSize:
		err = fields.TooMany("bytes", len(d.Value), MaxDataSize)
	case r.Finish() != nil:
		err = r.Err
	case registered && err == nil:
		d.decoded, err = kind.decode(tree)
	}
	return underData(d.Name, errors.Join(err, d.Audience.check()))
}

// audience goes by the registered one, which may have narrowed since the value was stored.
func (d *datum) audience() (Audience, ID) { return d.Audience.narrowedFor(d.Name), d.Owner }

func (a Audience) narrowedFor(name string) Audience {
	kind, _ := dataKindNamed(name)
	return max(a, kind.audience)
}

// dataIndex finds the data of each owner, in order of their own IDs.
type dataIndex map[ID][]indexedDatum

type indexedDatum struct {
	id ID
	*datum
}

func (d *datum) list(s *scenery, id ID, present bool) {
	if s.data == nil {
		s.data = dataIndex{}
	}
	own := s.data[d.Owner]
	i, _ := slices.BinarySearchFunc(own, id, func(other indexedDatum, id ID) int { return cmp.Compare(other.id, id) })
	if present {
		s.data[d.Owner] = slices.Insert(own, i, indexedDatum{id, d})
	} else if s.data[d.Owner] = slices.Delete(own, i, i+1); len(own) == 1 {
		delete(s.data, d.Owner)
	}
}

func (x dataIndex) find(owner ID, name string) (ID, *datum) {
	for _, d := range x[owner] {
		if d.Name == name {
			return d.id, d.datum
		}
	}
	return 0, nil
}

func (s *scenery) dropData(owner ID) {
	for len(s.data[owner]) > 0 {
		s.put(s.data[owner][0].id, nil)
	}
}

type setData struct{ datum }

var _ = defineCommand("set_data", setData{})

func (cmd setData) apply(w *World) error {
	d := &cmd.datum
	if err := d.prepare(); err != nil {
		return err
	}
	if _, ok := w.index(d.Owner); !ok && d.Owner != 0 && !w.partial {
		return noSuch("character", d.Owner)
	}
	id, old := w.scenery.data.find(d.Owner, d.Name)
	if old == nil {
		w.lastID++
		id = w.lastID
	} else if old.Audience == d.Audience && bytes.Equal(old.Value, d.Value) {
		return nil
	}
	d.Value = bytes.Clone(d.Value)
	w.scenery.put(id, newProp(id, datumKind, d))
	return nil
}

// SetData is [Data.Set] for a program that has no Go type for the data, such as a script.
func (w *World) SetData(owner ID, name string, audience Audience, values Values) error {
	tree, err := fields.Table(values)
	if err != nil {
		return underData(name, err)
	}
	return do(w, setData{datum{Owner: owner, Name: name, Audience: audience, Value: fields.AppendTree(nil, tree)}})
}

// Data is [Data.Get] for a program that has no Go type for the data.
// It returns nil if the owner has no data of that name.
func (w *World) Data(owner ID, name string) Values {
	if _, d := w.scenery.data.find(owner, name); d != nil {
		values, _ := fields.AsTable(d.tree()) // it has been checked
		if d.decoded != nil {                 // which has today's keys
			values, _ = fields.Table(d.decoded)
		}
		return values
	}
	return nil
}

// DataOwners returns those that have data of a name, in order. The world is 0.
func (w *World) DataOwners(name string) []ID {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.scenery.data)), func(owner ID) bool {
		_, d := w.scenery.data.find(owner, name)
		return d == nil
	})
}

// ClearData takes away an owner's data of a name, if it has any.
func (w *World) ClearData(owner ID, name string) error { return do(w, clearData{owner, name}) }

type clearData struct {
	Owner ID     `key:"owner"`
	Name  string `key:"name"`
}

var _ = defineCommand("clear_data", clearData{})

func (cmd clearData) apply(w *World) error {
	if id, d := w.scenery.data.find(cmd.Owner, cmd.Name); d != nil {
		w.scenery.put(id, nil)
	}
	return nil
}

// CopyData gives an owner the data that one has in this world or another, but for the names that it has already.
func (w *World) CopyData(owner ID, from *World, fromOwner ID) error {
	for _, d := range slices.Clone(from.scenery.data[fromOwner]) {
		if _, own := w.scenery.data.find(owner, d.Name); own != nil {
			continue
		}
		if err := do(w, setData{datum{Owner: owner, Name: d.Name, Audience: d.Audience, Value: d.Value}}); err != nil {
			return err
		}
	}
	return nil
}
