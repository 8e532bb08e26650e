package scenario

import (
	"cmp"
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/nav"
	"github.com/amble/amble/rotator"
)

// player plays one character's script, as its view and as the game.
type player struct {
	world  *amble.World
	cast   map[string]amble.ID
	id     amble.ID
	spawn  geom.Vec3
	script script[entry]

	input   amble.Input
	lagging bool // the script holds the look version

	guides *guides
	agent  *nav.Agent // from a go_to until the next move
}

// play gives the character its input and commands for a tick.
func (p *player) play(tick amble.Tick) error {
	p.input.Pressed, p.input.Recentered, p.input.Events = 0, false, p.input.Events[:0]
	p.adoptLook()
	if err := p.script.play(tick, p.apply); err != nil {
		return err
	}
	if p.agent == nil {
		return p.world.SetInput(p.id, p.input)
	}
	input, err := p.guided()
	return cmp.Or(err, p.world.SetInput(p.id, input))
}

// adoptLook takes over a look that the simulation has overridden, as a well-behaved view does.
func (p *player) adoptLook() {
	if s := p.world.State(p.id); !p.lagging && s.LookVersion != p.input.LookVersion {
		p.input.Look, p.input.LookVersion = s.Look, s.LookVersion
	}
}

func (p *player) apply(e *entry) error {
	p.steerView(e)
	p.steerBody(e)
	if err := cmp.Or(p.sendEvents(e), p.command(e), p.aimAbilities(e)); err != nil {
		return err
	}
	p.adoptLook()
	if e.Move != nil {
		p.agent = nil
	}
	if e.GoTo != nil {
		return fields.Under("go_to", p.goTo(*e.GoTo))
	}
	return nil
}

func (p *player) steerView(e *entry) {
	in := &p.input
	if e.LookVersion != nil {
		if p.lagging = *e.LookVersion >= 0; p.lagging {
			in.LookVersion = uint16(*e.LookVersion)
		}
		p.adoptLook()
	}
	if e.Look != nil {
		in.Look = rotator.FromDegrees(e.Look.Y, geom.WrapHeading(e.Look.X), 0)
	}
	if e.Head != nil {
		in.Tracked, in.Head = true, *e.Head
	}
	in.Recentered = in.Recentered || e.Recenter
}

func (p *player) steerBody(e *entry) {
	in := &p.input
	in.Move, in.Aim = *cmp.Or(e.Move, &in.Move), *cmp.Or(e.Aim, &in.Aim)
	in.Game = *cmp.Or(e.Game, &in.Game)
	held := *cmp.Or(e.Hold, &in.Held)
	in.Pressed |= e.Press | held&^in.Held
	in.Held = held
}

func (p *player) sendEvents(e *entry) error {
	in := &p.input
	if e.Action != locomotion.ActionNone {
		in.Events = append(in.Events, locomotion.Act(e.Action))
	}
	if t := e.Translate; t != nil {
		in.Events = append(in.Events, locomotion.Event{Translation: t.Type, Pose: geom.Pose{Position: t.Value}})
	}
	if e.Turn != nil {
		in.Events = append(in.Events, e.Turn.event(p.world.State(p.id).Up))
	}
	if len(in.Events) > amble.MaxInputEvents {
		return fmt.Errorf("takes its tick past the limit of %d actions, translations and turns", amble.MaxInputEvents)
	}
	return nil
}

func (p *player) command(e *entry) (err error) {
	w := p.world
	if e.SetState != nil {
		err = fields.Under("set_state", w.SetPreset(p.id, e.SetState.Name, e.SetState.Active))
	}
	if e.ForceLook != nil {
		err = cmp.Or(err, w.ForceLook(p.id, e.ForceLook.X, e.ForceLook.Y))
	}
	if e.Impulse != nil {
		err = cmp.Or(err, w.Impulse(p.id, *e.Impulse))
	}
	return err
}

// aimAbilities sets the target and the look source first, so that an ability which starts can use them.
func (p *player) aimAbilities(e *entry) (err error) {
	if e.Target != nil {
		err = p.setTarget(e.Target)
	}
	if e.LookSource != nil {
		err = cmp.Or(err, fields.Under("look_source", p.setLookSource(e.LookSource)))
	}
	if e.StopAbility != nil {
		_, failure := p.world.StopAbility(p.id, *e.StopAbility)
		err = cmp.Or(err, fields.Under("stop_ability", failure))
	}
	if e.StartAbility != nil {
		_, failure := p.world.StartAbility(p.id, *e.StartAbility)
		err = cmp.Or(err, fields.Under("start_ability", failure))
	}
	return err
}

func (p *player) setTarget(t *target) error {
	var to amble.Target
	switch {
	case t.Point != nil:
		to = amble.TargetPoint(*t.Point)
	case t.Character != nil:
		id, err := p.named(*t.Character)
		if err != nil {
			return fields.Under("target", err)
		}
		to = amble.TargetCharacter(id)
	}
	return p.world.SetTarget(p.id, to)
}

func (p *player) setLookSource(l *lookSource) error {
	source := amble.OwnLook()
	switch {
	case l.Detached:
		source = amble.NoLook()
	case l.Heading != nil:
		source = amble.FixedLook(*l.Heading)
	case l.Character != nil:
		id, err := p.named(*l.Character)
		if err != nil {
			return err
		}
		source = amble.LookOf(id)
	}
	return p.world.SetLookSource(p.id, source)
}

func (p *player) named(name string) (amble.ID, error) {
	id, ok := p.cast[name]
	if !ok {
		return 0, fields.Fault("character", fmt.Sprintf("is %q, but no character has that name", name))
	}
	return id, nil
}
