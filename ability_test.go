package amble_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// Probe is a user's ability that does what its settings say.
type Probe struct {
	amble.Lifecycle
	amble.Memory[probeState]
	Refuse   bool    // to start
	MinTime  float64 // before it can stop
	Veto     string
	Speed    float64 `range:"0 100"`
	Count    bool    // emit the number of ticks that it has run
	LookYaw  int32
	Explode  bool
	Sighting bool // emit the look source, the target's x and the ID of whoever is to the right
}

type probeState struct {
	Ticks int32
	Pad   [2]struct{ A bool }
}

func defaultProbe() *Probe { return &Probe{Lifecycle: amble.DefaultLifecycle()} }

var _ = amble.Register("probe", defaultProbe)

func (p *Probe) CanStart(*amble.Character) bool  { return !p.Refuse }
func (p *Probe) CanStop(c *amble.Character) bool { return c.Elapsed(p) >= p.MinTime }

func (p *Probe) Vetoes(_ *amble.Character, other amble.Ability) bool {
	o, isProbe := other.(*Probe)
	return isProbe && o.Name == p.Veto
}

func (p *Probe) Validate() error {
	if p.MinTime < 0 {
		return errors.New("min_time is negative")
	}
	return nil
}

func (p *Probe) Update(c *amble.Character) {
	s := p.State(c)
	if s.Ticks++; p.Count {
		c.Emit("count", float64(s.Ticks))
	}
	if p.Explode {
		panic("exploded")
	}
	if !p.Sighting {
		return
	}
	if yaw, attached := c.LookSourceYaw(); attached {
		c.Emit("source", yaw)
	}
	if point, has := c.Target(); has {
		c.Emit("target", point.X)
	}
	if hit, found := c.Cast(level.Ray(c.Head()), vec(20, 0, 0), level.Filter{Characters: true}); found {
		c.Emit("right", float64(hit.ID))
	}
}

func (p *Probe) AdjustMotion(_ *amble.Character, m *amble.Motion) {
	if p.Speed > 0 {
		m.Speed = p.Speed
	}
}

func (p *Probe) AdjustLook(_ *amble.Character, look rotator.Rotator) rotator.Rotator {
	look.Yaw += p.LookYaw
	return look
}

// withProbes returns a definition with a probe for each set of values.
func withProbes(probes ...amble.Values) amble.CharacterDef {
	for _, values := range probes {
		values["type"] = "probe"
	}
	return with(amble.Values{"ability": probes})
}

func with(values amble.Values) amble.CharacterDef {
	def := nimble()
	if err := def.Set(values); err != nil {
		panic(err)
	}
	return def
}

// emitted runs a tick and returns the value of a custom event in it, or -1.
func (s *stage) emitted(name string, in amble.Input) float64 {
	s.run(1, in)
	for _, e := range s.Events() {
		if e.String() == name {
			return e.Value
		}
	}
	return -1
}

func TestCues(t *testing.T) {
	// In buttons, # is held and ! is a tap between two ticks. In active, # is active after the tick.
	for _, c := range []struct{ start, stop, buttons, active string }{
		{"automatic", "manual", "...", "###"},
		{"manual", "manual", ".#.", "..."},
		{"automatic", "automatic", "....", "#.#."},
		{"button_down", "manual", ".#..#", ".####"},
		{"button_down", "button_up", ".##..!..", ".##..#.."},
		{"button_down", "button_down", ".##.#.#", ".###..#"},
		{"button_up", "button_down", ".##..#", "...##."},
		{"button_toggle", "manual", "##..##..!.", "####....##"},
		{"button_down", "button_toggle", "#.#.", "##.."},
		{"button_held", "button_held", ".###.#", ".###.#"},
		{"double_press", "button_up", "#.##.#....#.#", "..##........#"},
		{"double_press", "button_up", "#....#", "......"},
		{"long_press", "button_up", "##.######.", "......###."},
		{"button_down", "long_press", "#.#####", "#####.."},
		{"automatic", "double_press", ".!.!.", "###.#"},
	} {
		s := newStage(t, withProbes(amble.Values{"start": c.start, "stop": c.stop, "button": "game0", "press_time": 0.05}))
		got := ""
		for _, mark := range c.buttons {
			s.run(1, map[rune]amble.Input{'#': {Held: amble.ButtonGame}, '!': {Pressed: amble.ButtonGame}}[mark])
			got += map[bool]string{true: "#", false: "."}[s.AbilityActive(s.hero, "probe")]
		}
		if got != c.active {
			t.Errorf("%s to %s with %s: got %s, want %s", c.start, c.stop, c.buttons, got, c.active)
		}
	}
}

func TestDurationAndCooldown(t *testing.T) {
	s := newStage(t, withProbes(amble.Values{"duration": 0.1, "cooldown": 0.2}))
	s.idle(30)
	s.wantEvent("start:probe", 1, 19)
	s.wantEvent("stop:probe", 7, 25)
}

func TestPriorityConcurrencyAndVetoes(t *testing.T) {
	manual := func(name string, more amble.Values) amble.Values {
		more["name"], more["start"] = name, "manual"
		return more
	}
	names := []string{"high", "low", "beside", "blocker", "vetoer", "breaker", "unwilling", "off"}
	def := withProbes(
		manual("high", amble.Values{"concurrent": false}),
		manual("low", amble.Values{"concurrent": false, "min_time": 9}),
		manual("beside", amble.Values{}),
		manual("blocker", amble.Values{"blocks": []string{"high"}}),
		manual("vetoer", amble.Values{"veto": "beside"}),
		manual("breaker", amble.Values{"interrupts": []string{"high", "beside"}}),
		manual("unwilling", amble.Values{"refuse": true, "interrupts": []string{"beside"}}),
		manual("off", amble.Values{"enabled": false}),
	)
	for tried, want := range map[string]string{
		"low high":            "high",
		"high low":            "high",
		"high beside":         "high beside",
		"low blocker high":    "low blocker", // the rival is not stopped for a start that fails
		"vetoer beside low":   "low vetoer",
		"high beside breaker": "breaker",
		"beside unwilling":    "beside",
		"off":                 "",
	} {
		s := newStage(t, def)
		for name := range strings.FieldsSeq(tried) {
			if started := expect.Must(s.StartAbility(s.hero, name)); started != s.AbilityActive(s.hero, name) {
				t.Errorf("%s: StartAbility(%s) said %v", tried, name, started)
			}
		}
		s.idle(1)
		active := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !s.AbilityActive(s.hero, name) })
		if got := strings.Join(active, " "); got != want {
			t.Errorf("after starting %s: %q are active, want %q", tried, got, want)
		}
	}
}

func TestAStoppedAutomaticAbilityStartsAgain(t *testing.T) {
	s := newStage(t, withProbes(amble.Values{}))
	s.idle(3)
	probe, _ := amble.Find[*Probe](s.Def(s.hero))
	if !expect.Must(s.StopAbility(s.hero, probe.Name)) || s.AbilityActive(s.hero, probe.Name) {
		t.Error("it did not stop")
	}
	s.idle(2)
	s.wantEvent("stop:probe", 4)
	s.wantEvent("start:probe", 1, 4)
	_, err := s.StartAbility(s.hero, "fly")
	expect.Error(t, err, `"fly"`)
}

func TestARefusedStopWaitsForItsGate(t *testing.T) {
	s := newStage(t, withProbes(amble.Values{"start": "manual", "min_time": 0.1}))
	expect.Must(s.StartAbility(s.hero, "probe"))
	if expect.Must(s.StopAbility(s.hero, "probe")) {
		t.Error("it stopped against its gate")
	}
	s.idle(10)
	s.wantEvent("stop:probe", 7)
}

func TestReconfigureKeepsStateByName(t *testing.T) {
	def := withProbes(amble.Values{"name": "gone"}, amble.Values{"count": true})
	def.Presets = []amble.Preset{{Name: "a"}, {Name: "slow", Set: amble.Values{"walk_speed": 1}}}
	s := newStage(t, def)
	hero := s.hero
	other := expect.Must(s.Spawn(withProbes(amble.Values{}), vec(3, 0, 0)))
	expect.OK(t, s.SetPreset(hero, "slow", true))
	s.idle(5)
	untouched := s.HashCharacter(other)

	def = expect.Must(s.CopyDef(hero))
	def.Abilities, def.Presets = def.Abilities[1:], def.Presets[1:]
	expect.OK(t, s.Reconfigure(hero, def))
	if s.HashCharacter(other) != untouched {
		t.Error("another character changed")
	}
	expect.Near(t, "count", s.emitted("count", amble.Input{}), 6, 0)
	expect.Near(t, "speed", s.speed(moving(1, 0)), 1, 1e-6)
	if state, found := amble.ReadMemory[probeState](s.World, hero, "probe"); !found || state.Ticks != 7 {
		t.Errorf("the game reads %+v", state)
	}
	if _, found := amble.ReadMemory[probeState](s.World, hero, "jump"); found {
		t.Error("the jump's memory reads as a probe's")
	}
	s.wantEvent("stop:gone", 6)
	s.wantEvent("start:probe", 1, 1)
}

