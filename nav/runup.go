package nav

import (
	"math"

	"github.com/amble/amble/geom"
)

// Most links start from rest at a brink, and are steered in the air. A character that has too little
// control there, or too few ticks, starts farther back and takes off at the speed that carries it across.

func (m *Mesh) steersPoorly() bool {
	const ample = 1.5 // times the running speed that air control gives in one jump
	a := &m.ability
	return a.jumpTime(0)*m.def.AirAcceleration < ample*a.runSpeed || a.runSpeed > m.def.Radius*m.settings.Rate
}

// proveWithRunUp tries a link from as far behind its brink as it needs, or as there is ground.
func (k *linker) proveWithRunUp(l *link, brink place, ledge bool) bool {
	a, radius, cell := &k.ability, k.def.Radius, k.options.Cell
	way, rise := l.to.at.Sub(brink.at), l.to.height-brink.height
	back, seconds := 0.0, a.flightTime(0, rise)
	if l.move == Jump {
		seconds = a.flightTime(a.jumpSpeed, rise)
		back = a.setBack(way.Len(), rise, radius, ledge)
	}
	speed := geom.Min((way.Len()+back)/seconds, a.runSpeed)
	runUp := speed*speed/(2*k.def.Acceleration*k.ground[brink.polygon.area].Traction) + 2*speed/k.settings.Rate + cell
	for runUp = geom.Min(runUp, float64(detour*cell)-back); runUp >= cell/2; runUp = float64(runUp * 0.7) {
		behind := back + runUp
		start := k.under(spot{brink.at.Sub(way.Unit().Scale(behind)), brink.height}, radius+behind)
		if start.polygon != nil && k.isClear(start, brink.spot, infinity) {
			*l = link{from: start.spot, to: l.to, move: l.move, run: a.runSpeed > k.def.WalkSpeed, runUp: runUp, owner: l.owner}
			return k.prove(l) || k.landSooner(l) && k.prove(l)
		}
	}
	return false
}

// landSooner moves a link's end back toward the edge, which leaves more room to brake in, if the mesh goes so far.
func (k *linker) landSooner(l *link) bool {
	back := l.from.at.Sub(l.to.at).Unit().Scale(float64(1.5 * k.options.Cell))
	sooner := k.under(spot{l.to.at.Add(back), l.to.height}, k.def.Radius)
	l.to = sooner.spot
	return sooner.polygon != nil
}

// setBack returns how far before a brink a jump of a length must start, to have risen enough when it comes to what is in its way.
func (a *abilities) setBack(length, rise, radius float64, ledge bool) float64 {
	top := a.jumpSpeed / a.gravity
	whole, free := a.flightTime(a.jumpSpeed, rise), geom.Max(length-float64(3*radius), 0)
	rising := geom.Clamp(float64(2*top)-whole, 0, float64(top*0.7))
	if !ledge && rise < radius { // a hurdle
		rising, free = float64(top*0.7), 0
	}
	return geom.Max((float64(rising*length)-float64(whole*free))/(whole-rising), 0)
}

// hurl runs up at the speed that comes down on the landing, from a take-off at a whole tick.
func (v *manoeuvre) hurl(c *controls) {
	l, a := v.link, &c.mesh.ability
	if v.jumps > 0 || v.flying {
		v.leap(c)
		return
	}
	way, rise := l.to.at.Sub(c.at), l.to.height-c.height
	left := l.runUp - distance(l.from.at, c.at)
	if l.move == Drop {
		c.drive(way.Unit().Scale(geom.Max((way.Len()-left-c.def.Radius)/(a.flightTime(0, rise)+c.dt), c.def.WalkSpeed/2)), way, l.run)
		return
	}
	seconds := a.flightTime(a.jumpSpeed, rise)
	if distance(l.from.at, l.to.at)-l.runUp > seconds*a.runSpeed || rise > a.jumpHeight()/a.jumps {
		seconds = a.jumpTime(rise)
	}
	stride := float64(geom.Min((way.Len()-left)/seconds, c.topSpeed(l.run)) * c.dt)
	ticks := geom.Max(math.Floor(left/geom.Max(stride, hair)+0.5), 0)
	if ticks == 0 && v.seconds > c.dt {
		c.input.Pressed, c.input.Held, v.jumps = c.def.Jump.Button, c.def.Jump.Button, 1
	}
	c.drive(way.Scale(1/(seconds+float64(ticks*c.dt))), way, l.run)
}
