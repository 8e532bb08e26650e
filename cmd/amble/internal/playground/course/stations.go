package course

import (
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Stairs and slopes lead up to the front of a terrace, and the lifts leave from its back.
const (
	terraceHeight = 2.0
	terraceFront  = -2.0
	terraceBack   = -9.0
	towerHeight   = 7.0
)

func area(low, high geom.Vec3) geom.Box { return geom.Box{Min: low, Max: high} }

func (b *builder) island() {
	const radius, sides = 27, 48
	b.Stations = append(b.Stations, Station{
		Name: "Start", Position: at(0, 0, 13), Area: area(at(-6, -1, 8), at(6, 3, 20)),
		Hint: "Pick a station, or just wander. Turn sharply to see the blob twist.",
	})
	b.add("lawn", cylinder(at(0, -0.6, 0), sides, radius, 0.6))
	b.add("rock", lathe(at(0, -0.6, 0), sides/3,
		geom.Vec2{X: radius - 0.8}, geom.Vec2{X: radius - 2, Y: -3}, geom.Vec2{X: 16, Y: -8}, geom.Vec2{X: 3, Y: -15}))
	b.add("stone", box(at(-12, 0, terraceBack), at(3.5, terraceHeight, terraceFront)))
	for _, tree := range []struct{ x, z, size float64 }{
		{-18, 1, 1.2}, {-20, -3, 1.6}, {-16.5, -9, 1}, {-22.5, 4, 1.1}, {-15, -18, 1.5}, {-2, -23, 1.3}, {2.5, -22, 0.9},
		{22, -5, 1.3}, {23.5, 0, 0.9}, {-19.5, 15.5, 1.4}, {18, 18, 1.2},
	} {
		b.tree(at(tree.x, 0, tree.z), tree.size)
	}
}

func (b *builder) tree(base geom.Vec3, size float64) {
	tree := join(
		paint("trunk", cylinder(base, 8, 0.22*size, 2.4*size)),
		paint("leaves", ball(base.AddScaled(at(0, 3.2, 0), size), 1.35*size, 2)),
		paint("young_leaves", ball(base.AddScaled(at(0.75, 4.1, 0.4), size), 0.85*size, 2)))
	b.static.Append(tree)
}

func (b *builder) stairs() {
	const steps, tread = 10, 0.45
	for i := range steps {
		front := terraceFront + tread*float64(steps-i)
		b.add([]string{"stairs", "pale_stairs"}[i%2], box(at(-2, 0, front-tread), at(2, terraceHeight*float64(i+1)/steps, front)))
	}
	b.station(Station{
		Name: "Stairs", Position: at(0, 0, 5.5), Area: area(at(-2.5, -1, -4), at(3.5, 4, 7)),
		Hint: "Each step is 0.2 m. Lower the step height and they become a wall.", Dial: "step_height",
	}, at(0, 4.8, terraceFront))
}

func (b *builder) slopes() {
	const width, spacing = 2.5, 3
	for i, degrees := range []int{20, 40, 55} {
		sin, cos := geom.SinCosDegrees(float64(degrees))
		x, surface := -6-spacing*float64(i), "slope"
		if float64(degrees) > Roamer().MaxSlope {
			surface = "steep"
		}
		b.add(surface, extrude(at(width, 0, 0),
			at(x, 0, terraceFront), at(x, terraceHeight, terraceFront), at(x, 0, terraceFront+terraceHeight*cos/sin)))
		b.Signs = append(b.Signs, Sign{Text: strconv.Itoa(degrees) + "°", Position: at(x+width/2, 2.8, terraceFront), Minor: true})
	}
	b.station(Station{
		Name: "Slopes", Position: at(-7.75, 0, 5.5), Area: area(at(-13, -1, -4), at(-2.5, 4, 7)),
		Hint: "The red one is too steep to climb, until you raise the max slope.", Dial: "max_slope",
	}, at(-7.75, 4.8, terraceFront))
}

func (b *builder) crawlway() {
	const hoops, x, front = 6, 7.0, 6.0
	for i := range hoops {
		b.add([]string{"hoop", "pale_hoop"}[i%2], arch(at(x, 0, front-0.9*float64(i)), 1.3, 1.55, 0.6))
	}
	b.station(Station{
		Name: "Crawlway", Position: at(x, 0, 9), Area: area(at(5, -1, 0), at(9, 3, 10)),
		Hint: "Crouch to get in. Let go inside: you stand up once there is room.",
	}, at(x, 2.9, front-1))
}

func (b *builder) lifts() {
	const stroke = towerHeight - terraceHeight
	for _, x := range []float64{-11.5, 5} {
		b.add("stone", box(at(x+0.3, 0, -16.7), at(x+4.7, towerHeight-0.5, -12)))
		b.add("roof", box(at(x, towerHeight-0.5, -17), at(x+5, towerHeight, -12)))
	}
	// The lift is a piston that sinks into the island, so nobody can get under it.
	top := terraceHeight + stroke/2
	lift := b.platform(join(
		paint("lift", box(at(-10.5, top-0.4, -11.98), at(-7.5, top, terraceBack-0.02))),
		paint("piston", box(at(-10.4, top-towerHeight-0.5, -11.9), at(-7.6, top-0.4, terraceBack-0.1)))))
	lift.Swing, lift.Period = at(0, stroke/2, 0), 8
	ferry := b.platform(paint("lift", box(at(-2.25, towerHeight-0.4, -16), at(0.75, towerHeight, -13))))
	ferry.Swing, ferry.Period = at(4.2, 0, 0), 8
	b.station(Station{
		Name: "Lifts", Position: at(-9, terraceHeight, -6.5), Area: area(at(-12, 1, -17), at(5, 11, -4)),
		Hint: "Ride up, then across. Jump on the way and you keep the platform's speed.",
	}, at(-9, 9.6, -13))
}

func (b *builder) turntable() {
	const radius, height, sectors = 4, 0.2, 12
	center := at(15, 0, 2)
	disc := paintBy(cylinder(center.Add(at(0, -height, 0)), 4*sectors, radius, 2*height), func(p geom.Vec3) string {
		sector := int(geom.WrapHeading(geom.Heading(at(0, 1, 0), p.Sub(center))) * sectors / 360)
		return []string{"dial", "pale_dial"}[sector%2]
	})
	table := b.platform(join(disc, paint("lift", box(center.Add(at(1.6, height, -0.6)), center.Add(at(2.8, 1.1, 0.6))))))
	table.Spin, table.Pivot = 30, center
	b.station(Station{
		Name: "Turntable", Position: at(15, 0, 8.5), Area: area(at(10, -1, -3), at(20, 4, 9.5)),
		Hint: "It carries you and turns you, view and all.",
	}, center.Add(at(0, 3.4, 0)))
}

func (b *builder) jumpPad() {
	pad := at(7.5, 0, -5.5)
	b.pad(pad, at(0, 18.5, -6))
	b.station(Station{
		Name: "Jump pad", Position: at(7.5, 0, -2.8), Area: area(at(4, -1, -17), at(11, 12, 0)),
		Hint: "The pad is an ability, so your own page predicts the launch.",
	}, pad.Add(at(0, 4.4, 0)))
}

func (b *builder) planet() {
	const radius, reach = 5, 10
	center := at(20, 12, -28)
	b.static.Append(paintBy(ball(center, radius, 4), func(p geom.Vec3) string { return terrain(p.Sub(center).Unit()) }))
	b.fixture(func(w *amble.World) (amble.ID, error) {
		return w.AddGravityField(amble.GravityField{Volume: amble.Volume{Center: center, Radius: reach}, Strength: gravity})
	})
	b.pad(at(15, 0, -8), at(4.8, 19.5, -12.5))
	pole := center.Add(at(0, radius, 0))
	b.pad(pole, at(-7, 16, 15))
	b.Signs = append(b.Signs,
		Sign{Text: "To the planet", Position: at(15, 2.6, -8), Minor: true},
		Sign{Text: "Way home", Position: pole.Add(at(0, 2.6, 0)), Minor: true})
	b.station(Station{
		Name: "Planet", Position: at(13.8, 0, -4.2), Yaw: 18, Area: area(at(11, -1, -38), at(30, 24, -3)),
		Hint: "Take the pad and walk right round. The pad on the snow cap brings you home.",
	}, center.Add(at(0, radius+4.6, 0)))
}

// terrain draws a map on the planet, for a unit direction from its centre.
func terrain(d geom.Vec3) string {
	switch land := geom.Sin(4*d.X+1) + geom.Sin(5*d.Y+2*d.Z) + geom.Sin(4*d.Z-2*d.X); {
	case d.Y > 0.88:
		return "snow"
	case land > 0.55:
		return "young_leaves"
	case land > 0.2:
		return "sand"
	}
	return "sea"
}

func (b *builder) sideLane() {
	const z, halfWidth = 12.0, 1.0
	slab := func(left, right, top, thickness float64) level.Mesh {
		return box(at(left, top-thickness, z-halfWidth), at(right, top, z+halfWidth))
	}
	for _, s := range []struct{ left, right, top float64 }{{19, 30, 0.15}, {32, 35, 0.8}, {37, 40, 1.6}, {46.5, 51, 4}, {53.5, 59, 2.5}} {
		b.add("lane", slab(s.left, s.right, s.top, 0.35))
		b.add("rock", box(at(s.left+0.25, s.top-1.6, z-0.8), at(s.right-0.25, s.top-0.35, z+0.8)))
	}
	lift := b.platform(paint("lift", slab(41.75, 44.75, 2.6, 0.4)))
	lift.Swing, lift.Period = at(0, 1.4, 0), 5
	b.pad(at(57.5, 2.5, z), at(-16, 22, 0))
	b.lane = area(at(22, -30, z-halfWidth), at(70, 30, z+halfWidth))
	b.station(Station{
		Name: "2.5D lane", Position: at(23.5, 0.15, z), Area: b.lane,
		Hint: "Only left and right count here. The pad at the far end sends you back.",
	}, at(22, 3.4, z))
}
