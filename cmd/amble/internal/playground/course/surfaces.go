package course

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// Belt is a conveyor that runs along Z.
type Belt struct {
	Box   geom.Box
	Speed float64
}

// inlay is the height of what lies on the lawn.
const inlay = 0.04

func (b *builder) surface(def amble.SurfaceDef) {
	b.fixture(func(w *amble.World) (amble.ID, error) { return w.AddSurface(def) })
}

func (b *builder) rink() {
	center := at(-11.5, 0, 14)
	b.add("ice", cylinder(center, 32, 4.5, inlay))
	ice := amble.DefaultSurface("ice")
	ice.Traction = 1.0 / 16
	b.surface(ice)
	b.station(Station{
		Name: "Ice", Position: at(center.X, 0, 20), Area: area(at(-16.5, -1, 9), at(-6.5, 3, 21)),
		Hint: "Run on and let go. Ice leaves a sixteenth of your grip.", Dial: "acceleration",
	}, center.Add(at(0, 3.2, -2)))
}

func (b *builder) conveyor() {
	belt := Belt{Box: area(at(10.2, 0, 11), at(12.8, inlay, 19)), Speed: 3}
	b.Belts = append(b.Belts, belt)
	b.add("belt", box(belt.Box.Min, belt.Box.Max))
	surface := amble.DefaultSurface("belt")
	surface.Velocity = at(0, 0, belt.Speed)
	b.surface(surface)
	b.station(Station{
		Name: "Conveyor", Position: at(11.5, 0, 20.5), Area: area(at(9.5, -1, 10), at(13.5, 3, 22)),
		Hint: "It runs at 3 m/s, and a jump keeps that.", Dial: "walk_speed",
	}, at(11.5, 3.2, 12))
}
