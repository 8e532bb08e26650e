package amble

import (
	"encoding/binary"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
)

// mirrorHooks are documented in package mirror.
type mirrorHooks struct{}

func init() { mirror.Root = mirror.Hooks[World, State, Platform, Input](mirrorHooks{}) }

func (mirrorHooks) AppendScenery(dst []byte, w *World) []byte {
	w.scenery.props.Each(func(p *prop) {
		t := p.thing
		if own, ok := t.(*platform); ok {
			t = &platform{PlatformDef: own.PlatformDef, Added: own.Added}
		}
		dst = appendThing(binary.AppendUvarint(dst, uint64(p.id)), p.kind, t, appendShapeHash)
	})
	return dst
}

func (mirrorHooks) SetScenery(w *World, data []byte, shapes map[uint64]*level.Level) error {
	r, read := &wire.Reader{Data: data}, sceneryState{}
	for len(r.Data) > 0 {
		id := ID(r.Uvarint())
		kind, t := readThing(r, func(r *wire.Reader) *level.Level { return shapes[r.Fixed(8)] })
		read.keep(r, id, kind, t)
	}
	if r.Err == nil {
		w.scenery.restore(&read, w.tick)
	}
	return r.Err
}

func (mirrorHooks) Seek(w *World, tick uint32, platforms []Platform) {
	w.tick, w.pending = Tick(tick), w.pending[:0]
	s, changes := &w.scenery, w.scenery.changes
	s.tick = w.tick
	s.releaseDriven(&sceneryState{})
	for _, p := range s.listPlatforms() {
		for len(platforms) > 0 && platforms[0].ID < p.ID {
			platforms = platforms[1:]
		}
		told := Platform{Enabled: true}
		if len(platforms) > 0 && platforms[0].ID == p.ID {
			told = platforms[0]
		}
		_ = enablePlatform{p.ID, told.Enabled}.apply(w) // it is there
		if told.Driven {
			s.driven = append(s.driven, drivenPlatform{Pose: told.Pose, Previous: told.Previous, Goal: told.Pose, ID: p.ID})
		}
	}
	s.poseAll()
	s.changes = changes
}

func (mirrorHooks) BuiltInPose(w *World, id ID, tick uint32) (geom.Pose, bool) {
	if slot, ok := w.scenery.movers.Find(id); ok {
		return w.scenery.platforms[slot].poseOn(Tick(tick), w.settings.Rate), true
	}
	return geom.Pose{}, false
}

func (mirrorHooks) Reveal(w *World, s *State) mirror.Hidden {
	i, _ := w.index(s.ID)
	presets := w.members[i].def.activePresets(s)
	return mirror.Hidden{Eyes: s.eyes, Abilities: uint32(s.active), Presets: uint32(presets), Watched: [2]ID{s.target, ID(s.lookFrom)}}
}

func (mirrorHooks) Dress(s State, h mirror.Hidden) State {
	s.eyes, s.presets = h.Eyes, presetSet(h.Presets)
	s.findSupport()
	return s
}

func (mirrorHooks) PutStandIn(w *World, fingerprint uint64, s *State) {
	if d := w.definitionWith(fingerprint); d != nil && s.check(d) == nil {
		s.wantedYaw = s.Yaw
		_ = do(w, restoreCharacter{packedCharacter{def: d, state: *s}}) // unless scenery has its ID
	}
}

func (mirrorHooks) Memories(w *World, fingerprint uint64) (memories []mirror.Memory) {
	for _, r := range w.definitionWith(fingerprint).regions {
		memories = append(memories, mirror.Memory{Name: r.name, Hash: wire.Hash(0, r.layout.AppendNames(nil))})
	}
	return memories
}

func (mirrorHooks) AbilityNames(w *World, fingerprint uint64) (names []string) {
	for _, a := range w.definitionWith(fingerprint).base.abilities {
		names = append(names, a.Name)
	}
	return names
}

func (mirrorHooks) Contact(capsule level.Shape, up geom.Vec3, shape level.Shape) level.Hit {
	return motor.Capsule{Shape: capsule, Up: up}.Contact(shape)
}

func (mirrorHooks) Flatten(dst []int64, in *Input) ([]int64, error) {
	if err := in.codec().Check(); err != nil {
		return dst, err
	}
	return in.codec().Flatten(dst), nil
}

func (mirrorHooks) Unflatten(in *Input, flat []int64) error { return in.codec().Unflatten(flat) }
