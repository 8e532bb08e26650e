package course

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// The yard is an islet to the west, over a bridge. Its stations stand in a row.
var (
	yard = area(at(-63, -3.2, -6), at(-32, 0, 14))
	pool = area(at(-52.5, -2.6, -4), at(-45.5, -0.25, 5))
)

const (
	yardRow   = 7.0 // where visitors arrive
	yardFront = 3.0 // of what they face
)

func (b *builder) yardStation(name, hint string, x, halfWidth, signHeight float64) {
	b.station(Station{
		Name: name, Hint: hint, Position: at(x, 0, yardRow),
		Area: area(at(x-halfWidth, yard.Min.Y, yard.Min.Z), at(x+halfWidth, 9, yardRow+2)),
	}, at(x, signHeight, 0))
}

func (b *builder) islet() {
	ground := func(left, back, right, front float64) {
		b.static.Append(paintBy(box(at(left, yard.Min.Y, back), at(right, 0, front)), func(p geom.Vec3) string {
			if p.Y == 0 {
				return "lawn"
			}
			return "stone"
		}))
	}
	ground(yard.Min.X, yard.Min.Z, pool.Min.X, yard.Max.Z)
	ground(pool.Max.X, yard.Min.Z, yard.Max.X, yard.Max.Z)
	ground(pool.Min.X, yard.Min.Z, pool.Max.X, pool.Min.Z)
	ground(pool.Min.X, pool.Max.Z, pool.Max.X, yard.Max.Z)
	outline := func(inset, y float64) []geom.Vec3 {
		low, high := yard.Min.Add(at(inset, 0, inset)), yard.Max.Sub(at(inset, 0, inset))
		return []geom.Vec3{at(low.X, y, low.Z), at(high.X, y, low.Z), at(high.X, y, high.Z), at(low.X, y, high.Z)}
	}
	b.add("rock", loft(outline(0.5, yard.Min.Y), outline(8, -11)))
	b.add("lane", box(at(yard.Max.X-0.5, -0.3, 8), at(-24, inlay, 11)))
}

func (b *builder) ladder() {
	const x, height, width, rung = -35.5, 5.0, 1.0, 0.33
	b.add("stone", box(at(x-2, 0, -1), at(x+2, height, yardFront)))
	// A ladder has no collision, so its rails and rungs are only drawn.
	bar := func(left, bottom, right, top float64) {
		b.Trim = append(b.Trim, area(at(left, bottom, yardFront), at(right, top, yardFront+0.08)))
	}
	bar(x-width/2-0.08, 0, x-width/2, height)
	bar(x+width/2, 0, x+width/2+0.08, height)
	for y := rung; y < height; y += rung {
		bar(x-width/2, y-0.06, x+width/2, y)
	}
	b.fixture(func(w *amble.World) (amble.ID, error) {
		return w.AddLadder(amble.Ladder{Bottom: at(x, 0, yardFront), Top: at(x, height, yardFront), Width: width})
	})
	b.yardStation("Ladder", "Walk into it to climb. A jump pushes off.", x, 3, height+1.2)
}

func (b *builder) water() {
	b.add("pale_stairs", box(at(pool.Min.X, yard.Min.Y, pool.Min.Z), at(pool.Max.X, pool.Min.Y, pool.Max.Z)))
	b.Pools = append(b.Pools, pool)
	b.fixture(func(w *amble.World) (amble.ID, error) {
		return w.AddWater(amble.Water{Volume: amble.Volume{Box: pool}})
	})
	b.yardStation("Water", "You swim where you look. Crouch dives; jump rises, and gets you out at the edge.", pool.Center().X, 4, 3)
}

func (b *builder) ledges() {
	const x, rise = -41.5, 2.2
	b.add("slope", box(at(x-2, 0, 0), at(x+2, rise, yardFront)))
	b.add("roof", box(at(x-2, 0, -3), at(x+2, 2*rise, 0)))
	b.yardStation("Ledge", "Too high to jump. Jump at it and keep pushing: you pull yourself up.", x, 3, 2*rise+1.2)
}

// door sinks into the ground, so it can crush nobody. A plate on either side opens it.
func (b *builder) door() {
	const x, halfWidth, height, thickness = -58.0, 1.2, 3.0, 0.5
	slab := func(left, right, inset float64) level.Mesh {
		return box(at(left, 0, 1-thickness+inset), at(right, height-inset, 1-inset))
	}
	b.add("stone", join(slab(x-4, x-halfWidth, 0), slab(x+halfWidth, x+4, 0)))
	door := len(b.platforms)
	b.platform(paint("steep", slab(x-halfWidth, x+halfWidth, 0.1)))
	b.fixtures = append(b.fixtures, func(w *amble.World) error {
		shut := amble.Waypoint{Time: 0.8, Wait: true, Pause: 0.3} // in which the others hear of the press
		return w.SetPath(w.Platforms()[door].ID, shut, amble.Waypoint{Time: 0.4, Offset: at(0, 0.1+inlay-height, 0), Pause: 3})
	})
	for _, z := range []float64{4.8, -3.3} {
		plate := area(at(x-halfWidth, 0, z-0.7), at(x+halfWidth, inlay, z+0.7))
		b.add("lift", box(plate.Min, plate.Max))
		plate.Max.Y += 0.2
		b.fixture(func(w *amble.World) (amble.ID, error) {
			return w.AddPickup(amble.Pickup{Name: "plate", Volume: amble.Volume{Box: plate}, Shared: true, Platform: w.Platforms()[door].ID})
		})
	}
	b.yardStation("Door", "Step on the plate. It opens for everyone, and shuts by itself.", x, 5, height+1.2)
}
