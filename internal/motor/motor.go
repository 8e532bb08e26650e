// Package motor moves one capsule through geometry: slide, step, snap, ground.
// It knows no input and no ability.
//
// Each exported method works in a frame of its own, in which Y is up and the
// centre of the capsule's lower sphere starts at the origin.
//
//amble:simulation
package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// Caps on the work of one call.
const (
	maxSlides  = 8    // surfaces met in a stride
	maxStrides = 4096 // pieces of a move; what is left after those is dropped
	maxTravel  = 1e9  // metres
)

var up = geom.Vec3{Y: 1}

// Config is what stays the same about a capsule from tick to tick.
type Config struct {
	Radius       float64
	StepHeight   float64
	SnapDistance float64
	MinGroundDot float64 // cosine of the steepest walkable slope
	IgnoreLayers level.Layers
	KeepTouches  bool // Move appends to Touches what is in its way
}

// Body is the capsule's state. With Config and the scene it alone decides a result.
type Body struct {
	Position geom.Vec3 // lowest point
	Velocity geom.Vec3
	Up       geom.Vec3
	Height   float64
	Ground   Ground
	Crushed  bool // movers are passing through the capsule, and hold it only from below
	Floating bool // it never lands. A mover in Ground is one that it holds on to
}

// Ground is what the capsule rests or slides on. It is zero in free air.
type Ground struct {
	Normal   geom.Vec3
	Foothold float32  // height above Position from which steps and drops are measured; if Steep, above 0 only in a gully
	Mover    level.ID // 0 on the level
	Triangle int32
	Surface  level.Surface
	Firm     bool // supported: the capsule can stand and jump
	Steep    bool // sliding down a slope past the limit
}

// Fence keeps Position where Normal·Position >= Offset.
type Fence struct {
	Normal geom.Vec3
	Offset float64
	Of     level.ID // what it stands for, if touching it is worth a Touch
}

// Motor is one thread's workspace. The caller fills the exported fields, calls
// methods, and reads Body back.
type Motor struct {
	Body
	Config *Config
	Cache  *Cache
	Level  *level.Level
	Movers *Movers // may be nil
	Fences []Fence
	Traits []Trait

	Wanted  geom.Vec3 // the velocity that a walker is making for; it may be left zero
	Carried geom.Vec3 // the velocity of the frame of reference, which Velocity and displacements are relative to
	Seconds float64   // the length of the tick, in which movers went from Previous to Pose

	Watch  *space.Watch // the capsule's own, or nil
	Search space.Search
	// WatchesVolumes says that the caller searches the watch for most capsules, so that is worth prefetching.
	WatchesVolumes bool

	// With KeepCorners, Move and Push append each Position at which the path bent.
	KeepCorners bool
	Corners     []geom.Vec3
	Touches     []Touch // see Config

	frame      collide.Frame
	sized      [3]float64 // the radius, height and slope limit that the lengths are for
	at         geom.Vec3  // centre of the lower sphere
	radius     float64    // with the skin
	skin       float64    // the gap that the capsule keeps from surfaces
	graze      float64    // how far an edge may reach into the skin and go unnoticed
	hair       float64    // what rounding leaves of a contact, and of a speed in a second
	length     float64    // between the centres of the spheres
	minGroundY float64    // of a walkable normal
	choosy     bool       // whether some triangles may have rules of their own
	passing    []int32    // the movers that are passing through the capsule
	receding   geom.Vec3  // the velocity, relative to Carried, of what was last in the way
	met        bool       // whether anything has been in the way
	slowed     bool       // whether a steep slope has been in the way of this stride
	slipped    bool       // whether the last descent met one
	slope      geom.Vec3  // the normal of that
	unbraked   geom.Vec3  // Velocity before the stride was slowed
	instant
	scene
}

// Move takes the capsule through one displacement and clips Velocity against
// what it meets. On firm ground it walks, and only the part across Up counts.
// Otherwise it flies, and may land and walk on, or if Floating it only slides.
func (m *Motor) Move(displacement geom.Vec3) {
	if !isTravel(displacement) {
		return
	}
	m.begin()
	travel := m.frame.In(displacement)
	if m.Floating {
		m.slide(travel, true)
		m.commit()
		return
	}
	if m.Cache != nil && m.Cache.wedged != 0 && m.staysWedged(displacement) {
		return
	}
	corners := len(m.Corners)
	for left, strides := 1.0, 0; left > collide.Parallel && strides < maxStrides; strides++ {
		if !m.Ground.Firm {
			// Under a tilted up, rounding leaves a plumb landing a stride, which would have no direction.
			if left -= m.fly(&travel, m.flightShare(travel, left)); m.Ground.Firm && flat(travel).Len() <= still {
				break
			}
			continue
		}
		travel.Y = 0
		share := strideShare(travel, m.walkingStride(), left)
		before := m.Ground.Normal
		if !m.walk(travel.Scale(share)) {
			break
		}
		if left -= share; left > 0 && m.Ground.Normal != before {
			m.noteCorner()
		}
	}
	if m.end(); m.Cache != nil {
		m.Cache.wedged = m.noteWedge(len(m.Corners) == corners)
	}
}

