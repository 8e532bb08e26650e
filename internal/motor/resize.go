package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// Resize shrinks the capsule to a height at once, or grows it as far toward that as there is room.
func (m *Motor) Resize(height float64) {
	if height > m.Height {
		m.begin()
		if share := m.headroom(height - m.Height); share < 1 {
			height = geom.Max(geom.Lerp(m.Height, height, share)-m.graze, m.Height)
		}
	}
	m.Height = height
}

// Fits reports whether a capsule of the given height is free at Position.
func (m *Motor) Fits(height float64) bool {
	m.begin()
	if height > m.Height {
		return m.isFree() && m.headroom(height-m.Height) == 1
	}
	m.length = geom.Max(m.length+height-m.Height, 0)
	return m.isFree()
}

// headroom returns the share of a growth that there is room for. Part of the
// skin is given up, so that a wall that leans by a hair stops nobody from standing.
func (m *Motor) headroom(growth float64) float64 {
	given := float64(m.graze * 0.25)
	travel := up.Scale(growth)
	m.cover(m.at, travel)
	sweep := collide.Sweep{Length: m.length, Radius: m.radius - given, Travel: travel, Graze: m.graze - given, Share: 1}
	m.finder.Sweep(&sweep)
	return sweep.Share
}
