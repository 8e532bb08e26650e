package netplay

import (
	"runtime"

	"github.com/amble/amble/level"
)

// build decodes a shape a slice at a time, so that none holds up a frame. Its goroutine is only there to keep
// its place, and runs while the caller waits. So it needs no second thread, and no result depends on timing.
type build struct {
	identity uint64
	data     []byte

	resume chan struct{}
	paused chan built
}

// built is zero while there is more to do.
type built struct {
	shape *level.Level
	err   error
}

// A slice is about a quarter of a millisecond, or twice that in wasm.
const (
	playingPace = 240      // slices for each second
	sliceBytes  = 16 << 10 // of a shape, roughly
)

// loadingPace is for when there is nothing to draw. The line is silent meanwhile, so any level must be done well within its timeout.
func (d *downloads) loadingPace() float64 {
	const least, longest = 1000, 2 // slices for each second, and seconds
	if len(d.builds) == 0 {
		return least
	}
	return max(least, float64(len(d.builds[0].data))/sliceBytes/longest)
}

// next does one slice.
func (b *build) next() built {
	if b.resume != nil {
		b.resume <- struct{}{}
		return <-b.paused
	}
	b.resume, b.paused = make(chan struct{}), make(chan built)
	go decode(b.data, b.resume, b.paused)
	runtime.AddCleanup(b, func(resume chan struct{}) { close(resume) }, b.resume)
	return <-b.paused
}

// decode ends early if its build is dropped.
func decode(data []byte, resume <-chan struct{}, paused chan<- built) {
	shape, err := level.DecodePaced(data, func() {
		paused <- built{}
		if _, wanted := <-resume; !wanted {
			runtime.Goexit()
		}
	})
	paused <- built{shape, err}
}

// advance does some slices of the builds, in the order that their shapes came.
func (d *downloads) advance(slices float64) error {
	for slices > 0 && len(d.builds) > 0 {
		b := d.builds[0]
		switch result := b.next(); {
		case result.err != nil:
			return result.err
		case result.shape == nil:
			slices--
		default:
			slices -= min(float64(len(b.data))/sliceBytes, 1)
			d.shapes[b.identity], d.done = result.shape, d.done+d.awaited[b.identity]
			d.stopAwaiting(b.identity)
		}
	}
	return nil
}
