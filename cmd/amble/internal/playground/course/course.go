// Package course defines the playground's island, once: the server builds its
// rooms from it, and the page is sent the triangles and draws them.
package course

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Course is a level, what moves in it, and what the page says about it.
type Course struct {
	Level    *level.Level
	Stations []Station // players start at the first
	Signs    []Sign
	Pads     []Pad
	Belts    []Belt
	Pools    []geom.Box
	Trim     []geom.Box // drawn, but not solid

	platforms []amble.PlatformDef
	fixtures  []func(*amble.World) error // each adds something to a world that has the platforms
	lane      geom.Box
}

// Station is a place that the page lists and can take the player to.
type Station struct {
	Name, Hint string
	Dial       string // the setting that the hint is about, if any
	Position   geom.Vec3
	Yaw        float64
	Area       geom.Box // in which the hint shows
}

// Sign is a label that floats in the world.
type Sign struct {
	Text     string
	Position geom.Vec3
	Minor    bool
}

// Pad is a disc on level ground that launches whoever steps on it.
type Pad struct {
	Center   geom.Vec3
	Radius   float64
	Velocity geom.Vec3
}

// gravity is about twice the Earth's, which makes jumps feel crisp.
const gravity = 18

// Settings returns those of the course's worlds.
func Settings() amble.Settings {
	settings := amble.DefaultSettings()
	settings.Gravity = geom.Vec3{Y: -gravity}
	return settings
}

// New builds the course.
func New() (*Course, error) {
	var b builder
	for _, build := range []func(){
		b.island, b.stairs, b.slopes, b.crawlway, b.lifts, b.turntable, b.jumpPad, b.planet, b.sideLane,
		b.rink, b.conveyor, b.islet, b.ladder, b.ledges, b.water, b.door,
	} {
		build()
	}
	var err error
	if b.Level, err = level.New(b.static); err != nil {
		return nil, err
	}
	for i, shape := range b.shapes {
		if b.platforms[i].Shape, err = level.New(shape); err != nil {
			return nil, err
		}
	}
	return &b.Course, nil
}

// NewWorld returns a world with the course in it, and no character yet.
func (c *Course) NewWorld() (*amble.World, error) {
	world, err := amble.NewWorld(c.Level, Settings())
	if err != nil {
		return nil, err
	}
	for _, platform := range c.platforms {
		if _, err := world.AddPlatform(platform); err != nil {
			return nil, err
		}
	}
	for _, add := range c.fixtures {
		if err := add(world); err != nil {
			return nil, err
		}
	}
	return world, nil
}

type builder struct {
	Course
	static level.Mesh
	shapes []level.Mesh // one for each platform
}

func (b *builder) add(surface string, m level.Mesh) { b.static.Append(paint(surface, m)) }

func (b *builder) station(s Station, sign geom.Vec3) {
	b.Stations = append(b.Stations, s)
	b.Signs = append(b.Signs, Sign{Text: s.Name, Position: sign})
}

func (b *builder) pad(center, velocity geom.Vec3) {
	b.Pads = append(b.Pads, Pad{Center: center, Radius: 0.9, Velocity: velocity})
}

func (b *builder) fixture(add func(*amble.World) (amble.ID, error)) {
	b.fixtures = append(b.fixtures, func(w *amble.World) error {
		_, err := add(w)
		return err
	})
}

// platform adds one that stands still. Set its motion before adding another.
func (b *builder) platform(shape level.Mesh) *amble.PlatformDef {
	b.shapes = append(b.shapes, shape)
	b.platforms = append(b.platforms, amble.DefaultPlatform(nil))
	return &b.platforms[len(b.platforms)-1]
}
