package golden

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

// role is a kind of character, and where it starts if not in the yard.
type role struct {
	name string
	def  amble.CharacterDef
	home *geom.Vec3
}

func newRole(name string, values amble.Values, abilities ...amble.Ability) role {
	def := amble.DefaultCharacter()
	def.Abilities = abilities
	def.Presets = []amble.Preset{
		{Name: "stunned", Set: amble.Values{"walk_speed": 0.7, "jump": amble.Values{"enabled": false}}},
		{Name: "hasty", BlockedBy: []string{"stunned"}, Set: amble.Values{"walk_speed": 9.3, "step_height": 0.45}},
	}
	check(def.Set(values))
	return role{name: name, def: def}
}

func (r role) at(home geom.Vec3) role {
	r.home = &home
	return r
}

func roles() []role {
	grid := ability.DefaultRestrictRotation()
	grid.Restriction, grid.RelativeToLook, grid.Smoothing = 50, true, true
	lane := ability.DefaultRestrictPosition()
	lane.Min, lane.Max, lane.Euler = vec(-12, math.Inf(-1), -0.5), vec(12, math.Inf(1), 0.5), vec(0, 33, 0)
	stroll := ability.DefaultRootMotion()
	stroll.Track, stroll.Start = strollTrack(), amble.CueAutomatic
	flight := ability.DefaultFly()
	flight.Start, flight.Button, flight.Duration = amble.CueButtonDown, amble.ButtonGame, 1
	return []role{
		newRole("plain", amble.Values{}),
		newRole("solid", amble.Values{"solid": true, "movement": "adventure", "radius": 0.4}),
		newRole("solid", amble.Values{"solid": true, "movement": "tank", "turn_speed": 170}),
		newRole("soft", amble.Values{"layer": 1, "soft_layers": []int{1}, "movement": "top_down", "air_jumps": 1}).at(vec(6, 0, 2)),
		newRole("dasher", amble.Values{"look": amble.Values{"freeze": []string{"z"}}}, ability.DefaultDash()),
		newRole("gridded", amble.Values{"movement": "adventure"}, ability.DefaultRotateTowards(), grid),
		newRole("laned", amble.Values{"movement": "side_view"}, lane),
		newRole("stroller", amble.Values{"movement": "free_look"}, stroll, ability.DefaultRestrictRotation()),
		newRole("athlete", amble.Values{"mass": 70}, ability.DefaultClimb(), ability.DefaultMantle(), ability.DefaultSwim(), ability.DefaultSlide()).at(vec(-17, 0, 0)),
		newRole("flyer", amble.Values{}, flight),
		newRole("carrier", amble.Values{"solid": true, "carries": true, "radius": 0.6, "height": 1.2, "walk_speed": 1}).at(vec(10, 4, 16)),
		newRole("rig", amble.Values{}),
		newRole("rig", amble.Values{"untrusted": true, "limits": amble.Values{"tracking": true, "locomotion": true, "teleport_range": 5}}),
		newRole("astronaut", amble.Values{}).at(planetCenter.Add(vec(0.3, planetRadius+0.1, 0.2))),
		newRole("spider", amble.Values{"walk_speed": 2.5}, ability.DefaultAlignToGround()).at(moonCenter.Add(vec(0, moonRadius+0.05, 0))),
	}
}

// strollTrack is baked from a clip that curves to the right.
func strollTrack() anim.RootTrack {
	skeleton := expect.Must(anim.NewSkeleton([]anim.Joint{{Name: "root", Parent: -1, Rest: anim.Identity()}}))
	turned := geom.Euler(0, 65, 0)
	clip := expect.Must(anim.NewClip(skeleton, "stroll", []anim.Channel{
		{Property: anim.PropertyPosition, Times: []float64{0, 0.4, 1.1}, Values: []float64{0, 0, 0, 0.1, 0, -1.2, 1.3, 0, -2.9}},
		{Property: anim.PropertyRotation, Times: []float64{0, 1.1}, Values: []float64{0, 0, 0, 1, turned.X, turned.Y, turned.Z, turned.W}},
	}))
	track, _, err := clip.BakeRoot(anim.RootOptions{Joint: "root", Loop: true})
	return expect.Must(track, err)
}
