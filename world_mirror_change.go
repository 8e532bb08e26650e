package amble

import (
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
)

// Apply gives the world the command for a change.
func (m seam) Apply(change mirror.Change) error {
	switch c := change.(type) {
	case mirror.Serve:
		return do(m.w, serve(c))
	case mirror.Park:
		return do(m.w, park{})
	case mirror.Seek:
		return do(m.w, seek{Tick(c.Tick), c.Drives})
	case mirror.Put:
		return m.put(c)
	case mirror.StandIn[State]:
		return m.standIn(c.Fingerprint, &c.State)
	case mirror.Datum:
		return m.w.setData(c.Owner, c.Name, Audience(c.Audience), c.Values)
	case mirror.ClearData:
		return do(m.w, clearData(c))
	}
	return fields.Fault("change", "is missing")
}

func (m seam) standIn(fingerprint uint64, s *State) error {
	d := m.w.definitionWith(fingerprint)
	if d == nil {
		return ErrUndefined
	}
	if err := s.check(d); err != nil {
		return err
	}
	return do(m.w, restoreCharacter{packedCharacter{def: d, state: *s}})
}

func (m seam) put(c mirror.Put) error {
	cmd := put{ID: c.ID}
	if len(c.Data) > 0 {
		r := &wire.Reader{Data: c.Data}
		p := readProp(r, func(*wire.Reader) *level.Level { return c.Shape })
		if err := r.Finish(); err != nil {
			return err
		}
		cmd.Things = []packedProp{packedProp(p)}
	}
	return do(m.w, cmd)
}

type serve struct {
	Lineage uint32 `key:"lineage"`
}

var _ = defineCommand("serve", serve{})

func (cmd serve) apply(w *World) error {
	if w.lineage == 0 { // Births go on from elsewhere, or they would be those of any world that is not served.
		w.lineage, w.births = cmd.Lineage, w.births+cmd.Lineage
	}
	return nil
}

type park struct{}

var _ = defineCommand("park", park{})

func (park) apply(w *World) error {
	w.scenery.parkResting()
	return nil
}

type seek struct {
	Tick   Tick           `key:"tick"`
	Drives []mirror.Drive `key:"drives"`
}

var _ = defineCommand("seek", seek{})

func (cmd seek) apply(w *World) error {
	s := &w.scenery
	for _, told := range cmd.Drives {
		if err := (&drivenPlatform{Pose: told.Pose, Previous: told.Previous, Goal: told.Goal}).check(); err != nil {
			return err
		}
	}
	w.tick, s.tick, w.pending, w.partial = cmd.Tick, cmd.Tick, w.pending[:0], true
	w.threads.workers[0].motor.Economize() // a process may have thousands of clients
	for len(s.schedule) > 0 && s.schedule[0].Tick <= w.tick {
		s.put(prop{id: s.schedule[0].id})
	}
	s.releaseDriven(&sceneryState{})
	for _, told := range cmd.Drives {
		if slot, ok := s.movers.Find(told.ID); ok && s.platforms[slot].driven == 0 {
			s.driven = append(s.driven, drivenPlatform{Pose: told.Pose, Previous: told.Previous, Goal: told.Goal, ID: told.ID})
			s.platforms[slot].driven = int32(len(s.driven))
		}
	}
	s.poseAll()
	return nil
}

type put struct {
	ID     ID           `key:"id" range:"1 inf"`
	Things []packedProp `key:"things"` // one, or none
}

var _ = defineCommand("put", put{})

func (cmd put) apply(w *World) error {
	var next prop
	for _, t := range cmd.Things {
		next = prop(t)
		if err := next.prepare(); err != nil {
			return err
		}
	}
	if cmd.ID == 0 {
		return fields.Fault("id", "is 0")
	}
	if i, ok := w.index(cmd.ID); ok {
		w.redefine(i, nil)
	}
	if next.id = cmd.ID; next.thing != nil || w.scenery.find(cmd.ID) != nil {
		w.scenery.put(next)
	}
	w.lastID = max(w.lastID, cmd.ID)
	return nil
}
