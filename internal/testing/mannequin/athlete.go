package mannequin

import "slices"

// AthleteGLB is [GLB] with the further clips crouch, sneak, climb, swim and mantle.
func AthleteGLB() ([]byte, error) {
	const sink, lean = 0.5, 55 // which fit a crouch of one metre
	return build(slices.Concat(clips, []clip{
		{"crouch", 3, func(p *pose, phase float64) {
			p.stand(sink, 0, lean+wave(phase))
			p.arm(left, 40, 60)
			p.arm(right, 40, 60)
		}},
		{"sneak", 0.6, gait{stride: 0.9, contact: 0.55, lift: 0.05, sink: sink, roll: 20, swing: 20, elbow: 110, lean: lean}.shape},
		{"climb", 0.8, climb},
		{"swim", 1.4, swim},
		{"mantle", 1, func(p *pose, _ float64) {
			p.stand(0, 0, 30)
			p.leg(left, 0.15, 0.5, 0)
		}},
	}))
}

// climb raises each hand with the opposite foot.
func climb(p *pose, phase float64) {
	p.stand(0, 0, 5)
	for i, side := range []int{left, right} {
		reach := wave(phase + float64(i)/2)
		p.leg(side, 0.2, 0.25-0.22*reach, 0)
		p.arm(side, 105+35*reach, 45-30*reach)
	}
}

// swim paddles and kicks, with the head above water.
func swim(p *pose, phase float64) {
	p.stand(-0.12, 0, 0)
	p.rotations[hips], p.rotations[head] = pitch(-35), pitch(30)
	for i, side := range []int{left, right} {
		own := phase + float64(i)/2
		p.rotations[side+thigh], p.rotations[side+shin] = pitch(20*wave(2*own)), pitch(-30+15*wave(2*own-0.2))
		p.rotations[side+foot], p.rotations[side+toes] = pitch(-40), pitch(0)
		p.arm(side, 90+40*wave(own), 45+35*wave(own+0.25))
	}
}
