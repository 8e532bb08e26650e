package amble

import (
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// thing is a platform, a trigger or the like. Its exported fields, each with a key tag, are what is
// stored of it. Once prepared it never changes, so snapshots share it. What does change is its [status].
//
// A new kind is one file, with a type that is a [volume], a call of [defineScenery], and a method
// of [World] that passes one to [World.add]. Characters find it through [Character.volumesNear].
type thing interface {
	// prepare checks the stored fields, and works out the rest from them.
	prepare() error
}

// volume is a thing that has a place and no collision.
type volume interface {
	thing
	// place returns a box that holds it, and the layers that it is on.
	place() (geom.Box, level.Layers)
	// holds reports whether a character is in it, and its name if it has one.
	holds(c *Character) (name string, inside bool)
}

// listed is a thing that has no place, and keeps a list of its own in the scenery.
type listed interface {
	list(s *scenery, id ID, present bool)
}

// announcer is a thing that characters must hear of when it is added or removed.
type announcer interface {
	announce(w *World, id ID, added bool)
}

// sceneryKind is a type of thing, as an index of sceneryKinds.
type sceneryKind int

var sceneryKinds []struct {
	name     string       // under which it is stored
	defaults func() thing // for the fields that stored data lacks
}

func defineScenery(name string, defaults func() thing) sceneryKind {
	sceneryKinds = resized(sceneryKinds, len(sceneryKinds)+1)
	kind := len(sceneryKinds) - 1
	sceneryKinds[kind].name, sceneryKinds[kind].defaults = name, defaults
	return sceneryKind(kind)
}

// scenery owns all in a world that is neither level nor character, and keeps the space in step with it.
type scenery struct {
	sceneryState
	space   *space.Space
	changes uint64
	counts  []int // of each kind
	ticking bool  // from the start of a step to its end

	volumes     []filedVolume // by slot
	freeVolumes []int32
	volumeSlots map[ID]int32

	triggersAdded uint32 // ever; see clearance

	fixtures []fixedVolume // in order of platform

	platformIndex
	surfaceIndex
	data      dataIndex
	schedule  []scheduled
	expect    func(command) // hears of each that enters the schedule
	placeless []ID          // of all that are listed, in order
}

type filedVolume struct {
	thing  thing
	handle space.Handle
	lastClaim
}

func (s *scenery) init(sp *space.Space, rate float64) {
	s.space, s.movers.Space, s.rate = sp, sp, rate
	s.counts, s.volumeSlots = make([]int, len(sceneryKinds)), map[ID]int32{}
}

func (s *scenery) has(kind sceneryKind) bool { return s.counts[kind] > 0 }

// hasOtherVolumes reports whether any volume is no trigger.
func (s *scenery) hasOtherVolumes() bool { return len(s.volumeSlots) > s.counts[triggerKind] }

// put adds, replaces or, without a thing, removes a prop.
func (s *scenery) put(p prop) {
	s.refile(s.find(p.id), p.orNil())
	if s.store(p); !s.ticking {
		s.settle()
		s.makeRoom()
	}
}

// makeRoom is for the edits that steps may make before the next command.
func (s *scenery) makeRoom() {
	most := len(s.edits) + s.counts[pickupKind] + 2*len(s.schedule) + len(s.moving)
	s.edits = resized(s.edits, most)[:len(s.edits)]
}

// restore goes to a saved state at a tick, at the cost of what differs and what moves.
func (s *scenery) restore(saved *sceneryState, tick Tick) {
	s.tick, s.ticking = tick, false
	s.releaseDriven(saved)
	saved.since(&s.sceneryState, s.refile)
	s.copyFrom(saved)
	s.poseAll()
}

// refile follows the change from one prop to another of its ID. Either may be nil.
func (s *scenery) refile(was, is *prop) {
	if was != nil {
		s.counts[was.kind]--
		switch l, isListed := was.thing.(listed); {
		case isListed:
			l.list(s, was.id, false)
			i, _ := slices.BinarySearch(s.placeless, was.id)
			s.placeless = removed(s.placeless, i)
		case was.kind != platformKind:
			s.unfileVolume(was.id)
		case is == nil || is.kind != platformKind:
			s.unfilePlatform(was.id)
		}
	}
	if is != nil {
		s.counts[is.kind]++
		switch t := is.thing.(type) {
		case listed:
			t.list(s, is.id, true)
			i, _ := slices.BinarySearch(s.placeless, is.id)
			s.placeless = inserted(s.placeless, i, is.id)
		case *PlatformDef:
			s.filePlatform(is.id, platform{t, is.platformStatus})
		case volume:
			if s.fileVolume(is.id, t, is.lastClaim); is.kind == triggerKind {
				s.triggersAdded++
			}
		}
	}
	if was.isScenery() || is.isScenery() {
		s.changes++
	}
}

func (s *scenery) fileVolume(id ID, v volume, claim lastClaim) {
	slot := int32(len(s.volumes))
	if last := len(s.freeVolumes) - 1; last >= 0 {
		slot, s.freeVolumes = s.freeVolumes[last], s.freeVolumes[:last]
	} else {
		s.volumes = append(s.volumes, filedVolume{})
	}
	bounds, layers := v.place()
	s.volumeSlots[id] = slot
	s.volumes[slot] = filedVolume{v, s.space.Add(space.Item{ID: uint32(id), Slot: slot, Layers: uint32(layers), Kind: space.Volume}, bounds), claim}
	s.fix(slot, true)
}

func (s *scenery) unfileVolume(id ID) {
	slot := s.volumeSlots[id]
	s.fix(slot, false)
	s.space.Remove(s.volumes[slot].handle)
	delete(s.volumeSlots, id)
	s.volumes[slot], s.freeVolumes = filedVolume{}, append(s.freeVolumes, slot)
}

// volume returns the thing that an item of the space stands for.
func (s *scenery) volume(item space.Item) thing { return s.volumes[item.Slot].thing }

// volumesNear returns the volumes that may overlap a box round the character, in order
// of ID. The list is good until the next search, which any move or query makes.
func (c *Character) volumesNear(bounds geom.Box) []space.Item {
	return c.motor.Search.Near(&c.world.space, c.motor.Watch, space.Filter{Kinds: space.Volumes}, bounds)
}

// SceneryChanges counts how often a platform, a trigger or other scenery has been added, removed or
// changed, by a restore too. While it stands still, a renderer's or a server's copy of the scenery stays good.
func (w *World) SceneryChanges() uint64 { return w.scenery.changes }
