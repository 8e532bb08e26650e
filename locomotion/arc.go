package locomotion

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// trace fills t.arc and returns what ended it. Ground is not yet judged.
func (t *Teleporter) trace(player *Player) Target {
	s, hand := &t.settings, player.pose(t.settings.Aim)
	t.arc = append(t.arc, hand.Position)
	if _, found := t.obstacle(player.Head.Position, hand.Position); found {
		return refusedAt(hand.Position, RefusedBlocked) // reaching through a wall
	}

	velocity := hand.Rotation.Unit().Forward().Scale(s.Speed)
	rise := velocity.Dot(player.Up)
	flight := (rise + math.Sqrt(float64(rise*rise)+float64(2*s.Gravity*s.MaxDrop))) / s.Gravity
	from := hand.Position
	for i := 1; i <= s.Segments; i++ {
		time := flight * float64(i) / float64(s.Segments)
		to := hand.Position.AddScaled(velocity, time).AddScaled(player.Up, -s.Gravity*time*time/2)
		target, ended := t.obstacle(from, to)
		if ended {
			to = target.Event.Pose.Position
		}
		if spot, entry := t.firstHotspot(from, to, player.Up); spot >= 0 {
			target, to, ended = t.Hotspots[spot].target(spot), entry, true
		}
		t.arc = append(t.arc, to)
		if ended {
			return target
		}
		from = to
	}
	return refusedAt(from, RefusedNoGround)
}

// obstacle returns the first geometry or blocker on a straight line.
func (t *Teleporter) obstacle(from, to geom.Vec3) (target Target, found bool) {
	if from == to {
		return Target{}, false
	}
	if hit, ok := t.world.Cast(level.Ray(from), to.Sub(from), t.settings.Filter); ok {
		target, found, to = Target{Event: MoveFeetTo(hit.Point), Hit: hit, Hotspot: -1}, true, hit.Point
	}
	for _, blocker := range t.Blockers {
		if share, ok := enterBox(blocker, from, to); ok {
			to = from.Lerp(to, share)
			target, found = refusedAt(to, RefusedBlocked), true
		}
	}
	return target, found
}

// firstHotspot returns the first hotspot to catch a straight line, or -1, and where it does.
func (t *Teleporter) firstHotspot(from, to, up geom.Vec3) (index int, entry geom.Vec3) {
	index = -1
	for i, spot := range t.Hotspots {
		if share, ok := enterBall(spot.Pose.Position, spot.Radius, from, to); ok && spot.catches() && t.inSight(&spot, from.Lerp(to, share), up) {
			index, to = i, from.Lerp(to, share)
		}
	}
	return index, to
}

// inSight reports whether no wall stands between a point and a hotspot's centre.
// A place for the feet is looked at a step higher, since it lies in the floor.
func (t *Teleporter) inSight(spot *Hotspot, from, up geom.Vec3) bool {
	center := spot.Pose.Position
	if !spot.EyeLevel {
		center = center.AddScaled(up, t.settings.StepHeight+clearance)
	}
	_, hidden := t.obstacle(from, center)
	return !hidden
}

func (h *Hotspot) catches() bool { return h.FixPosition || h.EyeLevel }

func (h *Hotspot) target(index int) Target {
	if h.EyeLevel {
		return Target{Event: MoveHeadTo(h.Pose.Position), Hotspot: index}
	}
	return Target{Event: MoveFeetTo(h.Pose.Position), Hotspot: index}
}

// enterBall returns the share of a straight line at which it enters a ball. A
// line that starts inside does not enter, so a player can aim their way out.
func enterBall(center geom.Vec3, radius float64, from, to geom.Vec3) (share float64, ok bool) {
	offset, line := from.Sub(center), to.Sub(from)
	outside, closing := offset.Dot(offset)-float64(radius*radius), -offset.Dot(line)
	share = outside / (closing + math.Sqrt(float64(closing*closing)-float64(line.Dot(line)*outside)))
	return share, outside > 0 && closing > 0 && share <= 1 // a miss gives NaN
}

// enterBox is like enterBall.
func enterBox(box geom.Box, from, to geom.Vec3) (share float64, ok bool) {
	line, low, high := to.Sub(from), box.Min.Sub(from), box.Max.Sub(from)
	enter, leave := 0.0, 1.0
	for _, axis := range [...]struct{ line, low, high float64 }{
		{line.X, low.X, high.X}, {line.Y, low.Y, high.Y}, {line.Z, low.Z, high.Z},
	} {
		if axis.line == 0 {
			if axis.low > 0 || axis.high < 0 {
				return 0, false
			}
			continue
		}
		a, b := axis.low/axis.line, axis.high/axis.line
		enter, leave = geom.Max(enter, geom.Min(a, b)), geom.Min(leave, geom.Max(a, b))
	}
	return enter, enter > 0 && enter <= leave
}
