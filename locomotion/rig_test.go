package locomotion_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
)

// onEveryRig runs a test for each up and each kind of tracking. The player's
// eyes are at (1, 1.7, -2) of the stage, looking 20 degrees down at heading 30.
func onEveryRig(t *testing.T, test func(*testing.T, stage, *locomotion.Rig)) {
	for _, originHeight := range []float64{0, 1.6} {
		t.Run(fmt.Sprint("origin at ", originHeight), func(t *testing.T) {
			onEveryStage(t, func(t *testing.T, s stage) {
				rig := locomotion.NewRig(s.Pose, originHeight)
				expect.OK(t, rig.Track(locomotion.Tracking{Head: pose(vec(1, 1.7-originHeight, -2), -20, 30)}))
				test(t, s, rig)
			})
		})
	}
}

func apply(t *testing.T, rig *locomotion.Rig, events ...locomotion.Event) []locomotion.Outcome {
	t.Helper()
	for _, event := range events {
		expect.OK(t, rig.Handle(event))
	}
	return rig.Step(tick)
}

func TestRigTranslations(t *testing.T) {
	onEveryRig(t, func(t *testing.T, s stage, rig *locomotion.Rig) {
		for _, c := range []struct {
			event locomotion.Event
			head  geom.Vec3
		}{
			{locomotion.MoveFeetTo(s.point(10, 3, 10)), s.point(10, 4.7, 10)},
			{locomotion.MoveHeadTo(s.point(4, 1, 4)), s.point(4, 1, 4)},
			{locomotion.MoveBy(s.direction(0, 0, 0.5)), s.point(4, 1, 4.5)},
			{locomotion.MoveAt(s.direction(6, 60, 0)), s.point(4.1, 2, 4.5)},
		} {
			before, name := rig.Player().Head, c.event.Translation.String()
			outcome := apply(t, rig, c.event)[0]
			near(t, name+": head", rig.Player().Head.Position, c.head)
			near(t, name+": feet", rig.Player().Feet, c.head.Sub(s.direction(0, 1.7, 0)))
			expect.Equal(t, name+": facing", rig.Player().Head.Rotation, before.Rotation)
			near(t, name+": Moved", outcome.Moved, c.head.Sub(before.Position))
			expect.Equal(t, name+": outcome", outcome, locomotion.Outcome{Event: c.event, Moved: outcome.Moved, Turned: geom.Identity()})
			expect.Equal(t, name+": outcomes of the next tick", len(rig.Step(tick)), 0)
		}
	})
}

func TestRigTurnsPivotOnTheHead(t *testing.T) {
	onEveryRig(t, func(t *testing.T, s stage, rig *locomotion.Rig) {
		for _, c := range []struct {
			event           locomotion.Event
			turned, heading float64
		}{
			{locomotion.TurnTo(s.facing(0, 200)), 170, 200},
			{locomotion.TurnBy(s.turn(-45)), -45, 155},
			{locomotion.TurnAt(s.direction(0, -90, 0)), 1.5, 156.5},
			{locomotion.TurnAt(s.direction(0, 1200, 0)), -20, 136.5},
			{locomotion.TurnAt(geom.Vec3{}), 0, 136.5},
		} {
			outcome, name := apply(t, rig, c.event)[0], c.event.Rotation.String()
			near(t, name+": head", rig.Player().Head.Position, s.point(1, 1.7, -2))
			nearQuat(t, name+": facing", rig.Player().Head.Rotation, s.facing(-20, c.heading))
			nearQuat(t, name+": Turned", outcome.Turned, s.turn(c.turned))
			expect.Equal(t, name+": Moved", outcome.Moved, geom.Vec3{})
		}
	})
}

func TestRigHonoursWholeRotations(t *testing.T) {
	onEveryRig(t, func(t *testing.T, s stage, rig *locomotion.Rig) {
		apply(t, rig, locomotion.TurnBy(geom.AxisAngle(s.direction(0, 0, 1), 90)))
		near(t, "up after a roll", rig.Player().Up, s.direction(-1, 0, 0))

		ontoWall := locomotion.MoveFeetTo(s.point(0, 5, -9))
		ontoWall.Rotation, ontoWall.Pose.Rotation = locomotion.RotationAbsolute, s.facing(90, 0)
		apply(t, rig, ontoWall)
		near(t, "feet on the wall", rig.Player().Feet, s.point(0, 5, -9))
		near(t, "head off the wall", rig.Player().Head.Position, s.point(0, 5, -7.3))
		nearQuat(t, "facing up the wall", rig.Player().Head.Rotation, s.facing(70, 0))
	})
}

