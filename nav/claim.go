package nav

import (
	"math"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// claim keeps other agents away from a link, since a bump in mid-air would end in a fall.
// It lapses unless its holder renews it on every tick.
type claim struct {
	holder amble.ID
	link   *link
	tick   amble.Tick
}

// Radii.
const (
	claimWidth = 3.5 // to either side of a link
	claimFrom  = 6   // before its start
)

// offset returns the way to a spot from the nearest point of a link, which is endless on another storey.
func (l *link) offset(s spot, height float64) geom.Vec2 {
	if s.height < geom.Min(l.from.height, l.to.height)-height || s.height > geom.Max(l.from.height, l.to.height)+height {
		return geom.Vec2{X: infinity}
	}
	way, from := l.to.at.Sub(l.from.at), s.at.Sub(l.from.at)
	return from.Sub(way.Scale(geom.Clamp(from.Dot(way)/(way.Dot(way)+hair), 0, 1)))
}

func (l *link) crosses(other *link, def *amble.CharacterDef) bool {
	a, b, c, d := l.from.at, l.to.at, other.from.at, other.to.at
	gap := min(l.offset(other.from, def.Height).Len(), l.offset(other.to, def.Height).Len(), other.offset(l.from, def.Height).Len(), other.offset(l.to, def.Height).Len())
	return gap < claimWidth*def.Radius || gap < infinity && leftOf(a, b, c)*leftOf(a, b, d) < 0 && leftOf(c, d, a)*leftOf(c, d, b) < 0
}

// claim takes or renews a link, unless another agent holds one that is near it.
func (c *Crowd) claim(w *amble.World, holder amble.ID, l *link) bool {
	c.claims = slices.DeleteFunc(c.claims, func(k claim) bool { return k.holder == holder || w.Tick()-k.tick > 1 })
	if slices.ContainsFunc(c.claims, func(k claim) bool { return k.link.crosses(l, &c.mesh.def) }) {
		return false
	}
	c.claims = append(c.claims, claim{holder, l, w.Tick()})
	return true
}

// isFree reports whether nobody that the character would bump into is on a link.
func (c *Crowd) isFree(w *amble.World, self *controls, l *link) bool {
	looks := math.Ceil(l.from.distance(l.to)/self.def.Height) + 1
	for i := 0.0; i <= looks; i++ {
		at := spot{l.from.at.Add(l.to.at.Sub(l.from.at).Scale(i / looks)), geom.Lerp(l.from.height, l.to.height, i/looks)}
		for _, b := range c.neighbours(w, self, at) {
			if l.offset(b.spot, self.def.Height).Len() < b.radius+float64(1.5*self.def.Radius) {
				return false
			}
		}
	}
	return true
}

// keepOff returns the way out of what others have claimed, and whether a velocity would lead into it.
func (c *Crowd) keepOff(w *amble.World, self *controls, velocity geom.Vec2) (out geom.Vec2, barred bool) {
	width := float64(claimWidth * self.def.Radius)
	stopping := float64(velocity.Len()*dodgeEvery) + velocity.Dot(velocity)/(2*self.acceleration())
	for _, k := range c.claims {
		if k.holder == self.state.ID || w.Tick()-k.tick > 1 {
			continue
		}
		offset := k.link.offset(self.spot, self.def.Height)
		if gap := offset.Len(); gap < width {
			out = out.Add(offset.Add(geom.Vec2{X: hair}).Unit())
		} else if gap < width+stopping+self.def.Radius && offset.Dot(velocity) < 0 {
			barred = true
		}
	}
	return out, barred
}
