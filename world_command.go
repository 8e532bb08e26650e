package amble

import (
	"reflect"
	"slices"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// command is something that the game does to a world: a struct whose exported fields, each with a
// key tag, are all that it needs. So it can be recorded, sent and replayed. A new one is a type,
// a call of [defineCommand] beside it, and a method of [World] that passes it to [do].
// When one is put off, every client is told of it, or if it has the key "character", only that one's player.
type command interface {
	// apply checks the command, and changes the world unless it returns an error.
	apply(w *World) error
}

// preparer is a command whose checks allocate. One that is put off has them made ahead of its step.
type preparer interface {
	// prepared returns what is left to do, which any number of worlds may apply.
	prepared() (command, error)
}

func applyPrepared(w *World, cmd preparer) error {
	rest, err := cmd.prepared()
	if err != nil {
		return err
	}
	return rest.apply(w)
}

// commandKind is a type of command, and the name under which it is stored.
type commandKind struct {
	name string
	typ  reflect.Type
}

var commandKinds []commandKind

func defineCommand(name string, zero command) (_ struct{}) {
	commandKinds = append(commandKinds, commandKind{name, reflect.TypeOf(zero)})
	return
}

// do applies a command. It is generic so that one goes to the heap only for a journal.
func do[C command](w *World, cmd C) error { return done(w, cmd, cmd.apply(w)) }

// done tells [World.At], or any journals, of a command that has just been applied, unless that gave an error.
func done[C command](w *World, cmd C, err error) error {
	if err == nil && w.plan != nil {
		w.plan.note(w, cmd)
	} else if err == nil && len(w.journals) > 0 {
		w.log(encodeCommand(cmd))
	}
	return err
}

func encodeCommand(cmd command) (name string, body []byte) {
	i := slices.IndexFunc(commandKinds, func(k commandKind) bool { return k.typ == reflect.TypeOf(cmd) })
	return commandKinds[i].name, fields.AppendStruct(nil, cmd)
}

// readCommand returns nil if no command has that name.
func readCommand(name string, body *wire.Reader) command {
	i := slices.IndexFunc(commandKinds, func(k commandKind) bool { return k.name == name })
	if i < 0 {
		return nil
	}
	cmd := reflect.New(commandKinds[i].typ)
	fields.ReadStruct(body, cmd.Interface())
	return cmd.Elem().Interface().(command)
}

// packedBytes is a field of a command that is in a binary form already.
type packedBytes []byte

func (b packedBytes) PackField() []byte { return b }

func (b *packedBytes) UnpackField(data []byte) error {
	*b = data
	return nil
}

// change runs an edit of one character, for a command.
func (w *World) change(id ID, edit func(*Character)) error {
	i, ok := w.index(id)
	if !ok {
		return w.noSuch("character", id)
	}
	c := w.borrow(i)
	before := c.presence()
	c.member.edits++
	edit(c)
	w.finishChange(c, i)
	w.claimPads(c, before)
	return nil
}

func (w *World) finishChange(c *Character, i int) {
	c.touchTriggers()
	w.giveBack(c)
	w.crowd.note(w, i)
}

// borrow has the first worker bind a character between steps.
func (w *World) borrow(i int) *Character {
	k := w.threads.workers[0]
	k.prepare()
	return k.bind(i)
}

// giveBack keeps what a borrowed character has reported for the next step.
func (w *World) giveBack(c *Character) {
	w.pending, c.events = append(w.pending, c.events...), c.events[:0]
}
