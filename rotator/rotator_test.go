package rotator_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/amble/amble/rotator"
	"pgregory.net/rapid"
)

const quarter, half = rotator.Turn / 4, rotator.Turn / 2

var rotators = rapid.Custom(func(t *rapid.T) rotator.Rotator {
	angle := rapid.OneOf(rapid.Int32(), rapid.SampledFrom([]int32{0, quarter, -quarter, quarter - 1, 1 - quarter, half}))
	return rot(angle.Draw(t, "pitch"), angle.Draw(t, "yaw"), angle.Draw(t, "roll"))
})

func rot(pitch, yaw, roll int32) rotator.Rotator {
	return rotator.Rotator{Pitch: pitch, Yaw: yaw, Roll: roll}
}

func same(t rapid.TB, what string, got, want rotator.Rotator) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %s, want %s", what, got.FullString(), want.FullString())
	}
}

func TestArithmetic(t *testing.T) {
	r := rot(60000, -7, 1)
	same(t, "Add", r.Add(rot(10000, 2, 3)), rot(70000, -5, 4))
	same(t, "Sub", r.Sub(rot(-10000, 2, 3)), rot(70000, -9, -2))
	same(t, "Scale", r.Scale(1.5), rot(90000, -11, 2))
	same(t, "Div", r.Div(4), rot(15000, -2, 0))
	same(t, "Div by zero", rot(1, 0, -1).Div(0), rot(0, 0, 0))
	same(t, "Scale by NaN", r.Scale(math.NaN()), rot(0, 0, 0))
	same(t, "Scale past 32 bits", rot(math.MaxInt32, math.MinInt32, 1<<30).Scale(3), rot(math.MaxInt32-2, math.MinInt32, -1<<30))
	same(t, "Normalize", rot(half, half-1, -rotator.Turn-1).Normalize(), rot(-half, half-1, -1))
	if !rot(-1, 0, 5).Equal(rot(65535, rotator.Turn, 5)) || r.Equal(r.Add(rot(0, 0, half))) {
		t.Error("Equal must ignore whole turns and nothing else")
	}
}

func TestDegrees(t *testing.T) {
	same(t, "whole turns", rotator.FromDegrees(90, -180, 720), rot(quarter, -half, 2*rotator.Turn))
	same(t, "rounding", rotator.FromDegrees(0.003, -0.003, 0.002), rot(1, -1, 0))
	same(t, "no number", rotator.FromDegrees(math.NaN(), math.Inf(-1), 1e300), rot(0, 0, 0))
	same(t, "huge", rotator.FromDegrees(0, 360e9+90, 0).Normalize(), rot(0, quarter, 0))
	rapid.Check(t, func(t *rapid.T) {
		r := rotators.Draw(t, "r")
		same(t, "round trip", rotator.FromDegrees(r.Degrees()), r)
	})
}

func TestInterpolationGoesTheShortWay(t *testing.T) {
	from, to := rot(0, 65000, 0), rot(1600, 1064, half)
	same(t, "Lerp", from.Lerp(to, 0.25), rot(400, 65400, -half/4))
	same(t, "SmoothLerp", from.SmoothLerp(to, 0.25), rot(250, 65250, -5120))
	same(t, "SmoothLerp before the start", from.SmoothLerp(to, -1), from)
	same(t, "SmoothLerp past the end", from.SmoothLerp(to, 2).Normalize(), to.Normalize())
}

func TestRandomIsUniformAndRollsOnlyIfAsked(t *testing.T) {
	rolling, level := rand.NewPCG(1, 2), rand.NewPCG(1, 2)
	var cells [4][4][4]int
	for range 64_000 {
		r := rotator.Random(rolling, true)
		same(t, "without roll", rotator.Random(level, false), rot(r.Pitch, r.Yaw, 0))
		cells[r.Pitch>>14&3][r.Yaw>>14&3][r.Roll>>14&3]++
	}
	for i := range 64 {
		if count := cells[i>>4][i>>2&3][i&3]; count < 850 || count > 1150 {
			t.Errorf("cell %d has %d draws, want about 1000", i, count)
		}
	}
}

func TestFollowerArrivesOnTime(t *testing.T) {
	for name, c := range map[string]struct {
		from, goal, rate, want rotator.Rotator
		ticks                  int
	}{
		"a quarter turn":     {goal: rot(0, quarter, 0), rate: rot(0, quarter, 0), want: rot(0, quarter, 0), ticks: 60},
		"across zero":        {from: rot(100, 65000, 0), goal: rot(65436, 64, 0), rate: rot(600, -600, 0), want: rot(-100, 65600, 0), ticks: 60},
		"half a turn":        {goal: rot(0, 0, half), rate: rot(0, 0, half), want: rot(0, 0, -half), ticks: 60},
		"under a unit, each": {goal: rot(-70, 70, 0), rate: rot(7, 7, 7), want: rot(-70, 70, 0), ticks: 596}, // 69.5 rounds to 70
		"no overshoot":       {goal: rot(5, 0, 0), rate: rot(math.MinInt32, 0, 0), want: rot(5, 0, 0), ticks: 1},
	} {
		follower, ticks := rotator.Follower{Current: c.from}, 1
		for ; ticks < 1000 && !follower.Toward(c.goal, c.rate, 1.0/60); ticks++ {
		}
		if ticks != c.ticks || follower != (rotator.Follower{Current: c.want}) {
			t.Errorf("%s: %+v after %d ticks, want %v after %d", name, follower, ticks, c.want, c.ticks)
		}
	}
}

func TestFollowerNeedsRateAndTime(t *testing.T) {
	var follower rotator.Follower
	for _, dt := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		if follower.Toward(rot(9, 9, 0), rot(0, 0, 9), dt) || follower != (rotator.Follower{}) {
			t.Errorf("dt %v: moved to %+v", dt, follower)
		}
	}
}

func TestText(t *testing.T) {
	if r := rot(-1, 70000, 0); r.String() != "65535,4464,0" || r.FullString() != "(-1,70000,0)" {
		t.Errorf("got %s and %s", r, r.FullString())
	}
	parse := func(t rapid.TB, text string) rotator.Rotator {
		r, err := rotator.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	same(t, "spaces", parse(t, " ( 1, -2,\t+3 )\r\n"), rot(1, -2, 3))
	rapid.Check(t, func(t *rapid.T) {
		r := rotators.Draw(t, "r")
		same(t, "full form", parse(t, r.FullString()), r)
		same(t, "wrapped form", parse(t, r.String()).Normalize(), r.Normalize())
	})
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"": "three angles", "1,2": "three angles", "1,2,3,4": "three angles", strings.Repeat(",", 1e6): "three angles",
		"(1,2,3": `pitch "(1"`, "1,2.5,3": `yaw "2.5"`, "1,2,": `roll ""`, "1,2,2147483648": "32 bits",
	} {
		if _, err := rotator.Parse(text); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 200 {
			t.Errorf("Parse(%.20q): %.300v, want %q", text, err, want)
		}
	}
}
