package locomotion_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/referee"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"pgregory.net/rapid"
)

// reach is how far a level arc from a height of 1 m flies, less a little for its straight pieces.
var reach = 9 * math.Sqrt(2/9.81)

const chordError = 0.01

var floor = box(-50, -1, -50, 50, 0, 50)

func box(x0, y0, z0, x1, y1, z1 float64) level.Mesh {
	return level.BoxMesh(geom.Box{Min: vec(x0, y0, z0), Max: vec(x1, y1, z1)})
}

func placed(at geom.Pose, meshes ...level.Mesh) (all level.Mesh) {
	for _, mesh := range meshes {
		all.Append(mesh)
	}
	for i, vertex := range all.Vertices {
		all.Vertices[i] = at.ToWorld(vertex)
	}
	return all
}

// ramp rises away from the player, through the point at which a level arc lands.
func ramp(degrees float64) level.Mesh {
	return placed(pose(vec(0, 0, -reach), degrees, 0), box(-2, -0.1, -2, 2, 0, 2))
}

func onLayer(layer level.Layer, mesh level.Mesh) level.Mesh {
	for range mesh.Triangles {
		mesh.Layers = append(mesh.Layers, layer)
	}
	return mesh
}

const lava, leaves = 3, 4

func newTeleporter(t rapid.TB, s stage, meshes ...level.Mesh) *locomotion.Teleporter {
	world, err := level.New(placed(s.Pose, meshes...))
	expect.OK(t, err)
	settings := locomotion.DefaultTeleportSettings()
	settings.NoLand, settings.Filter.IgnoreLayers = 1<<lava, 1<<leaves
	teleporter, err := locomotion.NewTeleporter(world, settings)
	expect.OK(t, err)
	return teleporter
}

// release selects, lets go, and returns the event that follows.
func release(t rapid.TB, teleporter *locomotion.Teleporter, facing geom.Vec2, player locomotion.Player) locomotion.Event {
	t.Helper()
	expect.OK(t, teleporter.Update(selected, facing, player))
	expect.OK(t, teleporter.Update(normal, geom.Vec2{}, player))
	return only(t, teleporter, player)
}

func TestArcIsBallisticAndEndsOnTheGround(t *testing.T) {
	onEveryStage(t, func(t *testing.T, s stage) {
		teleporter := newTeleporter(t, s, floor)
		expect.OK(t, teleporter.Update(hover, geom.Vec2{}, s.player()))
		arc := teleporter.Arc()
		if len(arc) < 5 {
			t.Fatalf("only %d points", len(arc))
		}
		near(t, "first point", arc[0], s.point(0, 1, 0))
		for _, point := range arc[:len(arc)-1] {
			time := s.ToLocal(point).Z / -9
			near(t, "point", point, s.point(0, 1-9.81*time*time/2, -9*time))
		}
		within(t, "last point", arc[len(arc)-1], s.point(0, 0, -reach), chordError)
		near(t, "Hit", teleporter.Target().Hit.Point, arc[len(arc)-1])
	})
}

func TestLandings(t *testing.T) {
	const slopeHang = 0.3/0.766044443 - 0.3
	onEveryStage(t, func(t *testing.T, s stage) {
		for name, c := range map[string]struct {
			meshes []level.Mesh
			want   geom.Vec3
		}{
			"floor":              {[]level.Mesh{floor}, vec(0, 0, -reach)},
			"slope":              {[]level.Mesh{ramp(40)}, vec(0, slopeHang, -reach)},
			"just enough room":   {[]level.Mesh{floor, box(-1, 1.8, -6, 1, 2, -3)}, vec(0, 0, -reach)},
			"beside a wall":      {[]level.Mesh{floor, box(0.05, 0, -9, 1, 3, -2)}, vec(-0.25, 0, -reach)},
			"in a corner":        {[]level.Mesh{floor, box(0.05, 0, -9, 1, 3, -2), box(-3, 0, -5, 3, 3, -4.1)}, vec(-0.25, 0, -3.8)},
			"beside a kerb":      {[]level.Mesh{floor, box(0.18, 0, -9, 1, 0.2, -2)}, vec(0, 0.14, -reach)},
			"through the leaves": {[]level.Mesh{floor, onLayer(leaves, box(-1, 0, -5, 1, 1.5, -2))}, vec(0, 0, -reach)},
		} {
			teleporter := newTeleporter(t, s, c.meshes...)
			event := release(t, teleporter, geom.Vec2{}, s.player())
			expect.Equal(t, name, teleporter.Target().Refusal, locomotion.Accepted)
			expect.Equal(t, name, event, locomotion.Event{Translation: locomotion.TranslationAbsolute, Pose: event.Pose})
			within(t, name, s.ToLocal(event.Pose.Position), c.want, chordError)
		}
	})
}

