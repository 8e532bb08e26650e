package blob

import (
	"math"
	"slices"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/gltf"
)

type pose [len(joints)]anim.Transform

// A clip changes the rest pose, for a phase from 0 to 1.
type clip struct {
	name     string
	duration float64
	shape    func(p *pose, phase float64)
}

var clips = []clip{
	{"rest", 0, func(*pose, float64) {}},
	{"stretch", 0, func(p *pose, _ float64) {
		p.resize(1.32)
		p.bend(-20, 0, 0)
		p.swingArms(-50, 0)
		p[sprout].Rotation = geom.Euler(45, 0, 0)
	}},
	{"squash", 0, func(p *pose, _ float64) {
		p.resize(0.66)
		p.bend(14, 0, 0)
		p.swingArms(0, 65)
		p[sprout].Rotation = geom.Euler(-35, 0, 0)
		p[mouth].Scale = geom.Vec3{X: 0.8, Y: 2, Z: 1}
	}},
	{"twist_left", 0, func(p *pose, _ float64) { p.twist(-1) }},
	{"twist_right", 0, func(p *pose, _ float64) { p.twist(1) }},
	{"idle", 3, (*pose).idle},
	{"interact", 1, (*pose).wave},
}

// resize changes the height by a factor, and keeps the volume.
func (p *pose) resize(height float64) {
	width := 1 / math.Sqrt(height)
	p[root].Scale = geom.Vec3{X: width, Y: height, Z: width}
}

// bend shares a rotation, in degrees, among the joints of the spine.
func (p *pose) bend(pitch, yaw, roll float64) {
	for j := belly; j <= head; j++ {
		p[j].Rotation = geom.Euler(pitch/3, yaw/3, roll/3)
	}
}

func (p *pose) swingArms(forward, out float64) {
	p[leftArm].Rotation, p[rightArm].Rotation = geom.Euler(forward, 0, out), geom.Euler(forward, 0, -out)
}

// twist turns and leans the upper body to the right for a side of 1. The feet stay.
func (p *pose) twist(side float64) {
	p.bend(-6, 51*side, 16*side)
	p.swingArms(0, 35)
	p[sprout].Rotation = geom.Euler(0, 0, -35*side)
}

func (p *pose) idle(phase float64) {
	const blinkAt, blinkHalfWidth = 0.7, 0.035
	p.resize(1 + 0.02*oscillate(2, phase))
	p.bend(0, 0, 2.5*oscillate(1, phase))
	p[sprout].Rotation = geom.Euler(0, 0, -12*oscillate(1, phase))
	p[eyes].Scale.Y = geom.Clamp(math.Abs(phase-blinkAt)/blinkHalfWidth, 0.08, 1)
}

// wave is a hop and a wave of the right arm, with a grin.
func (p *pose) wave(phase float64) {
	swell := oscillate(0.5, phase)
	p.resize(1 - 0.14*swell*oscillate(1.5, phase))
	p[root].Position.Y = 0.2 * geom.Max(0, -oscillate(1.5, phase))
	p.bend(0, 0, -10*swell)
	p[rightArm].Rotation = geom.Euler(0, 0, -geom.Min(1, 2*swell)*(100+22*oscillate(4, phase)))
	p[mouth].Scale = geom.Vec3{X: 1 + 0.2*swell, Y: 1 + 0.9*swell, Z: 1}
}

func oscillate(cycles, phase float64) float64 {
	sin, _ := geom.SinCosDegrees(360 * cycles * phase)
	return sin
}

const keysPerSecond = 30

// addTo writes a channel for every property of every joint, so that any player
// blends the clips alike. One that never changes has a single key.
func (c clip) addTo(b *gltf.Builder) {
	times, poses := c.sample()
	all, single := gltf.AddAccessor(b, "SCALAR", 0, times), gltf.Whole(-1)
	if len(times) > 1 {
		single = gltf.AddAccessor(b, "SCALAR", 0, times[:1])
	}
	animation := gltf.Animation{Name: c.name}
	for j := range joints {
		for _, property := range properties {
			input, values := all, []float32(nil)
			for i := range poses {
				values = append(values, property.read(poses[i][j])...)
			}
			if width := gltf.Widths[property.kind]; len(times) > 1 && slices.Equal(values[width:], values[:len(values)-width]) {
				input, values = single, values[:width]
			}
			target := gltf.Target{Node: new(gltf.Whole(j)), Path: property.path}
			animation.Channels = append(animation.Channels, gltf.Channel{Sampler: gltf.Whole(len(animation.Samplers)), Target: target})
			animation.Samplers = append(animation.Samplers, gltf.Sampler{Input: input, Output: gltf.AddAccessor(b, property.kind, 0, values)})
		}
	}
	b.Animations = append(b.Animations, animation)
}

func (c clip) sample() (times []float32, poses []pose) {
	spans := int(c.duration * keysPerSecond)
	for i := range spans + 1 {
		var p pose
		for j := range p {
			p[j] = joint(j).rest()
		}
		c.shape(&p, float64(i)/float64(max(spans, 1)))
		times, poses = append(times, float32(i)/keysPerSecond), append(poses, p)
	}
	return times, poses
}

var properties = []struct {
	path, kind string
	read       func(anim.Transform) []float32
}{
	{"translation", "VEC3", func(t anim.Transform) []float32 { return floats(t.Position) }},
	{"scale", "VEC3", func(t anim.Transform) []float32 { return floats(t.Scale) }},
	{"rotation", "VEC4", func(t anim.Transform) []float32 {
		q := t.Rotation
		return []float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
	}},
}
