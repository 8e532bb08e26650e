// Eightway is a small Ebitengine game in which a fox that faces eight ways gathers gems.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/amble/amble"
	"github.com/amble/amble/examples/eightway/game"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/view"
)

func main() {
	a, err := newApp()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowSize(screenWidth/2, screenHeight/2)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS) // one Update a frame; amble keeps its own ticks
	if err := ebiten.RunGame(a); err != nil {
		log.Fatal(err)
	}
}

// app is the game in a window.
type app struct {
	game      *game.Game
	scene     scene
	hud       hud
	lastFrame time.Time
	title     string
}

func newApp() (*app, error) {
	h, err := newHUD()
	if err != nil {
		return nil, err
	}
	a := &app{hud: h}
	return a, a.restart()
}

func (a *app) restart() (err error) {
	if a.game, err = game.New(); err == nil {
		a.scene, a.lastFrame = newScene(a.game), time.Now()
	}
	return err
}

func (a *app) Update() error {
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyEscape):
		return ebiten.Termination
	case inpututil.IsKeyJustPressed(ebiten.KeyR):
		return a.restart()
	}
	now := time.Now()
	seconds := now.Sub(a.lastFrame).Seconds()
	a.lastFrame = now

	events, err := a.game.Frame(seconds, readKeys())
	a.scene.update(seconds, events)
	if title := fmt.Sprintf("eightway: facing %s, %d gems left", a.game.Compass(), len(a.game.Gems)); title != a.title {
		a.title = title
		ebiten.SetWindowTitle(title)
	}
	return err
}

func (a *app) Draw(screen *ebiten.Image) {
	a.scene.draw(screen)
	a.hud.draw(screen, a.game)
}

func (*app) Layout(int, int) (width, height int) { return screenWidth, screenHeight }

var (
	moveKeys = map[ebiten.Key]geom.Vec2{
		ebiten.KeyW: {Y: 1}, ebiten.KeyA: {X: -1}, ebiten.KeyS: {Y: -1}, ebiten.KeyD: {X: 1},
		ebiten.KeyUp: {Y: 1}, ebiten.KeyLeft: {X: -1}, ebiten.KeyDown: {Y: -1}, ebiten.KeyRight: {X: 1},
	}
	buttonKeys = map[ebiten.Key]amble.Buttons{
		ebiten.KeySpace: amble.ButtonJump, ebiten.KeyShiftLeft: game.ButtonDash, ebiten.KeyShiftRight: game.ButtonDash,
	}
)

func readKeys() (sample view.Sample) {
	for key, way := range moveKeys {
		if ebiten.IsKeyPressed(key) {
			sample.Move = sample.Move.Add(way)
		}
	}
	for key, button := range buttonKeys {
		if ebiten.IsKeyPressed(key) {
			sample.Held |= button
		}
		if inpututil.IsKeyJustPressed(key) {
			sample.Pressed |= button
		}
	}
	return sample
}
