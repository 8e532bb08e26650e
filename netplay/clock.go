package netplay

import (
	"math"

	"github.com/amble/amble/geom"
)

// A client keeps two clocks, both in the server's ticks. It predicts far enough
// ahead that its inputs arrive in time, and draws the others far enough behind
// that it has an update on either side. Neither is a feedback loop: each is the
// client's own time plus the worst offset that it has lately measured.

// envelope follows the mean and the recent peak of an offset.
type envelope struct {
	peaks   [10]float64 // one for each stretch of time
	stretch int64
	mean    float64
	samples int
	strays  int // in a row
}

// Seconds that each of an envelope's peaks covers.
const (
	uplinkStretch   = 2
	downlinkStretch = 0.5
)

// leastSamples is how many a client waits for before it predicts.
const leastSamples = 3

// add passes over a sample that is farther from the mean than any jitter, as after a
// stall. Several in a row mean another route, or time lost at one end, and start it anew.
func (e *envelope) add(sample float64, stretch int64, maxJitter float64) {
	const memory, convincing = 32, 4 // samples
	stray := e.samples > 0 && math.Abs(sample-e.mean) > maxJitter
	if e.strays++; stray && e.strays < convincing {
		return
	}
	if e.strays = 0; stray || e.samples == 0 {
		*e = envelope{stretch: stretch - int64(len(e.peaks))}
	}
	for e.stretch = max(e.stretch, stretch-int64(len(e.peaks))); e.stretch < stretch; {
		e.stretch++
		e.peaks[e.stretch%int64(len(e.peaks))] = sample
	}
	peak := &e.peaks[stretch%int64(len(e.peaks))]
	e.samples = min(e.samples+1, memory)
	*peak, e.mean = geom.Max(*peak, sample), geom.Lerp(e.mean, sample, 1/float64(e.samples))
}

// spread returns how far the peak is above the mean.
func (e *envelope) spread() float64 {
	peak := e.mean
	for _, p := range e.peaks {
		peak = geom.Max(peak, p)
	}
	return peak - e.mean
}

// stretchOf numbers the stretches so that the first ten are not negative.
func stretchOf(seconds, length float64) int64 {
	return int64(seconds/length) + int64(len(envelope{}.peaks))
}

// takeEcho hears that one of the client's packets arrived some ticks before an update's.
func (c *Client) takeEcho(sequence byte, tick int64, age uint64) {
	sentAt := c.sentAt[sequence]
	if age > uint64(c.history) || sentAt == 0 {
		return
	}
	c.uplink.add(float64(tick-int64(age))-sentAt*c.rate, stretchOf(c.now, uplinkStretch), maxSpread*c.rate)

	// Each end notes a packet, on average, half a frame or tick before it comes.
	if took := c.now + c.frameTime/2 - sentAt - (float64(age)-0.5)/c.rate; took < maxPrediction {
		c.stats.RoundTrip = smoothed(c.stats.RoundTrip, geom.Max(took, 0))
	}
}

// maxSpread is the most seconds of jitter that either clock makes room for.
const maxSpread = 0.25

// inputCopies returns how many packets carry each input, and for how many of those the server should wait.
func (c *Client) inputCopies() (sent, awaited int64) {
	const usual, heavyLoss = 3, 0.1
	switch {
	case c.lossStep == 0:
		return usual, 1
	case float64(c.lossStep) < heavyLoss*lossSteps:
		return usual, usual
	}
	return maxInputCopies, maxInputCopies
}

// advanceClock moves the time of prediction.
func (c *Client) advanceClock(seconds float64) {
	const tail = 1.5 // times the worst jitter seen, for what has not been
	_, awaited := c.inputCopies()
	buffer := tail*geom.Min(c.uplink.spread(), maxSpread*c.rate) + float64(awaited*c.inputEvery+1) + c.config.Buffer*c.rate
	c.stats.Buffer = buffer / c.rate
	arrival := c.now*c.rate + c.uplink.mean
	if c.clock = c.steer(c.clock, arrival+buffer, seconds, gentle, brisk); c.clock < arrival+1 {
		c.clock = arrival + buffer // most inputs would be late, which is worse than a jump
	}
}

// Shares of its speed by which a clock is steered: briskly out of danger, and gently back.
const (
	brisk  = 0.1
	gentle = 0.02
)

// steer moves a clock on by some seconds, a little slower or faster to meet a
// goal. From far off it jumps or waits. It never goes back.
func (t *timing) steer(clock, goal, seconds, slower, faster float64) float64 {
	step := seconds * t.rate
	off := goal - (clock + step)
	if math.Abs(off) > maxSpread*t.rate {
		return geom.Max(clock, goal)
	}
	return clock + step + geom.Clamp(off, -slower*step, faster*step)
}

// noteArrival measures how long the update before a new one had to last.
func (c *Client) noteArrival(tick int64) {
	lasted := tick - c.updateEvery
	if c.newest != nil { // a longer gap is an outage or a hidden tab, and no reason to draw late
		lasted = max(c.tickOf(c.newest), tick-c.ticks(maxUpdateGap)-c.updateEvery)
	}
	c.downlink.add(c.now*c.rate-float64(lasted), stretchOf(c.now, downlinkStretch), 2*maxSpread*c.rate)
}

// advanceView moves the time at which the others are drawn.
func (c *Client) advanceView(seconds float64) {
	if c.downlink.samples == 0 {
		return
	}
	const margin = 1 // tick
	behind := c.downlink.mean + geom.Min(c.downlink.spread(), maxSpread*c.rate) + margin
	c.viewTick = geom.Min(c.steer(c.viewTick, c.now*c.rate-behind, seconds, brisk, gentle), float64(c.tickOf(c.newest)))
}