func TestRefusalsGiveTheirReason(t *testing.T) {
	onEveryStage(t, func(t *testing.T, s stage) {
		for name, c := range map[string]struct {
			meshes []level.Mesh
			want   locomotion.Refusal
		}{
			"the void":          {nil, locomotion.RefusedNoGround},
			"a steep ramp":      {[]level.Mesh{ramp(46)}, locomotion.RefusedSlope},
			"a wall":            {[]level.Mesh{floor, box(-1, 0, -3, 1, 3, -2)}, locomotion.RefusedSlope},
			"under a table":     {[]level.Mesh{floor, box(-1, 0.9, -6, 1, 1, -3)}, locomotion.RefusedHeadRoom},
			"a low ceiling":     {[]level.Mesh{floor, box(-1, 1.79, -6, 1, 2, -3)}, locomotion.RefusedHeadRoom},
			"a narrow gap":      {[]level.Mesh{floor, box(0.25, 0, -9, 1, 3, -2), box(-1, 0, -9, -0.25, 3, -2)}, locomotion.RefusedHeadRoom},
			"a ledge on a wall": {[]level.Mesh{box(-0.02, -1, -9, 1, 0, -2), box(0.01, 0, -9, 1, 3, -2)}, locomotion.RefusedNoGround},
			"far below":         {[]level.Mesh{box(-50, -7, -50, 50, -6, 50)}, locomotion.RefusedRange},
			"lava":              {[]level.Mesh{onLayer(lava, floor)}, locomotion.RefusedLayer},
			"reaching through":  {[]level.Mesh{floor, box(-1, 1.3, -1, 1, 1.4, 1)}, locomotion.RefusedBlocked},
		} {
			teleporter := newTeleporter(t, s, c.meshes...)
			expect.Equal(t, name, release(t, teleporter, stick(0, 1), s.player()), locomotion.Act(locomotion.ActionInvalidTarget))
			expect.Equal(t, name, teleporter.Target().Refusal, c.want)
		}
	})
}

func TestEveryTreadOfAStairIsATarget(t *testing.T) {
	meshes := []level.Mesh{floor}
	for step := 1.0; step <= 15; step++ {
		meshes = append(meshes, box(-1, 0, -20, 1, 0.18*step, -1-0.27*step))
	}
	teleporter, player, treads := newTeleporter(t, flat, meshes...), flat.player(), 0
	for pitch := -60.0; pitch < 75; pitch += 0.25 {
		player.RightHand.Rotation = flat.facing(pitch, 0)
		expect.OK(t, teleporter.Update(hover, geom.Vec2{}, player))
		if target := teleporter.Target(); target.Hit.FaceNormal.Y > 0.5 {
			expect.Equal(t, fmt.Sprint("at ", target.Hit.Point), target.Refusal, locomotion.Accepted)
			treads++
		}
	}
	if treads < 100 {
		t.Errorf("only %d arcs met a tread", treads)
	}
}

func TestAnAcceptedBodyAlwaysFitsAndTouchesGround(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(limit float64) float64 { return limit * float64(rapid.IntRange(-100, 100).Draw(t, "share")) / 100 }
		meshes := []level.Mesh{floor}
		for range rapid.IntRange(1, 6).Draw(t, "boxes") {
			at := pose(vec(number(1), 0.8+number(1.2), number(1)-reach), number(60), number(180))
			meshes = append(meshes, placed(at, box(0, 0, 0, 0.6+number(0.6), 0.2+number(0.2), 1)))
		}
		teleporter := newTeleporter(t, flat, meshes...)
		event := release(t, teleporter, geom.Vec2{}, flat.player())
		if teleporter.Target().Refusal != locomotion.Accepted {
			return
		}
		body := level.Capsule(event.Pose.Position, vec(0, 1, 0), 0.3, 1.8)
		if gap := referee.Distance(placed(flat.Pose, meshes...), body.A, body.B, 1) - body.Radius; math.Abs(gap) > 0.0011 {
			t.Fatalf("the body at %v is %v m from the level", event.Pose.Position, gap)
		}
	})
}

