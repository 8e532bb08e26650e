package netplay

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
)

// None is ever written to.
var (
	blankUpdate  update
	blankSummary summary
	blankSent    sentUpdate
)

// deltaCache keeps the newest update's summaries packed against each baseline in
// use. Most players share one of a few, so a summary is packed a few times and not once for each.
type deltaCache struct {
	all  []*deltas
	used int
}

type deltas struct {
	update, base *update
	items        []delta // one for each summary
	data         []byte
}

type delta struct {
	inBase     int32 // where the base has the character, or -1
	start, end int32 // in data; end is 0 until it has been asked for
}

func (c *deltaCache) reset() { c.used = 0 }

func (c *deltaCache) against(u, base *update) *deltas {
	for _, d := range c.all[:c.used] {
		if d.base == base {
			return d
		}
	}
	if c.used == len(c.all) {
		c.all = append(c.all, &deltas{})
	}
	d, before := c.all[c.used], follower{summaries: base.summaries}
	c.used++
	d.update, d.base, d.items, d.data = u, base, d.items[:0], d.data[:0]
	for i := range u.summaries {
		d.items = append(d.items, delta{inBase: int32(before.find(u.summaries[i].id))})
	}
	return d
}

func (d *deltas) encoded(i int) []byte {
	item := &d.items[i]
	if item.end == 0 {
		base := &blankSummary
		if item.inBase >= 0 {
			base = &d.base.summaries[item.inBase]
		}
		item.start, d.data = int32(len(d.data)), d.update.summaries[i].appendDelta(d.data, base)
		item.end = int32(len(d.data))
	}
	return d.data[item.start:item.end]
}

// readSummaries undoes appendSummaries.
func (u *update) readSummaries(r *wire.Reader, base *update) {
	before := follower{summaries: base.summaries}
	var id uint64
	for u.summaries = u.summaries[:0]; len(r.Data) > 0; {
		head, from := r.Uvarint(), &blankSummary
		id += head >> 1
		if i := before.find(amble.ID(id)); head&1 != 0 && i >= 0 {
			from = &base.summaries[i]
		} else if head&1 != 0 {
			r.Fail(wire.ErrShort)
		}
		u.summaries = append(u.summaries, *from)
		s := &u.summaries[len(u.summaries)-1]
		s.id = amble.ID(id)
		rest, ok := s.readDelta(r.Data)
		if r.Data = rest; !ok || head>>1 == 0 || head>>1 > math.MaxUint32 || id > math.MaxUint32 {
			r.Fail(wire.ErrShort)
		}
	}
}