func TestRigAppliesEventsInOrderAndOnlyInStep(t *testing.T) {
	onEveryRig(t, func(t *testing.T, s stage, rig *locomotion.Rig) {
		teleport, step := locomotion.MoveFeetTo(s.point(10, 0, 0)), locomotion.MoveBy(s.direction(1, 0, 0))
		expect.OK(t, rig.Handle(teleport))
		near(t, "before Step", rig.Player().Feet, s.point(1, 0, -2))
		apply(t, rig, step)
		near(t, "teleport, then step", rig.Player().Feet, s.point(11, 0, 0))
		apply(t, rig, step, teleport)
		near(t, "step, then teleport", rig.Player().Feet, s.point(10, 0, 0))
	})
}

func TestEveryActionReachesTheHandlerAndMovesNothing(t *testing.T) {
	onEveryRig(t, func(t *testing.T, _ stage, rig *locomotion.Rig) {
		var actions locomotion.Actions
		connection, before := locomotion.Connection{Handler: rig, Broadcasters: []locomotion.Broadcaster{&actions}}, rig.Player()
		sent := []locomotion.Action{
			locomotion.ActionCrouch, locomotion.ActionStandUp, locomotion.ActionToggleCrouch,
			locomotion.ActionRun, locomotion.ActionWalk, locomotion.ActionToggleRun,
			locomotion.ActionJump, locomotion.ActionInvalidTarget, locomotion.ActionSelect, locomotion.ActionGame + 3,
		}
		for _, action := range sent {
			expect.OK(t, actions.Send(action))
		}
		expect.OK(t, connection.Tick(rig.Player()))
		outcomes := rig.Step(tick)
		expect.Equal(t, "outcomes", len(outcomes), len(sent))
		for i, outcome := range outcomes {
			empty := locomotion.Event{Action: sent[i], Pose: flat.Pose}
			expect.Equal(t, "outcome", outcome, locomotion.Outcome{Event: empty, Turned: geom.Identity()})
		}
		expect.Equal(t, "player", rig.Player(), before)
		silent(t, "the next tick", &actions)
	})
}

func TestRecentringIsNotAMove(t *testing.T) {
	onEveryRig(t, func(t *testing.T, s stage, rig *locomotion.Rig) {
		eyes := 1.7
		if rig.OriginHeight != 0 {
			eyes = 0
		}
		before := rig.Player()
		expect.OK(t, rig.Recenter(locomotion.Tracking{Head: pose(vec(0, eyes, 0), -20, 0), LeftHand: pose(vec(0, eyes-0.5, 0), 0, 0)}))
		after := rig.Player()
		near(t, "head", after.Head.Position, before.Head.Position)
		nearQuat(t, "facing", after.Head.Rotation, before.Head.Rotation)
		near(t, "feet", after.Feet, before.Feet)
		near(t, "hand", after.LeftHand.Position, s.point(1, 1.2, -2))
		expect.Equal(t, "outcomes", len(rig.Step(tick)), 0)
	})
}

func TestRigRefusesBadInput(t *testing.T) {
	rig := locomotion.NewRig(geom.Pose{}, 0)
	before, lost := rig.Player(), locomotion.Tracking{Head: pose(vec(1, 2, 3), 0, 0), RightHand: pose(vec(nan, 0, 0), 0, 0)}
	if rig.Track(lost) == nil || rig.Recenter(lost) == nil || rig.Handle(locomotion.MoveBy(vec(nan, 0, 0))) == nil {
		t.Error("NaN was accepted")
	}
	for range locomotion.MaxQueued {
		expect.OK(t, rig.Handle(locomotion.MoveAt(vec(1, 0, 0))))
	}
	if err := rig.Handle(locomotion.MoveAt(vec(1, 0, 0))); !errors.Is(err, locomotion.ErrFull) {
		t.Errorf("a full queue gave %v", err)
	}
	rig.Step(nan)
	expect.Equal(t, "player", rig.Player(), before)
}
