package main

import (
	"bytes"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"

	"github.com/amble/amble/examples/eightway/game"
	"github.com/amble/amble/geom"
)

// hud draws the score, the compass and the keys.
type hud struct {
	canvas
	font *text.GoTextFaceSource
}

func newHUD() (hud, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	return hud{font: font}, err
}

func (h *hud) draw(screen *ebiten.Image, g *game.Game) {
	compass := geom.Vec2{X: screenWidth - 150, Y: 150}
	h.rose(compass, g.Heading)
	h.flush(screen)
	h.label(screen, compass, 36, g.Compass())

	score := fmt.Sprintf("Gems %d of %d     %.0f s", g.TotalGems-len(g.Gems), g.TotalGems, g.Seconds)
	if len(g.Gems) == 0 {
		score = fmt.Sprintf("All %d gems in %.1f s!", g.TotalGems, g.Seconds)
	}
	h.banner(screen, geom.Vec2{X: 290, Y: 80}, 44, score)
	h.banner(screen, geom.Vec2{X: screenWidth / 2, Y: screenHeight - 60}, 30, "WASD or arrows: move     Space: jump     Shift: dash     R: restart     Esc: quit")
}

// rose has a point for each heading, as it lies on the screen.
func (h *hud) rose(center geom.Vec2, lit float64) {
	h.ellipse(fade(night, 0.6), center, 220, 220)
	for heading := 0.0; heading < 360; heading += 45 {
		at := func(turn, distance float64) geom.Vec2 {
			sin, cos := geom.SinCosDegrees(heading + turn - game.CameraHeading)
			return center.Add(geom.Vec2{X: sin, Y: -cos}.Scale(distance))
		}
		ink, length := fade(cream, 0.45), 85.0
		if heading == lit {
			ink, length = gold, 102
		}
		h.shape(ink, at(0, length), at(-17, 56), at(17, 56))
	}
}

func (h *hud) banner(screen *ebiten.Image, center geom.Vec2, size float64, words string) {
	width, _ := text.Measure(words, &text.GoTextFace{Source: h.font, Size: size}, 0)
	half := geom.Vec2{X: width/2 + size*0.7, Y: size * 0.9}
	other := geom.Vec2{X: half.X, Y: -half.Y}
	h.shape(fade(night, 0.6), center.Sub(half), center.Add(other), center.Add(half), center.Sub(other))
	h.flush(screen)
	h.label(screen, center, size, words)
}

func (h *hud) label(screen *ebiten.Image, center geom.Vec2, size float64, words string) {
	options := &text.DrawOptions{LayoutOptions: text.LayoutOptions{PrimaryAlign: text.AlignCenter, SecondaryAlign: text.AlignCenter}}
	options.GeoM.Translate(center.X, center.Y)
	options.ColorScale.ScaleWithColor(cream)
	text.Draw(screen, words, &text.GoTextFace{Source: h.font, Size: size}, options)
}