func TestAWiderCapsuleMakesRoom(t *testing.T) {
	s := newStage(t, with(amble.Values{"state": []amble.Values{{"name": "wide", "radius": 0.6}}}), box(0.35, 0, -5, 2, 3, 5))
	expect.OK(t, s.SetPreset(s.hero, "wide", true))
	expect.NearVec(t, "position", s.idle(1)[0].Position, vec(-0.25, 0, 0), skin)
}

func TestPresetsOverrideBlockAndRestore(t *testing.T) {
	for _, padding := range []int{0, 12} { // many presets are worked out on demand
		def := withProbes(amble.Values{"enabled": false, "speed": 9})
		def.Presets = []amble.Preset{
			{Name: "wading", Set: amble.Values{"walk_speed": 1}},
			{Name: "side", BlockedBy: []string{"scene"}, Set: amble.Values{"walk_speed": 3}},
			{Name: "scene", BlockedBy: []string{"skip"}},
			{Name: "skip"},
			{Name: "boost", Set: amble.Values{"probe": amble.Values{"enabled": true, "speed": 12}}},
		}
		for i := range padding {
			def.Presets = append(def.Presets, amble.Preset{Name: string(rune('A' + i))})
		}
		s := newStage(t, def)
		for _, step := range []struct {
			name   string
			active bool
			speed  float64
		}{
			{"side", true, 3}, {"wading", true, 1}, {"wading", false, 3}, {"scene", true, 5},
			{"skip", true, 3}, {"boost", true, 12}, {"boost", false, 3}, {"side", false, 5},
		} {
			expect.OK(t, s.SetPreset(s.hero, step.name, step.active))
			expect.Near(t, "speed after "+step.name, s.speed(moving(1, 0)), step.speed, 1e-6)
		}
		if s.PresetActive(s.hero, "scene") || !s.PresetActive(s.hero, "skip") {
			t.Error("want skip active and scene blocked")
		}
	}
}

func TestAnAbilityHoldsAPreset(t *testing.T) {
	s := newStage(t, with(amble.Values{
		"crouch": amble.Values{"state": "sneak"},
		"state":  []amble.Values{{"name": "sneak", "jump": amble.Values{"enabled": false}}},
	}))
	s.send(locomotion.Act(locomotion.ActionCrouch), locomotion.Act(locomotion.ActionJump))
	s.idle(10)
	s.send(locomotion.Act(locomotion.ActionStandUp), locomotion.Act(locomotion.ActionJump))
	s.wantEvent("jump", 12)
}

func TestAnAbilityEndsWithThePresetThatEnablesIt(t *testing.T) {
	def := withProbes(
		amble.Values{"enabled": false, "speed": 9},
		amble.Values{"name": "holder", "start": "manual", "duration": 0.1, "state": "boost"},
	)
	def.Presets = []amble.Preset{{Name: "boost", Set: amble.Values{"probe": amble.Values{"enabled": true}}}}
	s := newStage(t, def)
	expect.Must(s.StartAbility(s.hero, "holder"))
	s.idle(10)
	s.wantEvent("stop:holder", 7)
	s.wantEvent("stop:probe", 7)
}

func TestBadPresetsAndAbilities(t *testing.T) {
	type list = []amble.Values
	s := newStage(t, nimble())
	for word, values := range map[string]amble.Values{
		`cycle among "a" "b"`:                          {"state": list{{"name": "a", "blocked_by": []string{"b"}}, {"name": "b", "blocked_by": []string{"a"}}}},
		`cycle among "a"`:                              {"state": list{{"name": "a", "blocked_by": []string{"a"}}}},
		`preset named "b"; the definition's are ["a"]`: {"state": list{{"name": "a", "blocked_by": []string{"b"}}}},
		`(in the preset "a")`:                          {"state": list{{"name": "a", "radius": -1}}},
		"state[1].name":                                {"state": list{{"name": "a"}, {"name": "a"}}},
		"state[0].walk_sped":                           {"state": list{{"name": "a", "walk_sped": 1}}},
		`state[1]: together with "a": height`:          {"state": list{{"name": "a", "radius": 0.8}, {"name": "b", "height": 1}}},
		"cannot be set by a":                           {"state": list{{"name": "a", "ability": list{}}}},
		"cannot change the name":                       {"state": list{{"name": "a", "run": amble.Values{"name": "sprint"}}}},
		`"probe" is taken`:                             {"ability": list{{"type": "probe"}, {"type": "probe"}}},
		`"radius" is taken`:                            {"ability": list{{"type": "probe", "name": "radius"}}},
		"min_time is negative":                         {"ability": list{{"type": "probe", "min_time": -1}}},
	} {
		_, err := s.Spawn(with(values), geom.Vec3{})
		expect.Error(t, err, word)
	}
}

