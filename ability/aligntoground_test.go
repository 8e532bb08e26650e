package ability_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// band draws a closed outline in the YZ plane out along X.
func band(outline []geom.Vec3) (mesh level.Mesh) {
	n := uint32(2 * len(outline))
	for i, p := range outline {
		mesh.Vertices = append(mesh.Vertices, vec(-20, p.Y, p.Z), vec(21, p.Y, p.Z))
		a, b := uint32(2*i), uint32(2*i+2)%n
		mesh.Triangles = append(mesh.Triangles, [3]uint32{a, a + 1, b}, [3]uint32{a + 1, b + 1, b})
	}
	return mesh
}

// loop is a ring with the origin inside it, at the bottom.
func loop(radius float64, facets int) level.Mesh {
	var outline []geom.Vec3
	corner := radius / math.Cos(math.Pi/float64(facets))
	for i := range facets {
		sin, cos := math.Sincos((float64(i) + 0.5) * 2 * math.Pi / float64(facets))
		outline = append(outline, vec(0, radius-corner*cos, corner*sin))
	}
	return band(outline)
}

// roundedCube is 8 m across, with the origin in the middle of its top.
func roundedCube(radius float64, facets int) level.Mesh {
	var outline []geom.Vec3
	for quarter, side := range [][2]float64{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		for i := range facets + 1 {
			sin, cos := math.Sincos((float64(quarter) + float64(i)/float64(facets)) * math.Pi / 2)
			outline = append(outline, vec(0, side[0]*(4-radius)+radius*cos-4, side[1]*(4-radius)+radius*sin))
		}
	}
	return band(outline)
}

// lap walks until up has turned a full circle, and fails if the hero leaves the ground.
func (s *stage) lap(in amble.Input) {
	s.t.Helper()
	for turned := 0.0; math.Abs(turned) < 2*math.Pi-0.01; {
		before := s.up()
		s.run(1, in)
		turned += math.Asin(before.Cross(s.up()).X)
		if !s.state().Grounded || s.Tick() > 20*rate {
			s.t.Fatalf("the lap ended on tick %d at %v, with up %v", s.Tick(), s.feet(), s.up())
		}
	}
}

func TestAlignToGroundLaps(t *testing.T) {
	for name, mesh := range map[string]level.Mesh{
		"a smooth loop": loop(5, 64), "a coarse loop": loop(4, 12),
		"a rounded cube": roundedCube(1.5, 12), "a coarse cube": roundedCube(1, 3),
	} {
		for _, held := range []amble.Buttons{0, amble.ButtonRun} {
			t.Run(name+" "+strconv.Itoa(int(held)), func(t *testing.T) {
				anyUp(t, nimble(ability.DefaultAlignToGround()), mesh, func(t *testing.T, s *stage) {
					s.lap(amble.Input{Move: geom.Vec2{Y: 1}, Held: held})
					expect.Near(t, "the drift", s.feet().X, 0, 0.01)
				})
			})
		}
	}
}

func TestAWideAngleFollowsASharpEdge(t *testing.T) {
	align := ability.DefaultAlignToGround()
	align.MaxAngle, align.HalfLife = 100, 0
	newStage(t, nimble(align), box(-9, -2, -1, 9, 0, 1)).lap(moving(0, 0.3))
}

// climbToCeiling walks half of the way round a loop.
func (s *stage) climbToCeiling() {
	s.t.Helper()
	for s.up().Y > -0.99 && s.Tick() < 10*rate {
		s.run(1, moving(0, 1))
	}
	s.idle(rate)
	expect.Near(s.t, "the height", s.feet().Y, 10, 0.1)
}

func TestAJumpOnTheCeilingComesBackToIt(t *testing.T) {
	anyUp(t, nimble(ability.DefaultAlignToGround()), loop(5, 64), func(t *testing.T, s *stage) {
		s.climbToCeiling()
		start := s.feet()
		s.run(30, amble.Input{Held: amble.ButtonJump})
		expect.Near(t, "the jump's height", s.feet().Distance(start), 1.25, skin)
		s.idle(40)
		expect.NearVec(t, "the landing", s.feet(), start, skin)
	})
}

func TestTheWorldsGravityIsRestored(t *testing.T) {
	for name, release := range map[string]func(*stage){
		"when disabled": func(s *stage) { s.set(amble.Values{"align_to_ground": amble.Values{"enabled": false}}) },
		"out of reach":  func(s *stage) { expect.OK(s.t, s.Teleport(s.hero, s.place.ToWorld(vec(0, 5, 0)))) },
	} {
		t.Run(name, func(t *testing.T) {
			align := ability.DefaultAlignToGround()
			align.Reach = 2
			anyUp(t, nimble(align), loop(5, 64), func(t *testing.T, s *stage) {
				s.climbToCeiling()
				release(s)
				s.idle(3 * rate)
				expect.NearVec(t, "up", s.up(), vec(0, 1, 0), 0.15) // the loop's floor is curved
				expect.Near(t, "the height", s.feet().Y, 0, 0.1)
			})
		})
	}
}

func TestUpSettlesWhereverTheCharacterStops(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultAlignToGround()), roundedCube(1, 3))
	s.run(34, moving(0, 1))
	for range 30 {
		s.run(1, moving(0, 1))
		s.idle(45)
		up, feet := s.up(), s.feet()
		s.idle(3)
		expect.NearVec(t, "up", s.up(), up, 1e-4)
		expect.NearVec(t, "the feet", s.feet(), feet, 1e-4)
	}
	expect.NearVec(t, "the last up", s.up(), vec(0, 0, -1), 0.001)
}

func TestStairsAndLedgesDoNotTipTheCharacter(t *testing.T) {
	stairs := floorWith()
	for i := range 5 {
		stairs.Append(box(-2, 0, -5, 2, 0.2*float64(i+1), -1-0.3*float64(i)))
	}
	for _, push := range []float64{0.2, 1} {
		s := newStage(t, nimble(ability.DefaultAlignToGround()), stairs)
		for _, direction := range []float64{1, -1, 1, 1} { // up, down, up and over the far ledge
			for range int(48 / push) {
				s.run(1, moving(0, direction*push))
				if s.up().Y < 0.999 {
					t.Fatalf("at %v up is %v", s.feet(), s.up())
				}
			}
		}
		expect.Near(t, "z", s.feet().Z, -8, 0.5)
	}
}

func TestStrengthHoldsACharacterWithoutGravity(t *testing.T) {
	align := ability.DefaultAlignToGround()
	align.Strength = 10
	s := newStage(t, nimble(align), roundedCube(1.5, 12))
	expect.Must(s.AddGravityField(amble.GravityField{Volume: amble.Volume{Radius: 100}}))
	s.idle(1)
	s.run(30, amble.Input{Held: amble.ButtonJump})
	expect.Near(t, "the jump's height", s.feet().Y, 1.25, skin)
	s.idle(32)
	expect.Near(t, "the height after it", s.feet().Y, 0, skin)
}
