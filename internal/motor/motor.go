// Package motor moves one capsule through geometry: slide, step, snap, ground.
// It knows no input and no ability.
package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Config is what stays the same about a capsule from tick to tick.
type Config struct {
	Radius       float64
	StepHeight   float64
	SnapDistance float64
	MinGroundDot float64 // cosine of the steepest walkable slope
	IgnoreLayers level.Layers
}

// Body is the capsule's state. With Config and the scene it alone decides a result.
type Body struct {
	Position geom.Vec3 // lowest point
	Velocity geom.Vec3
	Up       geom.Vec3
	Height   float64
	Ground   Ground
}

// Ground is what the capsule rests or slides on. It is zero in free air.
type Ground struct {
	Normal   geom.Vec3
	Foothold float32  // height above Position from which steps and drops are measured
	Mover    level.ID // 0 on the level
	Triangle int32
	Surface  level.Surface
	Firm     bool // supported: the capsule can stand and jump
	Steep    bool // sliding down a slope past the limit
}

// Mover is a mesh that went from Previous to Pose at the start of this tick.
type Mover struct {
	ID             level.ID
	Shape          *level.Level
	Pose, Previous geom.Pose
	Bounds         geom.Box // holds the shape at both poses
}

// Fence keeps Position where Normal·Position >= Offset.
type Fence struct {
	Normal geom.Vec3
	Offset float64
}

// Cache keeps one capsule's nearby triangles between ticks. It never changes a
// result, and its zero value is ready.
type Cache struct{}

// Motor is one thread's workspace. The caller fills the exported fields, calls
// methods, and reads Body back.
type Motor struct {
	Body
	Config *Config
	Cache  *Cache
	Level  *level.Level
	Movers []Mover
	Fences []Fence
}
