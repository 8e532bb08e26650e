package course

import (
	"math"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/cmd/amble/internal/playground/tricks"
)

// The buttons that the page holds or presses, in the order of web/playground/src/controls.ts.
const (
	ButtonDash = amble.ButtonGame << iota
	ButtonFirstPerson
	ButtonTopDown
	ButtonTravel // to the station that the first game byte numbers
	ButtonHero
	ButtonBlob
)

// Pitch is that of the look at a station: a little from above.
const Pitch = -8

// Roamer returns the blob as it is in any level.
func Roamer() amble.CharacterDef {
	def := amble.DefaultCharacter()
	def.Movement, def.Radius = amble.Adventure, 0.4
	def.WalkSpeed, def.RunSpeed, def.CrouchSpeed = 5, 8.5, 2.5
	def.Acceleration, def.AirAcceleration = 45, 22
	def.TurnSpeed, def.UpTurnSpeed = 480, 240
	def.JumpSpeed = 7.2
	def.Look.MinPitch, def.Look.MaxPitch = -80, 80
	def.Limits.Tracking, def.Limits.Locomotion = true, true
	def.Limits.TeleportRange, def.Limits.TeleportCooldown = 12, 0.1

	dash, grid := ability.DefaultDash(), ability.DefaultRestrictRotation()
	dash.Button = ButtonDash
	grid.Enabled = false
	// Pages draw a hero for whoever has that mode active. Only the other ends it, as a hidden tab lets go of its buttons.
	hero, blob := mode("hero", ButtonHero), mode("blob", ButtonBlob)
	hero.Preset, hero.Stop = "", amble.CueManual
	blob.Preset, blob.Interrupts = "", []string{hero.Name}
	def.Abilities = []amble.Ability{
		ability.DefaultClimb(), ability.DefaultSwim(), ability.DefaultMantle(),
		dash, grid, mode("first_person", ButtonFirstPerson), mode("top_down", ButtonTopDown), hero, blob,
	}
	def.Presets = []amble.Preset{
		{Name: "first_person", Set: amble.Values{"movement": "strafe"}},
		{Name: "top_down", Set: amble.Values{"movement": "top_down"}},
	}
	return def
}

func mode(preset string, button amble.Buttons) *tricks.Mode {
	m := tricks.DefaultMode()
	m.Name, m.Button, m.Preset = preset+"_mode", button, preset
	return m
}

// Player returns a [Roamer] that also knows the course's stations, pads and lane.
func (c *Course) Player() amble.CharacterDef {
	def := Roamer()
	travel := tricks.DefaultTravel()
	travel.Button, travel.Floor, travel.Pitch = ButtonTravel, -14, Pitch
	for _, s := range c.Stations {
		travel.Stops = append(travel.Stops, tricks.Stop{Position: s.Position, Yaw: s.Yaw})
	}
	def.Abilities = append(def.Abilities, travel)
	for i, p := range c.Pads {
		pad := tricks.DefaultJumpPad()
		pad.Name, pad.Center, pad.Radius, pad.Velocity = "pad_"+strconv.Itoa(i), p.Center, p.Radius, p.Velocity
		def.Abilities = append(def.Abilities, pad)
	}

	zone := tricks.DefaultZone()
	zone.Box, zone.Pitch, zone.Preset = c.lane, Pitch, "side_view"
	rails := ability.DefaultRestrictPosition()
	z := c.lane.Center().Z
	rails.Enabled, rails.Min, rails.Max = false, at(math.Inf(-1), math.Inf(-1), z), at(math.Inf(1), math.Inf(1), z)
	def.Abilities = append(def.Abilities, zone, rails)
	sideView := amble.Preset{Name: zone.Preset, Set: amble.Values{
		"movement":          "side_view",
		"look":              amble.Values{"ignore_input": true},
		"restrict_position": amble.Values{"enabled": true},
		"restrict_rotation": amble.Values{"enabled": true, "restriction": 180, "offset": 90, "relative_to_look": false, "smoothing": true},
	}}
	def.Presets = append([]amble.Preset{sideView}, def.Presets...) // the earliest wins
	return def
}
