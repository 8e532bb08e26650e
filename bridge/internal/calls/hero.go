package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/view"
)

// Hero is an [anim.Hero] and its last pose.
type Hero struct {
	hero    *anim.Hero
	pose    anim.Pose
	terrain view.Terrain
	look    geom.Vec3
}

// HeroNew makes a hero of a humanoid model. outline is the model's vertices in its bound [ModelPose], and the settings may have a list
// "parts", each with a "role" and the name of a "joint".
//
//bridge:extra
func HeroNew(model *Model, outline []geom.Vec3, settings amble.Values) (*Hero, error) {
	var given struct{ Parts []anim.Part }
	if err := fields.Assign(&given, settings); err != nil {
		return nil, err
	}
	if err := model.endJoints(); err != nil {
		return nil, err
	}
	body, err := anim.NewHumanoid(model.skin.BindPose(model.skeleton), outline, given.Parts...)
	if err != nil {
		return nil, err
	}
	hero, err := anim.NewHero(body, model.clips)
	return &Hero{hero: hero}, err
}

// HeroGesture plays a clip once above the waist.
//
//bridge:extra
func HeroGesture(hero *Hero, name string) error { return hero.hero.Gesture(name) }

// HeroUpdate poses a hero for a character as a player sees it, and returns where to draw it. If looking, its head turns to a point in the world.
//
//bridge:extra
func HeroUpdate(hero *Hero, player *Player, id amble.ID, looking bool, point geom.Vec3, seconds float64) (geom.Pose, error) {
	a, ok := player.avatar(id)
	if !ok || player.world.World == nil {
		return geom.Pose{}, noSuch("character", id)
	}
	if hero.look, hero.hero.Look = point, nil; looking {
		hero.hero.Look = &hero.look
	}
	hero.terrain = view.Terrain{World: player.world.World, Drawn: player.stage}
	stance := hero.terrain.Stance(id, a.Body, a.Motion, func(ability string) bool { return player.abilityActive(id, ability) })
	hero.hero.Update(stance, seconds, &hero.pose)
	return a.Body, nil
}

// HeroJoints lists for each joint its position, rotation and scale in its parent, which are ten numbers, and then its morph weights.
//
//bridge:extra
func HeroJoints(hero *Hero, into []float64) []float64 {
	return appendJoints(into, &hero.pose)
}

// Footstep is a foot coming down.
type Footstep struct {
	Right    bool
	Position geom.Vec3 // of the sole's centre, in the world
	Surface  string
}

// HeroFootsteps lists those of the last update.
//
//bridge:extra
func HeroFootsteps(hero *Hero, into []Footstep) []Footstep {
	for _, step := range hero.hero.Feet().Footsteps() {
		into = append(into, Footstep{step.Right, step.Position, hero.terrain.SurfaceName(step.Platform, step.Surface)})
	}
	return into
}
