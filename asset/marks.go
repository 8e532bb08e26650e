package asset

import (
	"cmp"
	"errors"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

// A kind is a value of a node's property "amble" that makes a [Mark].
type kind struct {
	read   func(*site) (def any, err error)
	decode func(*wire.Reader) (def any)
	rides  bool // it may be under a platform
}

var kinds = map[string]kind{
	"platform":      kindOf(readPlatform, false),
	"trigger":       kindOf(readTrigger, false),
	"gravity_field": kindOf(readGravityField, false),
	"ladder":        kindOf(readLadder, true),
	"water":         kindOf(readWater, true),
	"surface":       kindOf(readSurface, true),
	"spawn":         kindOf(readSpawn, true),
}

func kindOf[Def any](read func(*site) (Def, error), rides bool) kind {
	return kind{
		read: func(s *site) (any, error) { return read(s) },
		decode: func(r *wire.Reader) any {
			var def Def // it is stored whole, so it needs no defaults
			fields.ReadStruct(r, &def)
			return def
		},
		rides: rides,
	}
}

// readPlatform gives a shape in the node's own axes, so that a game draws the node at the platform's pose.
func readPlatform(s *site) (amble.PlatformDef, error) {
	def, pose := amble.DefaultPlatform(nil), s.pose()
	hasAxis, hasPivot := s.has("axis"), s.has("pivot")
	if err := s.take(&def); err != nil {
		return def, err
	}
	if len(s.Triangles) == 0 {
		return def, errors.New("a platform needs triangles, and neither it nor a node under it has any")
	}
	def.Pose.Position = s.vector(def.Pose.Position)
	def.Pose, def.Velocity, def.Swing = def.Pose.Mul(pose), s.vector(def.Velocity), s.vector(def.Swing)
	if hasAxis {
		def.Axis = s.vector(def.Axis).Unit()
	}
	if def.Pivot = s.vector(def.Pivot); !hasPivot {
		def.Pivot = def.Pose.Position
	}
	for i, v := range s.Vertices {
		s.Vertices[i] = pose.ToLocal(v)
	}
	var err error
	def.Shape, err = level.New(s.Mesh)
	return def, err
}

// volume returns the node's box, or with the key radius a ball about its origin.
func (s *site) volume() (amble.Volume, error) {
	var keys struct {
		Radius float64 `range:"0 1e12"`
	}
	pose, box, err := s.pose(), s.box(), s.take(&keys)
	if keys.Radius > 0 {
		return amble.Volume{Center: pose.Position, Radius: float64(keys.Radius * s.loader.Scale)}, err
	}
	return boxAt(pose.ToWorld(box.Center()), box.Size(), pose.Rotation), err
}

func boxAt(middle, size geom.Vec3, turn geom.Quat) amble.Volume {
	volume := amble.Volume{Box: geom.Box{Min: middle.AddScaled(size, -0.5), Max: middle.AddScaled(size, 0.5)}, Center: middle}
	if turn != geom.Identity() {
		volume.Rotation = turn
	}
	return volume
}

func readTrigger(s *site) (amble.Trigger, error) {
	keys := struct {
		Name  string
		Layer level.Layer `range:"0 31"`
	}{Name: s.name}
	volume, err := s.volume()
	if err := cmp.Or(err, s.take(&keys)); err != nil {
		return amble.Trigger{}, err
	}
	if keys.Name == "" {
		err = errors.New("a trigger needs a name, as its node's or as the key name")
	}
	return amble.Trigger{Name: keys.Name, Volume: volume, Layer: keys.Layer}, err
}

func readGravityField(s *site) (amble.GravityField, error) {
	var keys struct {
		Strength  float64
		Direction geom.Vec3
		Priority  int32
	}
	hasStrength := s.has("strength")
	volume, err := s.volume()
	if err = cmp.Or(err, s.take(&keys)); err == nil && !hasStrength {
		err = errors.New("a gravity_field needs the key strength")
	}
	return amble.GravityField{Volume: volume, Strength: keys.Strength, Direction: s.vector(keys.Direction).Unit(), Priority: keys.Priority}, err
}

func readSpawn(s *site) (Spawn, error) {
	// Relative to the file's own turn, so that where its up is not Y a node that is not turned still faces ahead.
	turn := s.pose().Rotation.Mul(s.loader.placement().Transform().Rotation.Inverse())
	ahead, _ := geom.HeadingAxes(geom.Vec3{Y: 1}, s.loader.Yaw)
	keys := struct{ Yaw float64 }{geom.Heading(geom.Vec3{Y: 1}, turn.Rotate(ahead)) - s.loader.Yaw}
	err := s.take(&keys)
	return Spawn{Position: s.pose().Position, Yaw: geom.WrapHeading(keys.Yaw + s.loader.Yaw)}, err
}
