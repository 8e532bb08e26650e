package sheet

import (
	"fmt"
	"image"
	"math"

	"golang.org/x/image/draw"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

// The stairs of a strip, in metres. They run along -Z: up, over a landing and down again.
const (
	rise, tread = 0.18, 0.3
	steps       = 12
	approach    = 2.1
	landing     = 1.5
	stairsWidth = 1.2
)

// Strip returns pictures of a model as a hero that crosses a flight of stairs at some m/s: up in one row, and down in the next.
func Strip(model *asset.Model, speed float64) (image.Image, error) {
	const (
		columns, size = 8, 260 // pixels
		frame         = 1. / 240
		apart         = 0.16 // metres between two pictures
		flight        = steps * tread
	)
	if !(speed >= 0.1 && speed <= 20) {
		return nil, fmt.Errorf("the speed on the stairs is %v, want 0.1 to 20 m/s", speed)
	}
	body, err := model.Humanoid()
	if err != nil {
		return nil, err
	}
	hero, err := anim.NewHero(body, model.Clips)
	if err != nil {
		return nil, err
	}
	stairs := staircase()
	loop, err := climber(stairs, speed)
	if err != nil {
		return nil, err
	}
	page, c := image.NewRGBA(image.Rect(0, 0, columns*size*3/5, 2*size)), newCanvas(size*oversample)
	var pose anim.Pose
	var stance anim.Stance
	for i := range 2 * columns {
		row, column := i/columns, i%columns
		for -stance.Position.Z < approach+flight/3+float64(row)*(flight+landing)+float64(column)*apart {
			if _, err := loop.Frame(frame, view.Sample{Move: geom.Vec2{Y: 1}}); err != nil {
				return nil, err
			}
			stance = loop.Stance(loop.Controls.Character)
			hero.Update(stance, frame, &pose)
		}
		photograph(c, stairs, figure(model, &pose), stance.Position)
		middle := image.Rect(c.size/5, 0, c.size*4/5, c.size)
		draw.BiLinear.Scale(page, image.Rect(0, 0, size*3/5-2, size-2).Add(image.Pt(column*size*3/5+1, row*size+1)), c.image, middle, draw.Src, nil)
	}
	return page, nil
}

func staircase() (mesh level.Mesh) {
	end := 2*(approach+steps*tread) + landing
	for i := range steps + 1 {
		inset := approach + tread*float64(i)
		if i == 0 {
			inset = -approach
		}
		mesh.Append(level.BoxMesh(geom.Box{
			Min: geom.Vec3{X: -stairsWidth / 2, Y: rise * float64(i-1), Z: inset - end},
			Max: geom.Vec3{X: stairsWidth / 2, Y: rise * float64(i), Z: -inset},
		}))
	}
	return mesh
}

func climber(stairs level.Mesh, speed float64) (*view.Loop, error) {
	solid, err := level.New(stairs)
	if err != nil {
		return nil, err
	}
	world, err := amble.NewWorld(solid, amble.DefaultSettings())
	if err != nil {
		return nil, err
	}
	def := amble.DefaultCharacter()
	def.WalkSpeed = speed
	id, err := world.Spawn(def, geom.Vec3{})
	return view.NewLoop(world, id), err
}

// photograph draws a figure on the stairs from its right, level with the treads so that any gap shows.
func photograph(c *canvas, stairs level.Mesh, shapes []shape, feet geom.Vec3) {
	const height, eyeLevel = 2.7, 0.75 // metres that the picture shows, and from the feet to its middle
	ground := shape{color: discColor.Scale(0.7)}
	for i, t := range stairs.Triangles {
		for _, corner := range t {
			ground.vertices = append(ground.vertices, stairs.Vertices[corner].Sub(feet))
		}
		ground.triangles = append(ground.triangles, [3]uint32{uint32(3 * i), uint32(3*i + 1), uint32(3*i + 2)})
	}
	c.clear()
	zoom, middle := float64(c.size)/height, math.Floor(float64(c.size)/2)
	for _, s := range append(shapes, ground) {
		for i, v := range s.vertices {
			s.vertices[i] = geom.Vec3{X: middle - zoom*v.Z, Y: middle - zoom*(v.Y-eyeLevel), Z: -zoom * v.X}
		}
		c.draw(s)
	}
}