// Push slides the capsule by a displacement with no step or snap, and leaves
// Velocity alone. Firm ground stays firm if it still supports the capsule.
func (m *Motor) Push(displacement geom.Vec3) {
	if !isTravel(displacement) {
		return
	}
	m.begin()
	travel, from := m.frame.In(displacement), m.footing()
	m.slide(travel, false)
	switch {
	case !m.Ground.Firm:
		m.findSteep()
	case travel.Y > m.hair:
		m.descend(&from, m.hair, m.skin) // any more would undo a slow rise
	default:
		m.descend(&from, m.footReach(), m.skin)
	}
	m.commit()
}

func isTravel(v geom.Vec3) bool {
	squared := v.Dot(v)
	return squared > 0 && squared <= maxTravel*maxTravel
}

// A walking stride is too short to pass over a step, a gap or a triangle.
func (m *Motor) walkingStride() float64 { return float64(m.radius * 0.5) }

// flightShare is strideShare through the air, where strides keep the search for triangles near
// the path. So that no flight falls short, they stretch for as long as nothing is in the way.
func (m *Motor) flightShare(travel geom.Vec3, left float64) float64 {
	const stretched = 2.0 / maxStrides
	share := strideShare(travel, float64(m.radius*4), left)
	if share < stretched && !m.met {
		return geom.Min(stretched, left)
	}
	return share
}

// strideShare returns the share of a travel that the next stride covers.
func strideShare(travel geom.Vec3, stride, left float64) float64 {
	if travel.Dot(travel) <= stride*stride {
		return left
	}
	return geom.Min(stride/travel.Len(), left)
}

func (m *Motor) begin() {
	config := m.Config
	if m.sized != [...]float64{config.Radius, m.Height, config.MinGroundDot} {
		m.size()
	}
	m.frame.Stand(m.Position.AddScaled(m.Up, config.Radius), m.Up)
	m.at, m.length, m.finder.Ignored = geom.Vec3{}, m.sweep.Length, uint32(config.IgnoreLayers)
	m.met, m.choosy, m.oneWays, m.lively = false, len(m.Traits) > 0 || m.Crushed, false, m.has(space.Platforms)
	m.useCache()
	if m.see(everything); m.choosy {
		m.findPassing()
	}
}

// size works out the lengths that the last capsule has mostly had too.
func (m *Motor) size() {
	radius := m.Config.Radius
	m.sized = [...]float64{radius, m.Height, m.Config.MinGroundDot}
	m.skin = Skin(radius)
	m.radius, m.graze, m.give = radius+m.skin, float64(m.skin*0.5), float64(m.skin*(1.0/64))
	m.hair, m.minGroundY = float64(radius*(hair/0.3)), groundY(m.Config.MinGroundDot)
	m.sweep.Length, m.sweep.Radius = geom.Max(m.Height-radius-radius, 0), m.radius
	// The finder takes a ball to be taller, so that it has every floor that a glide could rise on to.
	m.tall = geom.Max(m.sweep.Length, m.radius)
	m.glider.size(m.radius, m.minGroundY)
}

// noteCorner records that the path bends where the capsule now is.
func (m *Motor) noteCorner() {
	if m.KeepCorners && m.at != (geom.Vec3{}) {
		m.Corners = append(m.Corners, m.Position.Add(m.frame.Out(m.at)))
	}
}

func (m *Motor) commit() { m.Position = m.Position.Add(m.frame.Out(m.at)) }

// end commits a move after which a supported capsule neither rises nor falls.
func (m *Motor) end() {
	m.commit()
	if m.Ground.Firm {
		m.Velocity = m.Velocity.Across(m.Up)
	}
}

// flat returns v without its part along up.
func flat(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.X, Z: v.Z} }

// Economize has the motor's lists start short, for one that has little to do.
func (m *Motor) Economize() { m.finder.Lean = true }
