package amble

import "github.com/amble/amble/geom"

// inputSlot is where a character's input waits for the next step.
type inputSlot struct {
	bearing bearing
	given   bool
	Input
}

// idleInput stands in for input that was not given. Nothing writes to it.
var idleInput Input

// SetInput gives a character its input for the next step alone. One that gets
// none lets go of the stick and buttons, and keeps its look and its head.
func (w *World) SetInput(id ID, input Input) error {
	i, ok := w.index(id)
	if !ok {
		return noSuch("character", id)
	}
	if err := input.codec().Check(); err != nil {
		return err
	}
	w.give(i, &input)
	return nil
}

// give stores a checked input. Its events go at the end of the tick's list, unless they fit in place of others.
func (w *World) give(i int, input *Input) {
	slot := &w.inputs[i]
	if n := len(input.Events); n > 0 && (!slot.given || n > cap(slot.Events)) {
		start := len(w.inputEvents)
		w.inputEvents = append(w.inputEvents, input.Events...)
		slot.Events = w.inputEvents[start : start+n : start+n]
	} else if !slot.given && slot.Events != nil {
		slot.Events = nil
	}
	slot.given = true
	slot.codec().SetRounded(input.codec())
}

// freeze leaves of an input only the look, the head and the hands.
func (slot *inputSlot) freeze() {
	slot.Move, slot.Aim, slot.Held, slot.Pressed, slot.Events = geom.Vec2{}, geom.Vec2{}, 0, 0, slot.Events[:0]
}

func (w *World) dropInputs() {
	for i := range w.inputs {
		w.inputs[i].given = false
	}
	w.inputEvents = w.inputEvents[:0]
}
