package obj

import (
	"errors"

	"github.com/amble/amble/geom"
)

// maxCornerTests bounds the work of cutting a file's concave faces, which grows
// with the square of their corners or worse. It allows one of about 20,000 corners.
const maxCornerTests = 250_000_000

// inLine is the sine of the angle within which rounding may have bent a straight line.
const inLine = 1e-9

var errIntricate = errors.New("the concave faces have too many corners to cut up; export the mesh as triangles")

// A cutter splits polygons into triangles by clipping ears.
type cutter struct {
	vertices  []geom.Vec3
	testsLeft int
	normal    geom.Vec3 // of the polygon in hand, of any length
	ring      []corner
}

type corner struct {
	vertex         uint32
	previous, next int
}

func newCutter(vertices []geom.Vec3) *cutter {
	return &cutter{vertices: vertices, testsLeft: maxCornerTests}
}

// recut replaces a fan with as many triangles that stay inside its outline.
func (c *cutter) recut(fan [][3]uint32) error {
	if c.fanIsInside(fan) {
		return nil
	}
	c.makeRing(fan)
	at, misses := 0, 0
	for cut := 0; cut < len(fan); {
		here := c.ring[at]
		// An outline that crosses itself can run out of ears. Then any corner will do.
		if remaining := len(c.ring) - cut; misses < remaining && !c.isEar(at) {
			at, misses = here.next, misses+1
		} else {
			fan[cut] = c.triangleAt(at)
			c.ring[here.previous].next, c.ring[here.next].previous = here.next, here.previous
			at, misses, cut = c.ring[here.next].next, 0, cut+1
		}
		if c.testsLeft--; c.testsLeft < 0 {
			return errIntricate
		}
	}
	return nil
}

// fanIsInside finds the polygon's normal and reports whether no triangle faces against it.
func (c *cutter) fanIsInside(fan [][3]uint32) bool {
	c.normal = geom.Vec3{}
	for _, t := range fan {
		c.normal = c.normal.Add(c.area(t))
	}
	for _, t := range fan {
		if c.area(t).Dot(c.normal) < 0 {
			return false
		}
	}
	return true
}

// area returns a triangle's normal, with twice its area as length.
func (c *cutter) area(t [3]uint32) geom.Vec3 {
	origin := c.vertices[t[0]]
	return c.vertices[t[1]].Sub(origin).Cross(c.vertices[t[2]].Sub(origin))
}

func (c *cutter) makeRing(fan [][3]uint32) {
	c.ring = append(c.ring[:0], corner{vertex: fan[0][0]}, corner{vertex: fan[0][1]})
	for _, t := range fan {
		c.ring = append(c.ring, corner{vertex: t[2]})
	}
	for i := range c.ring {
		c.ring[i].previous, c.ring[i].next = (i+len(c.ring)-1)%len(c.ring), (i+1)%len(c.ring)
	}
}

func (c *cutter) triangleAt(i int) [3]uint32 {
	here := c.ring[i]
	return [3]uint32{c.ring[here.previous].vertex, here.vertex, c.ring[here.next].vertex}
}

// isEar reports whether cutting off a corner removes only what is inside the outline.
func (c *cutter) isEar(i int) bool {
	here, t := c.ring[i], c.triangleAt(i)
	u, v, w := c.vertices[t[0]], c.vertices[t[1]], c.vertices[t[2]]
	turn, slack := c.area(t).Dot(c.normal), float64(inLine*u.Distance(v)*v.Distance(w)*c.normal.Len())
	if turn <= slack {
		return turn >= -slack
	}
	inUV, inVW, inWU := c.normal.Cross(v.Sub(u)), c.normal.Cross(w.Sub(v)), c.normal.Cross(u.Sub(w))
	for j := c.ring[here.next].next; j != here.previous; j = c.ring[j].next {
		c.testsLeft--
		p := c.vertices[c.ring[j].vertex]
		// An outline passes a point twice where it is joined to a hole.
		if p == u || p == v || p == w {
			continue
		}
		if p.Sub(w).Dot(inWU) >= -slack && p.Sub(u).Dot(inUV) >= -slack && p.Sub(v).Dot(inVW) >= -slack {
			return false
		}
	}
	return true
}
