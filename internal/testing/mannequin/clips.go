package mannequin

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/gltf"
)

// The speeds at which the clips' feet pass over the ground, in m/s.
const (
	WalkSpeed = 1.3
	RunSpeed  = 3.8
)

// A pose leaves a rotation zero where its clip has no channel.
type pose struct {
	hips      geom.Vec3
	rotations [jointCount]geom.Quat
}

type clip struct {
	name     string
	duration float64
	shape    func(p *pose, phase float64)
}

var clips = []clip{
	{"idle", 3, func(p *pose, phase float64) { p.stand(0.015+0.005*wave(phase), 0, 2+wave(phase)) }},
	{"walk", 1, gait{stride: WalkSpeed * 1, contact: 0.6, lift: 0.07, sink: 0.05, bounce: 0.018, roll: 35, swing: 22, elbow: 15, lean: 3}.shape},
	{"run", 0.7, gait{stride: RunSpeed * 0.7, contact: 0.28, lift: 0.3, sink: 0.07, bounce: -0.035, roll: 50, swing: 45, elbow: 85, lean: 10}.shape},
	{"jump", 1.2, jump},
	{"wave", 1.5, func(p *pose, phase float64) {
		p.rotations[right+arm], p.rotations[right+forearm] = geom.Euler(0, -20, -25), geom.Euler(0, 0, -65+25*wave(3*phase))
	}},
}

func wave(phase float64) float64 { return math.Sin(2 * math.Pi * phase) }

func smooth(t float64) float64 {
	t = geom.Clamp(t, 0, 1)
	return t * t * (3 - 2*t)
}

func pitch(degrees float64) geom.Quat { return geom.Euler(degrees, 0, 0) }

// leg puts a foot so far ahead and above the ground, rolled on its heel by a positive angle or on its ball by a negative one.
func (p *pose) leg(side int, ahead, lift, roll float64) {
	pivot := geom.Vec3{Y: -ankleHeight, Z: heelBack}
	if roll < 0 {
		pivot.Z = -ballAhead
	}
	ankle := geom.Vec3{Y: ankleHeight + lift, Z: -ahead}.Add(pivot).Sub(pitch(roll).Rotate(pivot)).Sub(p.hips)
	distance := min(ankle.Len(), thighLength+shinLength-1e-3)
	corner := func(a, b, opposite float64) float64 {
		return math.Acos((a*a+b*b-opposite*opposite)/(2*a*b)) * geom.DegreesPerRadian
	}
	hip := math.Atan2(-ankle.Z, -ankle.Y)*geom.DegreesPerRadian + corner(thighLength, distance, shinLength)
	knee := corner(thighLength, shinLength, distance) - 180
	p.rotations[side+thigh], p.rotations[side+shin] = pitch(hip), pitch(knee)
	p.rotations[side+foot], p.rotations[side+toes] = pitch(roll-hip-knee), pitch(max(0, -roll)*(1-smooth(lift/0.15)))
}

// arm hangs an arm, swung forward and bent by some degrees.
func (p *pose) arm(side int, swing, elbow float64) {
	x := 1.0
	if side == left {
		x = -1
	}
	p.rotations[side+arm], p.rotations[side+forearm] = pitch(swing).Mul(geom.Euler(0, 0, 82*x)), geom.Euler(0, -elbow*x, 0)
}

func (p *pose) stand(sink, lift, lean float64) {
	p.hips = geom.Vec3{Y: hipHeight - sink}
	p.rotations[spine], p.rotations[head] = pitch(-lean), pitch(lean)
	for _, side := range []int{left, right} {
		p.leg(side, 0, lift, 0)
		p.arm(side, 2*lean, 10+2*lean)
	}
}

// A gait has lengths in metres and angles in degrees. contact is a share of the stride.
type gait struct{ stride, contact, lift, sink, bounce, roll, swing, elbow, lean float64 }

func (g gait) shape(p *pose, phase float64) {
	p.hips = geom.Vec3{Y: hipHeight - g.sink + g.bounce*wave(2*phase-g.contact+0.25)}
	p.rotations[spine], p.rotations[head] = pitch(-g.lean), pitch(g.lean)
	for i, side := range []int{left, right} {
		own := math.Mod(phase+float64(i)/2, 1)
		ahead := g.stride * (0.42*g.contact - own)
		var lift, roll float64
		if t := own / g.contact; t < 1 {
			roll = 12*(1-smooth(t/0.2)) - g.roll*smooth((t-0.55)/0.6)
		} else {
			t = (own - g.contact) / (1 - g.contact)
			ahead += g.stride * geom.Lerp(smooth(t), t, 0.25)
			lift = g.lift * math.Sin(math.Pi*math.Pow(t, 0.8))
			roll = geom.Lerp(-g.roll*smooth(0.75), 12, smooth((t-0.2)/0.8))
		}
		p.leg(side, ahead, lift, roll)
		p.arm(side, -g.swing*wave(own+0.25), g.elbow)
	}
}

// jump crouches, springs, tucks its legs, lands and stands up again.
func jump(p *pose, phase float64) {
	arc := func(from, to float64) float64 { return math.Sin(math.Pi * geom.Clamp((phase-from)/(to-from), 0, 1)) }
	crouch, flight := arc(0, 0.25)+arc(0.7, 1), arc(0.25, 0.7)
	p.stand(0.015+0.2*crouch-0.3*flight, 0.5*flight, 2+20*crouch+12*flight)
}

func (c clip) addTo(b *gltf.Builder) {
	const keysPerSecond = 60
	spans := int(math.Round(c.duration * keysPerSecond))
	var times, positions []float32
	var rotations [jointCount][]float32
	for i := range spans + 1 {
		var p pose
		c.shape(&p, float64(i)/float64(spans))
		times = append(times, float32(i)/keysPerSecond)
		if p.hips != (geom.Vec3{}) {
			positions = append(positions, float32(p.hips.X), float32(p.hips.Y), float32(p.hips.Z))
		}
		for j, q := range p.rotations {
			if q != (geom.Quat{}) {
				rotations[j] = append(rotations[j], float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
			}
		}
	}
	animation, input := gltf.Animation{Name: c.name}, gltf.AddAccessor(b, "SCALAR", 0, times)
	add := func(joint int, path, kind string, values []float32) {
		if len(values) > 0 {
			target := gltf.Target{Node: new(gltf.Whole(joint)), Path: path}
			animation.Channels = append(animation.Channels, gltf.Channel{Sampler: gltf.Whole(len(animation.Samplers)), Target: target})
			animation.Samplers = append(animation.Samplers, gltf.Sampler{Input: input, Output: gltf.AddAccessor(b, kind, 0, values)})
		}
	}
	add(hips, "translation", "VEC3", positions)
	for j, values := range rotations {
		add(j, "rotation", "VEC4", values)
	}
	b.Animations = append(b.Animations, animation)
}