func TestAListUnderItsFieldsNameIsPointedToItsKey(t *testing.T) {
	def := nimble()
	expect.Error(t, def.Set(amble.Values{"presets": []any{}}), "presets: unknown key", "is state")
	expect.Error(t, def.Set(amble.Values{"abilities": []any{}}), "abilities: unknown key", "is ability")
}

type remembers[S any] struct {
	amble.Lifecycle
	amble.Memory[S]
}

func register[S any](name string) error {
	return amble.Register(name, func() *remembers[S] { return &remembers[S]{} })
}

type secretive struct {
	amble.Lifecycle
	count int
}

type tuned[S any] struct {
	amble.Lifecycle
	Tuning S
}

func registerTuned[S any](name string) error {
	return amble.Register(name, func() *tuned[S] { return &tuned[S]{} })
}

type mistagged struct {
	Angle float64 `range:"0,90"`
}

type stateful struct {
	amble.Lifecycle
	State string // its key is that of Lifecycle.Preset
}

type named struct {
	amble.Lifecycle
	Name string
}

var refusedRegistrations = map[string]error{
	`"next" is of kind ptr`:    register[struct{ Next *int32 }]("a"),
	`"in.list" is of kind sli`: register[struct{ In struct{ List []byte } }]("b"),
	"kind map":                 register[struct{ Seen map[int32]bool }]("c"),
	"kind string":              register[struct{ Name string }]("d"),
	`"n[0]" is of kind int;`:   register[struct{ N [2]int }]("e"),
	"the limit is 4096":        register[[5000]byte]("f"),
	"registered already":       register[bool]("probe"),
	"field count":              amble.Register("g", func() *secretive { return &secretive{count: 1} }),
	"tuning: field steep":      registerTuned[[]struct{ steep float64 }]("h"),
	`the range "0,90"`:         registerTuned[mistagged]("i"),
	`key "state", which is`:    amble.Register("j", func() *stateful { return &stateful{} }),
	"field Name hides":         amble.Register("k", func() *named { return &named{} }),
}

func TestRegisterRefusesStateThatCannotBeSaved(t *testing.T) {
	for word, err := range refusedRegistrations {
		expect.Error(t, err, word)
	}
	s := newStage(t, nimble())
	for word, a := range map[string]amble.Ability{"field count": &secretive{}, "amble.Register": &remembers[float32]{}} {
		def := nimble()
		def.Abilities = []amble.Ability{a}
		_, err := s.Spawn(def, geom.Vec3{})
		expect.Error(t, err, word)
	}
}

func TestLookSourcesTargetsAndQueries(t *testing.T) {
	s := newStage(t, withProbes(amble.Values{"sighting": true}))
	other := expect.Must(s.Spawn(nimble(), vec(4, 0, 0), amble.WithHeading(90)))
	expect.Near(t, "own look", s.emitted("source", looking(45, 0)), 45, 0)
	expect.Near(t, "whom a cast hits", s.emitted("right", amble.Input{}), float64(other), 0)
	for want, source := range map[float64]amble.LookSource{-1: amble.NoLook(), 350: amble.FixedLook(-10), 90: amble.LookOf(other)} {
		expect.OK(t, s.SetLookSource(s.hero, source))
		expect.Near(t, "look source", s.emitted("source", looking(45, 0)), want, 1e-9)
	}
	for want, target := range map[float64]amble.Target{-1: {}, 7: amble.TargetPoint(vec(7, 0, 0)), 4: amble.TargetCharacter(other)} {
		expect.OK(t, s.SetTarget(s.hero, target))
		expect.Near(t, "target", s.emitted("target", amble.Input{}), want, 1e-9)
	}
	expect.OK(t, errors.Join(s.SetLookSource(s.hero, amble.LookOf(other)), s.SetTarget(s.hero, amble.TargetCharacter(other)), s.Remove(other)))
	expect.Near(t, "a look source that is gone", s.emitted("source", amble.Input{}), -1, 0)
	expect.Near(t, "a target that is gone", s.emitted("target", amble.Input{}), -1, 0)
}
