package amble

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// At puts off the commands that give gives, until just before the step that makes a later tick.
// A client that hears of them in time predicts them, and is not corrected.
//
// They are checked now, by being tried and undone, so each returns what it would today, and
// [World.Spawn] the ID that the character will have. If give returns an error, none is kept. One
// that has become impossible by its tick reports [EventFailed]. At returns an ID for each, which
// [World.Remove] takes to cancel it. A later [World.Reconfigure] leaves a character untrusted if it is then.
func (w *World) At(tick Tick, give func() error) (ids []ID, err error) {
	end, err := w.beginAt(tick)
	if err != nil {
		return nil, err
	}
	given := false
	defer func() { // also after a panic
		kept, refused := end(given)
		ids, err = kept, cmp.Or(err, refused)
	}()
	err = give()
	given = err == nil
	return nil, err
}

func (w *World) beginAt(tick Tick) (end func(keep bool) ([]ID, error), err error) {
	switch {
	case w.plan != nil || w.stepping:
		return nil, errors.New("commands cannot be put off from within At or a step")
	case tick <= w.tick:
		return nil, errors.New("tick " + decimal(tick) + " is past; the world has made " + decimal(w.tick))
	}
	undo := w.rehearse()
	for _, due := range slices.Clone(w.scenery.schedule) { // what they create may be what the new ones act on
		if due.Tick <= tick && due.creates {
			_ = w.runLater(due)
		}
	}
	p := &plan{tick: tick, lastID: w.lastID}
	w.plan = p
	return func(keep bool) (ids []ID, err error) {
		if w.plan != p {
			return nil, errors.New("these commands have been ended already")
		}
		if undo(); !keep || p.err != nil {
			return nil, p.err
		}
		for i := range p.commands {
			id, _ := w.add(laterKind, &p.commands[i]) // it has been checked
			ids = append(ids, id)
		}
		return ids, nil
	}, nil
}

func decimal(tick Tick) string { return strconv.FormatUint(uint64(tick), 10) }

// plan gathers the commands of one [World.At].
type plan struct {
	tick     Tick
	lastID   ID // each takes one, which is that of anything that it creates
	commands []later
	err      error
}

// rehearse hides what follows from any journal, until undo puts the world back as it is now.
func (w *World) rehearse() (undo func()) {
	var before Snapshot
	w.Save(&before)
	inputs, inputEvents, reported := slices.Clone(w.inputs), w.inputEvents, w.reports
	journals, changes, furthest := w.journals, w.scenery.changes, w.furthest
	w.journals, w.reports = nil, reports{}
	return func() {
		_ = restore{Snapshot: packedSnapshot{&before}}.apply(w) // it is this world's
		copy(w.inputs, inputs)
		w.inputEvents, w.reports = inputEvents, reported
		w.journals, w.scenery.changes, w.furthest, w.plan = journals, changes, furthest, nil
	}
}

// note takes a command that has just been tried.
func (p *plan) note(w *World, cmd command) {
	next := later{Tick: p.tick}
	next.Command, next.Body = encodeCommand(cmd)
	next.Audience, next.Owner = w.audienceOf(cmd)
	p.err = cmp.Or(p.err, next.prepare())
	p.commands, p.lastID = append(p.commands, next), p.lastID+1
	w.lastID = p.lastID
}

// audienceOf says which clients need a command in order to predict it.
func (w *World) audienceOf(cmd command) (Audience, ID) {
	switch cmd := cmd.(type) {
	case setData:
		return cmd.audience()
	case clearData:
		kind, _ := dataKindNamed(cmd.Name)
		return cmp.Or(kind.audience, ServerOnly), cmd.Owner
	case addScenery:
		return Everyone, 0
	case spawn, restoreCharacter:
		return ServerOnly, 0
	case remove:
		if i, _ := w.index(cmd.ID); i < len(w.members) && w.members[i].id == cmd.ID { // it is listed until the next step
			return ServerOnly, cmd.ID
		}
	}
	table, _ := fields.Table(cmd) // every command can be stored
	if character, ok := table["character"].(int64); ok {
		return OwnerOnly, ID(character)
	}
	return Everyone, 0
}

// later is a command that waits for its tick. It is kept with the scenery, which saves, hashes and sends it.
type later struct {
	Tick     Tick        `key:"tick"`
	Command  string      `key:"command"`
	Body     packedBytes `key:"body"`
	Audience Audience    `key:"audience"`
	Owner    ID          `key:"owner"`

	ready   command // as it is applied
	creates bool
	data    string // the name of any that it sets or clears
}

var laterKind = defineScenery("later", func() thing { return new(later) })

func (l *later) prepare() error {
	l.Body = bytes.Clone(l.Body)
	cmd, err := l.command()
	switch c := cmd.(type) {
	case spawn:
		l.creates = true
	case addScenery:
		l.creates = true
		if _, nested := c.Thing.thing.(*later); nested {
			err = errors.New("a command that is put off cannot put off another")
		}
	case reconfigure:
		cmd = c.putOff()
	case setData:
		l.data = c.Name
	case clearData:
		l.data = c.Name
	case serve, park, seek, put:
		err = fields.Fault("command", "is "+strconv.Quote(l.Command)+", which cannot be put off")
	}
	if p, ok := cmd.(preparer); ok && err == nil {
		cmd, err = p.prepared()
	}
	l.ready = cmd
	return errors.Join(err, l.Audience.check())
}

func (l *later) command() (command, error) {
	if l.Command == "restore" { // unread, since its snapshot could hold another, to any depth
		return nil, errors.New("restoring a world cannot be put off")
	}
	r := &wire.Reader{Data: l.Body}
	cmd := readCommand(l.Command, r)
	if cmd == nil {
		return nil, fields.Fault("command", "is "+strconv.Quote(l.Command)+", which a later amble may have written")
	}
	return cmd, r.Finish()
}

func (l *later) audience() (Audience, ID) {
	if l.data != "" {
		return l.Audience.narrowedFor(l.data), l.Owner
	}
	return l.Audience, l.Owner
}

// scheduled is a command in the scenery's schedule, which is in order of tick and then of ID.
type scheduled struct {
	id ID
	*later
}

func (l *later) list(s *scenery, id ID, present bool) {
	i, _ := slices.BinarySearchFunc(s.schedule, id, func(other scheduled, id ID) int {
		return cmp.Or(cmp.Compare(other.Tick, l.Tick), cmp.Compare(other.id, id))
	})
	if present {
		s.schedule = inserted(s.schedule, i, scheduled{id, l})
		s.expect(l.ready)
	} else {
		s.schedule = removed(s.schedule, i)
	}
}

// expect compiles any definition that a command has, so that its step need not.
func (w *World) expect(cmd command) {
	if defining, ok := cmd.(interface{ expect(*World) }); ok {
		defining.expect(w)
	}
}

// runSchedule applies the commands of the tick that is about to be made.
func (w *World) runSchedule() {
	for s := &w.scenery; len(s.schedule) > 0 && s.schedule[0].Tick <= w.tick+1; {
		if due := s.schedule[0]; w.runLater(due) != nil {
			w.pending = append(w.pending, Event{Kind: EventFailed, Tick: w.tick + 1, Character: due.Owner, Other: due.id, Name: due.Command})
		}
		w.tidy()
	}
}

// runLater has whatever a command creates take over its ID.
func (w *World) runLater(due scheduled) error {
	w.scenery.put(prop{id: due.id})
	lastID := w.lastID
	defer func() { w.lastID = max(w.lastID, lastID) }()
	w.lastID = due.id - 1
	return due.ready.apply(w)
}
