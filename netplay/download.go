package netplay

import (
	"slices"

	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/channel"
)

// maxDownload is the most bytes in a message to a client, and in a level that it is sent.
const maxDownload = 1 << 30

// downloads is a client's end of [uploads].
type downloads struct {
	shapes  map[uint64]*level.Level // by identity
	awaited map[uint64]float64      // triangles, and one more, of those that are to come
	done    float64                 // of those that have come since none was awaited

	current uint64
	data    []byte // of it, so far
	size    uint64
	builds  []*build // of those that have come whole
}

// readReference reads what [upload.appendReference] wrote.
func (d *downloads) readReference(r *wire.Reader) (identity uint64, coming bool) {
	identity, triangles := r.Fixed(8), r.Uvarint()
	if triangles > 0 && d.shapes[identity] == nil {
		d.awaited[identity] = float64(triangles)
	}
	return identity, triangles > 0
}

func (d *downloads) takeChunk(r *wire.Reader) error {
	identity, size := r.Fixed(8), r.Uvarint()
	if identity != d.current {
		d.current, d.size, d.data = identity, size, nil
	}
	if d.data = append(d.data, r.Data...); r.Err != nil || size != d.size || size > maxDownload || uint64(len(d.data)) > size {
		return channel.ErrMalformed
	}
	if uint64(len(d.data)) == size {
		d.builds = append(d.builds, &build{identity: identity, data: d.data})
		d.current, d.data = 0, nil
	}
	return nil
}

func (d *downloads) forget(r *wire.Reader) {
	for len(r.Data) > 0 {
		identity := r.Fixed(8)
		delete(d.shapes, identity)
		d.stopAwaiting(identity)
	}
}

func (d *downloads) stopAwaiting(identity uint64) {
	if delete(d.awaited, identity); len(d.awaited) == 0 {
		d.done = 0
	}
	d.builds = slices.DeleteFunc(d.builds, func(b *build) bool { return b.identity == identity })
	if identity == d.current {
		d.current, d.data = 0, nil
	}
}

// Progress returns the share, from 0 to 1, that has come of the level and the shapes
// that the client is downloading. It is 0 before it knows of any, and 1 when it awaits none.
func (c *Client) Progress() float64 {
	const nearly = 0.99 // so that 1 means done
	d := &c.session.downloads
	if len(d.awaited) == 0 {
		if c.session.replica.world == nil {
			return 0
		}
		return 1
	}
	done, total := d.done, d.done
	for _, triangles := range d.awaited {
		total += triangles
	}
	for _, b := range d.builds {
		done += d.awaited[b.identity]
	}
	if len(d.data) > 0 {
		done += d.awaited[d.current] * float64(len(d.data)) / float64(d.size)
	}
	return min(done/total, nearly)
}

// Waiting reports whether the player is at ground that the client has yet to download.
// Until that has come the client predicts nothing: the character is where the server last had it.
func (c *Client) Waiting() bool { return c.session.replica.predictor.held }
