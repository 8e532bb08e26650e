package host

import "time"

// bookings accounts for each unit of a fleet's counter. The allocator counts one up for each match
// that it grants, and does not say which, so the next room to have a player takes the oldest.
type bookings struct {
	waiting []time.Time // since when, of those that no room has taken
	playing int
	over    int // yet to be counted down

	walkIns int // rooms without one, which the counter does not have
	seen    matches
}

// update takes the host's matches, and the count as it was read after them.
func (b *bookings) update(m matches, count int, now time.Time, patience time.Duration) {
	b.agreeWith(count, now)
	for ; b.seen.begun < m.begun; b.seen.begun++ {
		if len(b.waiting) > 0 {
			b.waiting, b.playing = b.waiting[1:], b.playing+1
		} else {
			b.walkIns++
		}
	}
	for ; b.seen.ended < m.ended; b.seen.ended++ {
		if b.walkIns > 0 {
			b.walkIns--
		} else {
			b.playing, b.over = b.playing-1, b.over+1
		}
	}
	for len(b.waiting) > 0 && now.Sub(b.waiting[0]) > patience {
		b.waiting, b.over = b.waiting[1:], b.over+1
	}
}

func (b *bookings) total() int { return len(b.waiting) + b.playing + b.over }

// agreeWith also explains a count that has fallen: mostly by a call that took effect though its answer was lost.
func (b *bookings) agreeWith(count int, now time.Time) {
	for b.total() < count {
		b.waiting = append(b.waiting, now)
	}
	for b.total() > max(count, 0) {
		switch {
		case b.over > 0:
			b.over--
		case len(b.waiting) > 0:
			b.waiting = b.waiting[:len(b.waiting)-1]
		default:
			b.playing, b.walkIns = b.playing-1, b.walkIns+1
		}
	}
}
