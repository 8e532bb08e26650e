package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// Ladder is something to climb, for characters that have an ability such as ability.Climb. It has no collision of its own.
type Ladder struct {
	Bottom geom.Vec3 `key:"bottom" range:"-1e7 1e7"` // the ends of the line that the rungs are on
	Top    geom.Vec3 `key:"top" range:"-1e7 1e7"`
	Yaw    float64   `key:"yaw" range:"-1e6 1e6"` // the heading of someone who faces it
	Width  float64   `key:"width" range:"0 1e4"`

	Platform ID `key:"platform"` // that it is fixed to, if any; the rest is then in the axes of that one's shape
}

var ladderKind = defineScenery("ladder", func() thing { return new(Ladder) })

// AddLadder adds a ladder until [World.Remove].
func (w *World) AddLadder(ladder Ladder) (ID, error) { return w.addFixture(ladderKind, &ladder) }

func (l *Ladder) prepare() error {
	if err := fields.Check(*l); err != nil {
		return err
	}
	if l.Top.Distance(l.Bottom) == 0 {
		return fields.Fault("top", "is the same as bottom")
	}
	return nil
}

func (l *Ladder) fixedTo() ID { return l.Platform }

func (l *Ladder) place() (geom.Box, level.Layers) {
	return level.Shape{A: l.Bottom, B: l.Top, Radius: float64(l.Width / 2)}.Bounds(), ^level.Layers(0)
}

func (l *Ladder) holds(c *Character) (string, bool) {
	_, gap, present := c.placeLadder(l)
	return "", present && gap <= 0
}

// Ladder returns the ladder that is nearest to the character's capsule, if one is within a
// distance of it. Its ends and its heading are in the world, wherever its platform has taken it.
func (c *Character) Ladder(within float64) (nearest Ladder, found bool) {
	if !c.world.scenery.has(ladderKind) {
		return nearest, false
	}
	for _, item := range c.volumesNear(c.Capsule().Bounds().Grow(within)) {
		if l, ok := c.world.scenery.volume(item).(*Ladder); ok {
			if placed, gap, ok := c.placeLadder(l); ok && (gap < within || gap == within && !found) {
				nearest, within, found = placed, gap, true
			}
		}
	}
	return nearest, found
}

// placeLadder returns a ladder as it stands in the world, and the gap between its rungs and the capsule.
func (c *Character) placeLadder(l *Ladder) (placed Ladder, gap float64, ok bool) {
	pose, ok := c.world.scenery.poseOf(l)
	if !ok {
		return placed, 0, false
	}
	placed = *l
	if l.Platform != 0 {
		facing, _ := geom.HeadingAxes(c.world.up, l.Yaw)
		placed.Bottom, placed.Top, placed.Yaw = pose.ToWorld(l.Bottom), pose.ToWorld(l.Top), geom.Heading(c.Up, pose.Rotation.Rotate(facing))
	}
	body, half := c.Capsule(), float64(l.Width/2)
	_, right := geom.HeadingAxes(c.Up, placed.Yaw)
	aside := right.Scale(geom.Clamp(c.Position.Sub(placed.Bottom).Dot(right), -half, half))
	here, there := collide.ClosestOnSegments(body.A, body.B, placed.Bottom.Add(aside), placed.Top.Add(aside))
	return placed, here.Distance(there) - body.Radius, true
}
