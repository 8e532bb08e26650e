package geom

import "math"

// Box is the space between two corners, with sides along the axes.
type Box struct{ Min, Max Vec3 }

// Center returns the middle of b.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the length of b along each axis.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Grow returns b with every side moved out by margin.
func (b Box) Grow(margin float64) Box {
	by := Vec3{margin, margin, margin}
	return Box{b.Min.Sub(by), b.Max.Add(by)}
}

// Union returns the least box that holds b and c.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Nearest returns the point of b that is closest to p.
func (b Box) Nearest(p Vec3) Vec3 { return p.Max(b.Min).Min(b.Max) }

// Contains reports whether p is in b or on its surface.
func (b Box) Contains(p Vec3) bool { return b.Overlaps(Box{p, p}) }

// Overlaps reports whether b and c share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Placed returns the least box that holds b once it is moved to a pose.
func (b Box) Placed(pose Pose) Box {
	size := b.Size().Scale(0.5)
	half := abs(pose.Rotation.Right()).Scale(size.X).
		AddScaled(abs(pose.Rotation.Up()), size.Y).
		AddScaled(abs(pose.Rotation.Forward()), size.Z)
	center := pose.ToWorld(b.Center())
	return Box{center.Sub(half), center.Add(half)}
}

func abs(v Vec3) Vec3 { return Vec3{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }
