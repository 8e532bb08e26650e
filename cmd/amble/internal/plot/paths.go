// Package plot draws a level with characters' paths from above, and their height over time.
package plot

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Limits that keep a plot quick to draw and its memory fixed, however long the run.
const (
	maxPaths   = 200
	maxSamples = 4096 // in one path
)

// Paths gathers what a plot shows, tick by tick.
type Paths struct {
	view       geom.Quat // from the world to axes with up along +Y
	rate       float64
	level      *level.Level
	platforms  []placed // as first seen
	name       func(amble.ID) string
	paths      []*path
	byID       map[amble.ID]*path
	incomplete bool // there were more than maxPaths characters
}

// placed is a shape and its pose in the view.
type placed struct {
	shape *level.Level
	pose  geom.Pose
}

type path struct {
	name    string
	samples []sample
	stride  amble.Tick // from one sample to the next; the last is always the latest tick
}

type sample struct {
	tick      amble.Tick
	at        geom.Vec3 // in the view
	teleports uint16    // a line breaks where this changes
}

// NewPaths starts a plot of a world, seen along its gravity.
func NewPaths(w *amble.World, name func(amble.ID) string) *Paths {
	settings := w.Settings()
	p := &Paths{view: geom.Identity(), rate: settings.Rate, level: w.Level(), name: name, byID: map[amble.ID]*path{}}
	if settings.Gravity != (geom.Vec3{}) {
		p.view = geom.Upright(settings.Gravity.Neg().Unit(), 0).Inverse()
	}
	for _, platform := range w.Platforms() {
		def, _ := w.PlatformDef(platform.ID)
		p.platforms = append(p.platforms, placed{def.Shape, geom.Pose{Rotation: p.view}.Mul(platform.Pose)})
	}
	return p
}

// Add notes where the characters are at the world's tick.
func (p *Paths) Add(w *amble.World) {
	states := w.States()
	for i := range states {
		s := &states[i]
		if to := p.pathOf(s.ID); to != nil {
			to.add(sample{w.Tick(), p.view.Rotate(s.Position), s.Teleports})
		}
	}
}

func (p *Paths) pathOf(id amble.ID) *path {
	if p.byID[id] == nil {
		if p.incomplete = len(p.paths) == maxPaths; p.incomplete {
			return nil
		}
		p.byID[id] = &path{name: p.name(id), stride: 1}
		p.paths = append(p.paths, p.byID[id])
	}
	return p.byID[id]
}

func (p *path) add(s sample) {
	if n := len(p.samples); n >= 2 && p.samples[n-1].tick-p.samples[n-2].tick < p.stride {
		p.samples = p.samples[:n-1]
	}
	if len(p.samples) == maxSamples {
		for i := range maxSamples / 2 {
			p.samples[i] = p.samples[2*i]
		}
		p.samples, p.stride = p.samples[:maxSamples/2], 2*p.stride
	}
	p.samples = append(p.samples, s)
}

// legs splits a path at its teleports.
func (p *path) legs() (legs [][]sample) {
	start := 0
	for i := range p.samples {
		if i+1 == len(p.samples) || p.samples[i+1].teleports != p.samples[i].teleports {
			legs, start = append(legs, p.samples[start:i+1]), i+1
		}
	}
	return legs
}

// frame returns what the map shows, in the view: the whole level, unless the
// paths would be lost in it, and nothing that would roof them over.
func (p *Paths) frame() geom.Box {
	const (
		leastMargin = 8   // metres of surroundings
		marginShare = 0.6 // of the paths' width
		border      = 0.02
		headRoom    = 2
	)
	whole := p.level.Bounds().Placed(geom.Pose{Rotation: p.view})
	walked := whole
	for i, path := range p.paths {
		for j, s := range path.samples {
			point := geom.Box{Min: s.at, Max: s.at}
			if i == 0 && j == 0 {
				walked = point
			}
			walked = walked.Union(point)
		}
	}
	near := walked.Grow(max(leastMargin, marginShare*width(walked)))
	if p.level.Len() > 0 {
		whole = whole.Union(walked)
		near = geom.Box{Min: near.Min.Max(whole.Min), Max: near.Max.Min(whole.Max)}
	}
	near = near.Grow(border * max(width(near), leastMargin))
	near.Max.Y = walked.Max.Y + headRoom
	return near
}

func width(b geom.Box) float64 { return max(b.Size().X, b.Size().Z) }