func TestTeleportIsSentOnceAndAsLastShown(t *testing.T) {
	teleporter, player := newTeleporter(t, flat, floor), flat.player()
	for _, state := range []locomotion.State{hover, normal, selected, disabled, normal, selected} {
		expect.OK(t, teleporter.Update(state, geom.Vec2{}, player))
		expect.Equal(t, "arc shown", len(teleporter.Arc()) > 0, state == hover || state == selected)
		silent(t, "before release", teleporter)
	}
	shown := teleporter.Target().Event
	player.RightHand.Rotation = flat.facing(20, 20) // letting go jerks the hand
	for range 3 {
		expect.OK(t, teleporter.Update(hover, stick(1, 0), player))
	}
	expect.Equal(t, "event", only(t, teleporter, player), shown)
	silent(t, "the next tick", teleporter)
}

func TestLostTrackingCancels(t *testing.T) {
	teleporter, lost, noUp := newTeleporter(t, flat, floor), flat.player(), flat.player()
	lost.RightHand.Position.X, noUp.Up = nan, geom.Vec3{}
	for _, player := range []locomotion.Player{lost, noUp} {
		expect.OK(t, teleporter.Update(selected, geom.Vec2{}, flat.player()))
		if teleporter.Update(selected, geom.Vec2{}, player) == nil {
			t.Error("no error")
		}
		expect.OK(t, teleporter.Update(normal, geom.Vec2{}, flat.player()))
		silent(t, "released", teleporter)
	}
}

func TestChosenFacingIsRelativeToTheArc(t *testing.T) {
	onEveryStage(t, func(t *testing.T, s stage) {
		player := s.player()
		player.RightHand.Rotation = s.facing(-30, 50)
		event := release(t, newTeleporter(t, s, floor), stick(0.5, -0.5), player)
		expect.Equal(t, "kind", event.Rotation, locomotion.RotationAbsolute)
		nearQuat(t, "facing", event.Pose.Rotation, s.facing(0, 185))
	})
}

func TestHotspots(t *testing.T) {
	onEveryStage(t, func(t *testing.T, s stage) {
		at := s.Mul(pose(vec(0.3, 0.5, -4), 0, 90))
		far := locomotion.Hotspot{Pose: s.Mul(pose(vec(0, 0, -4.4), 0, 0)), Radius: 0.5, FixPosition: true}
		for name, c := range map[string]struct {
			spot        locomotion.Hotspot
			translation locomotion.Translation
			heading     float64
		}{
			"position": {locomotion.Hotspot{FixPosition: true}, locomotion.TranslationAbsolute, 0},
			"seat":     {locomotion.Hotspot{EyeLevel: true, FixFacing: true}, locomotion.TranslationAbsoluteHead, 90},
		} {
			teleporter := newTeleporter(t, s, floor, box(-1, 1.2, -6, 1, 2, -3)) // too low to stand under
			c.spot.Pose, c.spot.Radius = at, 0.8
			teleporter.Hotspots = []locomotion.Hotspot{far, c.spot, far}
			event := release(t, teleporter, stick(0, 1), s.player())
			expect.Equal(t, name, teleporter.Target().Hotspot, 1)
			expect.Equal(t, name, event.Translation, c.translation)
			near(t, name, event.Pose.Position, at.Position)
			nearQuat(t, name, event.Pose.Rotation, s.facing(0, c.heading))
		}

		teleporter := newTeleporter(t, s, floor)
		around := locomotion.Hotspot{Pose: s.player().Head, Radius: 1, EyeLevel: true}
		teleporter.Hotspots = []locomotion.Hotspot{around, {Pose: at, Radius: 0.8, FixFacing: true}}
		event := release(t, teleporter, geom.Vec2{}, s.player())
		within(t, "from a seat to a hotspot that only turns", event.Pose.Position, s.point(0, 0, -reach), chordError)
		nearQuat(t, "its facing", event.Pose.Rotation, at.Rotation)

		teleporter = newTeleporter(t, s, floor, box(-1, 0, -3, 1, 3, -2))
		teleporter.Hotspots = []locomotion.Hotspot{far}
		expect.Equal(t, "behind a wall", release(t, teleporter, geom.Vec2{}, s.player()).Action, locomotion.ActionInvalidTarget)
	})
}

func TestAHotspotIsNotReachedThroughAWall(t *testing.T) {
	onEveryStage(t, func(t *testing.T, s stage) {
		spot := locomotion.Hotspot{Pose: s.Mul(pose(vec(0, 0, -3), 0, 0)), Radius: 1.5, FixPosition: true}
		for want, meshes := range map[int][]level.Mesh{0: {floor}, -1: {floor, box(-2, 0, -2.6, 2, 3, -2.5)}} {
			teleporter := newTeleporter(t, s, meshes...)
			teleporter.Hotspots = []locomotion.Hotspot{spot}
			release(t, teleporter, geom.Vec2{}, s.player())
			expect.Equal(t, "the hotspot", teleporter.Target().Hotspot, want)
		}
	})
}

func TestBlockers(t *testing.T) {
	for name, c := range map[string]struct {
		blocker geom.Box
		want    locomotion.Refusal
		endZ    float64
	}{
		"in the way":     {geom.Box{Min: vec(-1, 0, -3), Max: vec(1, 3, -2)}, locomotion.RefusedBlocked, -2},
		"flown over":     {geom.Box{Min: vec(-1, 0, -2), Max: vec(1, 0.5, -1)}, locomotion.Accepted, -reach},
		"to one side":    {geom.Box{Min: vec(0.1, 0, -9), Max: vec(1, 3, 9)}, locomotion.Accepted, -reach},
		"aiming out":     {geom.Box{Min: vec(-1, 0, -1), Max: vec(1, 3, 1)}, locomotion.Accepted, -reach},
		"landing inside": {geom.Box{Min: vec(-1, 0, -9), Max: vec(1, 3, 1)}, locomotion.RefusedBlocked, -reach},
	} {
		teleporter := newTeleporter(t, flat, floor)
		teleporter.Blockers = []geom.Box{c.blocker}
		expect.OK(t, teleporter.Update(selected, geom.Vec2{}, flat.player()))
		expect.Equal(t, name, teleporter.Target().Refusal, c.want)
		within(t, name, vec(0, 0, teleporter.Arc()[len(teleporter.Arc())-1].Z), vec(0, 0, c.endZ), chordError)
	}
}

func TestTheGameHasTheLastWord(t *testing.T) {
	teleporter := newTeleporter(t, flat, floor)
	teleporter.Check = func(locomotion.Target) locomotion.Refusal { return locomotion.RefusedCooldown }
	expect.Equal(t, "action", release(t, teleporter, geom.Vec2{}, flat.player()).Action, locomotion.ActionInvalidTarget)
	expect.Equal(t, "reason", teleporter.Target().Refusal, locomotion.RefusedCooldown)
}

func TestBadSettingsAreNamed(t *testing.T) {
	for _, field := range []string{"Speed", "Gravity", "MaxDrop", "Range", "MaxSlope", "Radius", "Height", "StepHeight"} {
		for _, bad := range []float64{-1, nan} {
			settings := locomotion.DefaultTeleportSettings()
			reflect.ValueOf(&settings).Elem().FieldByName(field).SetFloat(bad)
			if _, err := locomotion.NewTeleporter(new(level.Level), settings); err == nil || !strings.Contains(err.Error(), "teleport "+field) {
				t.Errorf("%s = %v: error %v", field, bad, err)
			}
		}
	}
	if _, err := locomotion.NewTeleporter(nil, locomotion.DefaultTeleportSettings()); err == nil {
		t.Error("no world, no error")
	}
}
