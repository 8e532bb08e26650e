package main

import "github.com/amble/amble/geom"

// prop is something to draw.
type prop struct {
	core    geom.Box // overlaps no other prop's
	margin  float64  // how far the picture reaches beyond that
	paint   func()
	painted bool
}

// paintInOrder paints each prop after those that it hides.
func paintInOrder(props []prop) {
	var visit func(p *prop)
	visit = func(p *prop) {
		p.painted = true
		for i := range props {
			if other := &props[i]; !other.painted && p.hides(other) {
				visit(other)
			}
		}
		p.paint()
	}
	for i := range props {
		if !props[i].painted {
			visit(&props[i])
		}
	}
}

func (p *prop) hides(other *prop) bool {
	return inFront(p.core, other.core) && !inFront(other.core, p.core) &&
		outline(p.core.Grow(p.margin)).Overlaps(outline(other.core.Grow(other.margin)))
}

func inFront(a, b geom.Box) bool {
	return a.Min.X >= b.Max.X || a.Min.Y >= b.Max.Y || a.Min.Z >= b.Max.Z
}

// outline returns a box's hexagon on the screen, as its extent across each pair of sides.
func outline(b geom.Box) geom.Box {
	across := func(p, q geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X - q.Y, Y: p.Y - q.Z, Z: p.Z - q.X} }
	return geom.Box{Min: across(b.Min, b.Max), Max: across(b.Max, b.Min)}
}
