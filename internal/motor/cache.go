package motor

import (
	"unsafe"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// Cache keeps what one capsule has learnt of the triangles that stand still round it: those of the
// level and of pieces. It never changes a result, and its zero value is ready.
type Cache struct {
	level   *level.Level
	seen    uint64 // changes of pieces
	ignored level.Layers

	// These are hints, which may be wrong.
	pressed uint16 // a bit for each sweep of the last call that was stopped at its very start
	wedged  uint8
	ground  underfoot

	store
	groundShape *collide.Shape // of a mover
	wedge       wedge
}

// store is some triangles, and the owners of those that are not the level's.
type store struct {
	pieces    int32
	bounds    geom.Box // of the world, round their region
	triangles collide.Cache
	owners    [maxPieces]piece
}

type piece struct {
	shape   *collide.Shape
	owner   int32
	inPlace bool // its shape's axes are the world's
}

// caching is the motor's side of a [Cache].
type caching struct {
	pressed, sweepBit uint16           // the cache's bits from the last call, and that of the last sweep
	ground            collide.Triangle // where a glide has last set the capsule down
	borrowing         bool             // whether spare is in use
	spare             store
	pieceSearch       space.Search
}

// A level's triangle is tagged with its slot. A piece's has pieceTag, and the piece's place in owners above its slot.
const (
	pieceTag   = 1 << 31
	pieceShift = 27
	maxPieces  = pieceTag >> pieceShift
)

// Prefetch has the processor fetch what this capsule and the next three will read. A worker calls it before each.
// Other threads may be using the caches of those three.
func (m *Motor) Prefetch(own, second, third, last *Cache) {
	// With &last.triangles, Go's check for nil would wait for that very memory.
	const at = unsafe.Offsetof(Cache{}.store) + unsafe.Offsetof(store{}.triangles)
	before := at
	if m.WatchesVolumes {
		before += space.WatchSearched
	} else if m.has(space.Platforms) {
		before += space.WatchTail
	}
	in := func(c *Cache) *collide.Cache { return (*collide.Cache)(unsafe.Add(unsafe.Pointer(c), at)) }
	collide.Prefetch(in(own), in(second), in(third), in(last), before)
}

// useCache readies the cache for the frame, and clears it if what it holds has changed.
func (m *Motor) useCache() {
	c := m.Cache
	if c == nil {
		m.pressed = 0
		return
	}
	if c.level != m.Level || c.triangles.Room() == 0 || c.ignored != m.Config.IgnoreLayers || m.Movers != nil && c.seen != m.Movers.changes.count {
		m.checkCache()
	}
	m.pressed, m.sweepBit, m.borrowing, c.pressed = c.pressed, 1, false, 0
	m.finder.Use(&c.triangles, &m.frame)
	// Platforms matter only if one is in the region, until a probe leaves it.
	if m.lively && m.Watch != nil && c.triangles.HasRegion() {
		m.lively = !m.Watch.Lacks(m.Movers.Space, space.Platforms, &c.bounds) && len(m.moversNear(space.Platforms, c.bounds)) > 0
	}
}

func (m *Motor) store() *store {
	if m.borrowing {
		return &m.spare
	}
	return &m.Cache.store
}

func (m *Motor) checkCache() {
	c := m.Cache
	if c.triangles.Room() == 0 {
		c.triangles.MakeRoom(m.roomNeeded())
		const roomy = 504 // so that ordinary levels never make a later tick allocate
		if m.spare.triangles.Room() == 0 && !m.finder.Lean {
			m.spare.triangles.MakeRoom(roomy)
		}
	} else if c.level != m.Level || c.ignored != m.Config.IgnoreLayers || m.Movers.changes.reach(c.bounds, c.seen) {
		c.triangles.Clear()
	}
	c.wedged, c.ground.known = 0, false
	c.level, c.ignored = m.Level, m.Config.IgnoreLayers
	if m.Movers != nil {
		c.seen = m.Movers.changes.count
	}
}

// roomNeeded returns for how many triangles a new cache should have room. It goes by those round the
// capsule's first place, so that no later tick allocates.
func (m *Motor) roomNeeded() int {
	const (
		least, most = 32, 192
		side        = 12 // radii, from the middle of the box that is counted
		share       = 13 // of that box's triangles, one in this many may be near at once
	)
	count, half := 0, geom.Vec3{X: side, Y: side / 3, Z: side}.Scale(m.radius)
	if m.Level != nil {
		count = m.finder.Count(collide.ShapeOf(m.Level), &m.frame, half)
	}
	if m.has(space.Pieces) {
		for _, item := range m.pieceSearch.Within(m.Movers.Space, space.Filter{Kinds: space.Pieces}, m.frame.BoxOut(geom.Vec3{}, half, 0)) {
			frame := m.frame.Within(m.mover(item.Slot).Pose)
			count += m.finder.Count(m.shape(item.Slot), &frame, half)
		}
	}
	return min(max(count/share, least), most)
}

// gatherStill adds to Near what the probe may touch of the level and the pieces, where sifting alone has not.
func (m *Motor) gatherStill(sifted int) {
	if sifted < 0 && sifted != collide.Paused && m.finder.Kind == collide.Stride {
		sifted = m.follow(sifted)
	}
	if sifted > 0 && m.store().pieces == 0 {
		m.finder.LoadPicked(collide.ShapeOf(m.Level), m.finder.Tags(sifted), 0, &m.frame, ownerLevel)
	} else if sifted > 0 {
		m.loadTagged(m.finder.Tags(sifted))
	} else if sifted < 0 {
		m.searchStill()
	}
}

// follow brings the cache's region to a probe that has left it, and sifts again.
// Where the cache has too little room, the motor lends its spare for this call.
func (m *Motor) follow(sifted int) int {
	const longest = 8 // reaches; a region round a longer move would serve the next ones badly
	f := &m.finder
	if f.Travel.Dot(f.Travel) > longest*longest*f.Reach*f.Reach {
		return sifted
	}
	if sifted == collide.Outside && !m.borrowing {
		f.Refill(m.fillStore)
		m.Cache.wedged = 0
		if sifted = f.Sift(); sifted != collide.Crowded {
			return sifted
		}
	}
	m.borrowing = true
	f.Borrow(&m.spare.triangles, m.fillStore)
	return f.Sift()
}

func (m *Motor) fillStore() {
	c, f := m.store(), &m.finder
	if c.pieces, c.bounds = 0, c.triangles.Bounds(); m.Level != nil {
		f.Keep(collide.ShapeOf(m.Level), c.triangles.Frame(), 0)
	}
	if !m.has(space.Pieces) {
		return
	}
	for _, item := range m.pieceSearch.Within(m.Movers.Space, space.Filter{Kinds: space.Pieces}, c.bounds) {
		p, frame := &m.Movers.pieces[item.Slot], c.triangles.Frame()
		if c.pieces == maxPieces || p.shape.Slots() > 1<<pieceShift {
			c.triangles.Overflow()
			return
		}
		var moved collide.Frame
		if !p.inPlace {
			moved = frame.Within(m.mover(item.Slot).Pose)
			frame = &moved
		}
		if f.Keep(p.shape, frame, pieceTag|uint32(c.pieces)<<pieceShift) {
			c.owners[c.pieces] = *p
			c.pieces++
		}
	}
}

// loadTagged adds to Near the triangles of the cache that have some tags, an owner at a time.
func (m *Motor) loadTagged(tags []uint32) {
	run, all := 0, len(tags)
	for run < len(tags) && tags[run] < pieceTag {
		run++
	}
	if run > 0 {
		m.finder.LoadPicked(collide.ShapeOf(m.Level), tags[:run], 0, &m.frame, ownerLevel)
	}
	for tags = tags[run:]; len(tags) > 0; tags = tags[run:] {
		place := tags[0] >> pieceShift
		for run = 0; run < len(tags) && tags[run]>>pieceShift == place; run++ {
			tags[run] %= 1 << pieceShift
		}
		switch p := &m.store().owners[place%maxPieces]; {
		case !m.scope.has(p.owner):
		case p.inPlace:
			m.finder.LoadPicked(p.shape, tags[:run], all-len(tags), &m.frame, p.owner)
		default:
			frame := m.frame.Within(m.mover(p.owner).Pose)
			m.finder.LoadPicked(p.shape, tags[:run], all-len(tags), &frame, p.owner)
		}
	}
}
