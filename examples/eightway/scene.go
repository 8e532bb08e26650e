package main

import (
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/amble/amble"
	"github.com/amble/amble/examples/eightway/game"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

var (
	zenith, horizon = rgb(0x3f7fcf), rgb(0xf7dcc6)
	grass, earth    = rgb(0x8fd069), rgb(0xb98459)
	paving, stone   = rgb(0xf0e2c4), rgb(0xb9a9a4)
	plank, gold     = rgb(0xe9b56b), rgb(0xffd447)
	cream, night    = rgb(0xfff8ec), rgb(0x22223b)
)

// scene draws the island and what is on it.
type scene struct {
	canvas
	game   *game.Game
	time   float64
	stride float64 // the phase of the fox's legs, in radians
	puffs  []puff
}

// puff is a ball of dust or glitter that shrinks away.
type puff struct {
	position, velocity geom.Vec3
	ink                color.NRGBA
	life               float64 // from 1 to 0
}

func newScene(g *game.Game) scene {
	return scene{game: g, canvas: canvas{focus: g.World.State(g.Fox).Position}}
}

func (s *scene) update(seconds float64, events []amble.Event) {
	const cameraHalfLife, puffTime, stridePerMetre = 0.15, 0.45, 4
	fox, _ := s.game.Loop.Figure(s.game.Fox)
	feet := fox.Body.Position
	s.time, s.stride = s.time+seconds, s.stride+fox.Speed*seconds*stridePerMetre
	s.focus = s.focus.Lerp(geom.Vec3{X: feet.X, Y: max(feet.Y/2, -1), Z: feet.Z}, geom.Damp(0, 1, cameraHalfLife, seconds))

	for i := range s.puffs {
		p := &s.puffs[i]
		p.position, p.life = p.position.AddScaled(p.velocity, seconds), p.life-seconds/puffTime
	}
	s.puffs = slices.DeleteFunc(s.puffs, func(p puff) bool { return p.life <= 0 })
	for _, event := range events {
		switch event.String() {
		case "land", "start:dash":
			s.burst(cream, feet, 0.3)
		case "enter:gem":
			s.burst(gold, feet.Add(geom.Vec3{Y: 0.6}), 2)
		}
	}
}

func (s *scene) burst(ink color.NRGBA, at geom.Vec3, rise float64) {
	for angle := 0.0; angle < 360; angle += 40 {
		sin, cos := geom.SinCosDegrees(angle)
		velocity := geom.Vec3{X: 1.6 * sin, Y: rise, Z: 1.6 * cos}
		s.puffs = append(s.puffs, puff{at.AddScaled(velocity, 0.15), velocity, ink, 1})
	}
}

func (s *scene) draw(screen *ebiten.Image) {
	s.sky()
	paintInOrder(s.props())
	for _, p := range s.puffs {
		s.ball(p.ink, p.position, 0.1*p.life)
	}
	s.flush(screen)
}

func (s *scene) sky() {
	s.gradient(zenith, horizon, [4]geom.Vec2{{}, {X: screenWidth}, {X: screenWidth, Y: screenHeight}, {Y: screenHeight}})
	const clouds, span, parallax = 9, screenWidth + 600, 0.2
	shift := s.project(geom.Vec3{}).Scale(parallax)
	for i := range clouds {
		n := float64(i)
		size := 150 + 45*math.Mod(n*5, 4)
		x := math.Mod(n*span/clouds+s.time*size/20+shift.X+span, span) - 300
		at := geom.Vec2{X: x, Y: math.Mod(n*517, screenHeight) + shift.Y}
		for _, lobe := range [...]geom.Vec3{{Z: 2}, {X: -0.3, Y: -0.16, Z: 0.9}, {X: 0.25, Y: -0.12, Z: 1.1}} {
			s.ellipse(rgb(0xe9f0f8), at.Add(geom.Vec2{X: lobe.X, Y: lobe.Y}.Scale(size)), lobe.Z*size, size*(0.36-2*lobe.Y))
		}
	}
}

func (s *scene) props() (props []prop) {
	g := s.game
	for _, tile := range g.Tiles {
		lid, side := grass, earth
		if tile.Max.Y > 0 {
			lid, side = paving, stone
		}
		lid = shade(lid, 1-0.06*math.Mod(tile.Min.X+tile.Min.Z, 2))
		props = append(props, prop{core: tile, paint: func() { s.block(lid, side, tile) }})
	}
	pose, _ := g.Loop.Platform(g.Ferry)
	ferry := game.Ferry.Placed(pose)
	props = append(props, prop{core: ferry, paint: func() { s.block(plank, earth, ferry) }})

	for _, gem := range g.Gems {
		props = s.addSprite(props, gem.Position, 0.2, func() { s.gem(gem.Position) })
	}
	fox, _ := g.Loop.Figure(g.Fox)
	return s.addSprite(props, fox.Body.Position.Add(geom.Vec3{Y: 0.4}), 0.36, func() { s.fox(fox) })
}

// addSprite adds something small, and its shadow on whatever is below it.
func (s *scene) addSprite(props []prop, center geom.Vec3, radius float64, paint func()) []prop {
	if hit, ok := s.game.World.Cast(level.Ray(center), geom.Vec3{Y: -10}, level.Filter{}); ok {
		spot := hit.Point.Add(geom.Vec3{Y: 0.01})
		shadow := func() { s.disc(fade(night, 0.25), spot, radius) }
		props = append(props, prop{core: geom.Box{Min: spot, Max: spot}.Grow(0.001), margin: radius, paint: shadow})
	}
	return append(props, prop{core: geom.Box{Min: center, Max: center}.Grow(0.1), margin: 2 * radius, paint: paint})
}

// gem is a spinning, bobbing octahedron.
func (s *scene) gem(center geom.Vec3) {
	center.Y += 0.07 * math.Sin(3*s.time+center.X)
	for quarter := range 4 {
		turn := geom.Euler(0, 90*(s.time+float64(quarter)), 0)
		a, b := turn.Forward().Scale(0.25), turn.Right().Scale(0.25)
		for _, tip := range [...]geom.Vec3{{Y: 0.36}, {Y: -0.36}} {
			if normal := b.Sub(tip).Cross(a.Sub(tip)).Scale(tip.Y).Unit(); nearness(normal) > 0 {
				s.face(shade(gold, 0.8+0.19*normal.Dot(geom.Vec3{Y: 0.6, Z: 0.8})), center.Add(tip), center.Add(a), center.Add(b))
			}
		}
	}
}
