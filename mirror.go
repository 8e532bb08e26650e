package amble

import (
	"encoding/binary"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
)

// mirrorHooks are documented in package mirror.
type mirrorHooks struct{}

func init() { mirror.Root = mirror.Hooks[World, State, Platform, Input](mirrorHooks{}) }

func (mirrorHooks) AppendScenery(dst []byte, w *World) []byte {
	dst = wire.AppendCount(w.appendVolumes(dst), len(w.platforms))
	for i, def := range w.platformDefs {
		dst = binary.AppendUvarint(binary.AppendUvarint(dst, uint64(w.platforms[i].ID)), uint64(w.platforms[i].added))
		dst = fields.AppendStruct(binary.LittleEndian.AppendUint64(dst, def.Shape.Hash()), def)
	}
	return dst
}

func (mirrorHooks) SetScenery(w *World, data []byte, shapes map[uint64]*level.Level) error {
	r, read := &wire.Reader{Data: data}, contents{}
	read.readVolumes(r)
	read.platforms = wire.List(r, func() Platform {
		p := Platform{ID: ID(r.Uvarint()), added: Tick(r.Uvarint())}
		def := DefaultPlatform(shapes[r.Fixed(8)])
		fields.ReadStruct(r, &def)
		r.Fail(def.check())
		read.platformDefs = append(read.platformDefs, &def)
		return p
	})
	if err := r.Finish(); err != nil {
		return err
	}
	w.triggers, w.fields, w.platforms, w.platformDefs = read.triggers, read.fields, read.platforms, read.platformDefs
	w.sceneryChanges++
	return nil
}

func (mirrorHooks) Seek(w *World, tick uint32, platforms []Platform) {
	w.tick, w.pending = Tick(tick), w.pending[:0]
	for i := range w.platforms {
		p := &w.platforms[i]
		for len(platforms) > 0 && platforms[0].ID < p.ID {
			platforms = platforms[1:]
		}
		told := Platform{Enabled: true}
		if len(platforms) > 0 && platforms[0].ID == p.ID {
			told = platforms[0]
		}
		p.Enabled, p.Driven, p.Pose, p.Previous, p.goal = told.Enabled, told.Driven, told.Pose, told.Previous, told.Pose
		if !p.Driven {
			p.Pose, p.Previous = w.builtInPose(i, w.tick), w.builtInPose(i, max(w.tick, 1)-1)
		}
	}
	w.listMovers()
}

func (mirrorHooks) BuiltInPose(w *World, id ID, tick uint32) (geom.Pose, bool) {
	if i, ok := w.platformIndex(id); ok {
		return w.builtInPose(i, Tick(tick)), true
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
	return s
}

func (mirrorHooks) PutStandIn(w *World, fingerprint uint64, s *State) {
	if d := w.definitionWith(fingerprint); d != nil && s.check(d) == nil {
		s.wantedYaw = s.Yaw
		w.putCharacter(d, s, nil)
		i, _ := w.index(s.ID)
		clear(w.members[i].memoryIn(w.memory))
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
	var none rules
	return (&peer{shape: capsule, up: up, rules: &none}).contact(shape)
}

func (mirrorHooks) Flatten(dst []int64, in *Input) ([]int64, error) {
	if err := in.check(); err != nil {
		return dst, err
	}
	n := in.numbers()
	dst = append(dst, n[:]...)
	for _, event := range in.Events {
		e := numbersOf(event)
		dst = append(dst, e[:]...)
	}
	return dst, nil
}

func (mirrorHooks) Unflatten(in *Input, flat []int64) error {
	var n inputNumbers
	flat = flat[copy(n[:], flat):]
	return in.setNumbers(&n, func() (e eventNumbers) {
		flat = flat[copy(e[:], flat):]
		return e
	})
}
