// Package trace writes what characters do as JSON Lines. docs/commands.md lists the fields.
package trace

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/scenario"
)

// brief is the part of a row that even a crowd's trace has.
type brief struct {
	Tick     amble.Tick `json:"tick"`
	Name     string     `json:"name"`
	Position [3]float64 `json:"position"`
	Grounded bool       `json:"grounded"`
	Events   []string   `json:"events"`
}

type row struct {
	brief
	Hash        string     `json:"hash"`
	Velocity    [3]float64 `json:"velocity"`
	Up          [3]float64 `json:"up"`
	Rotation    [4]float64 `json:"rotation"`
	Sliding     bool       `json:"sliding"`
	Surface     string     `json:"surface"`
	Height      float64    `json:"height"`
	Yaw         float64    `json:"yaw"`
	Look        [2]float64 `json:"look"`
	LookVersion uint16     `json:"look_version"`
	Head        [3]float64 `json:"head"`
	Origin      [3]float64 `json:"origin"`
	HeadDepth   float64    `json:"head_depth"`
	DotForward  float64    `json:"dot_forward"`
	DotRight    float64    `json:"dot_right"`
	Weights     []float64  `json:"weights"`
}

// Writer writes a row for each character on each tick.
type Writer struct {
	// Brief leaves out all but the tick, name, position, grounded and events.
	Brief bool

	out      *json.Encoder
	describe func(amble.ID) scenario.Character
	subjects map[amble.ID]*subject
}

// subject is what a trace keeps of a character from tick to tick.
type subject struct {
	name    string
	space   *anim.BlendSpace // nil without a blend
	tracker anim.Tracker
	weights []float64
	events  []string

	// A character that is put back on the tick of its fall has its teleport
	// reported a tick later, when it does not move. A trace leaves that out.
	putBackOn amble.Tick // 0 for never
	teleports uint16     // the state's count in the last row
}

func (who *subject) hear(w *amble.World, e amble.Event) {
	switch {
	case e.Kind == amble.EventOutOfBounds && w.State(e.Character).Teleports != who.teleports:
		who.putBackOn = w.Tick()
	case e.Kind == amble.EventTeleport && who.putBackOn > 0 && who.putBackOn+1 == w.Tick():
		who.putBackOn = 0
		return
	}
	who.events = append(who.events, e.String())
}

// NewWriter returns a writer that asks describe about each character when it first meets it.
func NewWriter(out io.Writer, describe func(amble.ID) scenario.Character) *Writer {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return &Writer{out: encoder, describe: describe, subjects: map[amble.ID]*subject{}}
}

// Write writes the rows of the tick that a world is at.
func (t *Writer) Write(w *amble.World) error {
	states := w.States()
	for i := range states {
		if err := t.meet(states[i].ID); err != nil {
			return err
		}
	}
	for _, e := range w.Events() {
		if who := t.subjects[e.Character]; who != nil {
			who.hear(w, e)
		}
	}
	var hash string
	if !t.Brief {
		hash = Hash(w.Hash())
	}
	for i := range states {
		s := &states[i]
		who := t.subjects[s.ID]
		start := brief{w.Tick(), who.name, Triple(s.Position), s.Grounded, who.events}
		var line any = &start
		if !t.Brief {
			line = who.row(start, hash, w, s)
		}
		if err := t.out.Encode(line); err != nil {
			return err
		}
		who.events, who.teleports = who.events[:0], s.Teleports
	}
	return nil
}

func (t *Writer) meet(id amble.ID) (err error) {
	if t.subjects[id] != nil {
		return nil
	}
	c := t.describe(id)
	who := &subject{name: c.Name, tracker: anim.DefaultTracker(), weights: []float64{}, events: []string{}}
	if c.Blend != nil {
		who.tracker.HalfLife = c.Blend.Damping
		who.space, err = anim.NewBlendSpace(c.Blend.Kind, c.Blend.Points)
	}
	t.subjects[id] = who
	return err
}

func (who *subject) row(start brief, hash string, w *amble.World, s *amble.State) *row {
	q := s.Rotation()
	dots := anim.Dots(q, s.Move)
	if who.space != nil {
		body := s.Body()
		body.Move = s.Move // so that the weights are those of the trace's own dots
		damped := who.tracker.Update(body, 1/w.Settings().Rate)
		who.weights = who.space.Weights(damped.Dots, who.weights)
	}
	pitch, _, _ := s.Look.Degrees()
	return &row{
		brief: start, Hash: hash,
		Velocity: Triple(s.Velocity.Add(s.Carried)), Up: Triple(s.Up), Rotation: [4]float64{q.X, q.Y, q.Z, q.W},
		Sliding: s.Sliding, Surface: w.SurfaceName(s.Ground.Platform, s.Ground.Surface), Height: s.Height, Yaw: s.Yaw,
		Look: [2]float64{s.LookYaw(), pitch}, LookVersion: s.LookVersion,
		Head: Triple(s.Head()), Origin: Triple(s.Origin()), HeadDepth: w.HeadDepth(s.ID),
		DotForward: dots.Y, DotRight: dots.X, Weights: who.weights,
	}
}

// Triple returns a vector as JSON has it.
func Triple(v geom.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// Hash returns a hash as traces and summaries have it.
func Hash(hash uint64) string { return fmt.Sprintf("%016x", hash) }
