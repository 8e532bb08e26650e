package locomotion_test

import (
	"encoding"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
)

func TestValidateNamesTheField(t *testing.T) {
	jumpingStep := locomotion.MoveBy(vec(1, 0, 0))
	jumpingStep.Action = locomotion.ActionJump
	for _, c := range []struct {
		event locomotion.Event
		want  string
	}{
		{locomotion.Event{Translation: 5}, "Translation 5"},
		{locomotion.Event{Rotation: 4}, "Rotation 4"},
		{locomotion.Act(locomotion.ActionSelect + 1), "Action 10"},
		{jumpingStep, "Action jump"},
		{locomotion.MoveAt(vec(nan, 0, 0)), "Pose.Position"},
		{locomotion.MoveFeetTo(vec(0, 1e300, 0)), "Pose.Position"},
		{locomotion.TurnAt(vec(0, math.Inf(1), 0)), "Spin"},
		{locomotion.TurnBy(geom.Quat{}), "Pose.Rotation"},
		{locomotion.TurnTo(geom.Quat{W: nan}), "Pose.Rotation"},
	} {
		if err := c.event.Validate(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: error %v, want one about %s", c.event, err, c.want)
		}
	}
	expect.OK(t, locomotion.Event{Translation: locomotion.TranslationRelative, Spin: vec(nan, 0, 0)}.Validate())
}

type enum interface {
	~uint8
	fmt.Stringer
	encoding.TextMarshaler
}

func checkNames[T enum, P interface {
	*T
	encoding.TextUnmarshaler
}](t *testing.T, first T, names string) {
	value := first
	for name := range strings.FieldsSeq(names) {
		text, err := value.MarshalText()
		expect.OK(t, err)
		var read T
		expect.OK(t, P(&read).UnmarshalText(text))
		if string(text) != name || value.String() != name || read != value {
			t.Errorf("%d is %s and %s, and reads back as %d; want %s", value, value, text, read, name)
		}
		value++
	}
	if text, _ := value.MarshalText(); value != 0 && P(new(T)).UnmarshalText(text) == nil {
		t.Errorf("the value after the last has the name %s", text)
	}
	for _, bad := range []string{"", "Jump", "game_0", "game128", "game-1", "1"} {
		if err := P(&value).UnmarshalText([]byte(bad)); err == nil || !strings.Contains(err.Error(), T(1).String()) {
			t.Errorf("reading %q: error %v, want a list of names", bad, err)
		}
	}
}

func TestNames(t *testing.T) {
	checkNames(t, locomotion.TranslationNone, "none absolute absolute_head relative velocity")
	checkNames(t, locomotion.RotationNone, "none absolute relative velocity")
	checkNames(t, locomotion.ActionNone, "none crouch stand_up toggle_crouch run walk toggle_run jump invalid_target select")
	checkNames(t, locomotion.ActionGame+126, "game126 game127")
	checkNames(t, locomotion.Accepted, "accepted no_ground slope head_room range layer blocked cooldown disabled")
}
