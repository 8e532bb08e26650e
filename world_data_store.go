package amble

import (
	"bytes"
	"errors"
	"sort"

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

// dataIndex is in order of owner, and then of the data's own IDs.
type dataIndex struct {
	list   []indexedDatum
	writes uint64
}

type indexedDatum struct {
	id ID
	*datum
	written uint64 // no part of the state; see mirror.Datum
}

func (x *dataIndex) search(owner, id ID) int {
	return sort.Search(len(x.list), func(i int) bool { return x.list[i].Owner > owner || x.list[i].Owner == owner && x.list[i].id >= id })
}

func (d *datum) list(s *scenery, id ID, present bool) {
	x := &s.data
	if i := x.search(d.Owner, id); present {
		x.writes++
		x.list = inserted(x.list, i, indexedDatum{id, d, x.writes})
	} else {
		x.list = removed(x.list, i)
	}
}

func (x *dataIndex) of(owner ID) []indexedDatum {
	return x.list[x.search(owner, 0):x.search(owner, ^ID(0))]
}

// find returns nil if the owner has no data of that name.
func (x *dataIndex) find(owner ID, name string) *indexedDatum {
	for i := x.search(owner, 0); i < len(x.list) && x.list[i].Owner == owner; i++ {
		if x.list[i].Name == name {
			return &x.list[i]
		}
	}
	return nil
}

func (s *scenery) dropData(owner ID) {
	for own := s.data.of(owner); len(own) > 0; own = s.data.of(owner) {
		s.put(prop{id: own[0].id})
	}
}

// setData takes a struct or a table.
func (w *World) setData(owner ID, name string, audience Audience, value any) error {
	tree, err := fields.Table(value)
	if err != nil {
		return underData(name, err)
	}
	return do(w, setData{datum{Owner: owner, Name: name, Audience: audience, Value: fields.AppendTree(nil, tree)}})
}

type setData struct{ datum }

var _ = defineCommand("set_data", setData{})

func (cmd setData) apply(w *World) error { return applyPrepared(w, cmd) }

func (cmd setData) prepared() (command, error) {
	cmd.Value = bytes.Clone(cmd.Value)
	p := prop{kind: datumKind, thing: &cmd.datum}
	err := p.prepare()
	return putDatum(p), err
}

type putDatum prop

func (cmd putDatum) apply(w *World) error {
	d, x := cmd.thing.(*datum), &w.scenery.data
	if _, ok := w.index(d.Owner); !ok && d.Owner != 0 && !w.partial {
		return w.noSuch("character", d.Owner)
	}
	switch old := x.find(d.Owner, d.Name); {
	case old == nil:
		w.lastID++
		cmd.id = w.lastID
	case old.Audience == d.Audience && bytes.Equal(old.Value, d.Value):
		x.writes++
		old.written = x.writes
		return nil
	default:
		cmd.id = old.id
	}
	w.scenery.put(prop(cmd))
	return nil
}

type clearData struct {
	Owner ID     `key:"owner"`
	Name  string `key:"name"`
}

var _ = defineCommand("clear_data", clearData{})

func (cmd clearData) apply(w *World) error {
	if d := w.scenery.data.find(cmd.Owner, cmd.Name); d != nil {
		w.scenery.put(prop{id: d.id})
	}
	return nil
}
