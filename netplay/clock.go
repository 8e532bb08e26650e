package netplay

import (
	"math"

	"github.com/amble/amble/geom"
)

// clock is a client's times, in the server's ticks. It predicts far enough ahead
// that its inputs arrive in time, and draws the others far enough behind that it
// has an update on either side. None is a feedback loop: each is the client's own
// time plus an offset that it has lately measured.
type clock struct {
	*timing
	now, frameTime, extraBuffer float64 // seconds

	predicted, server, view float64

	uplink, downlink envelope
	newest           int64   // the tick of the newest update
	newestTakenAt    float64 // the time of the frame that took it; 0 until then
	echoed           float64 // when a packet that has just been answered would have left, had the server not held it

	lossStep          byte    // as the server last sent it
	roundTrip, buffer float64 // seconds
}

// maxSpread is the most seconds of jitter that a clock makes room for.
const maxSpread = 0.25

// leastSamples is how many a client waits for before it predicts.
const leastSamples = 3

// takeEcho hears that a packet which left at a time arrived some ticks before an update's.
func (k *clock) takeEcho(sentAt float64, tick int64, age uint64) {
	if age > uint64(k.history) || sentAt == 0 {
		return
	}
	k.uplink.add(float64(tick-int64(age))-sentAt*k.rate, stretchOf(k.now, uplinkStretch), maxSpread*k.rate)
	k.echoed = sentAt + (float64(age)-1)/k.rate
}

// takeUpdate measures how long the update before a new one had to last.
func (k *clock) takeUpdate(tick int64) {
	lasted := tick - k.updateEvery
	if k.newest != 0 { // a longer gap is an outage or a hidden tab, and no reason to draw late
		lasted = max(k.newest, tick-k.ticks(maxUpdateGap)-k.updateEvery)
	}
	k.downlink.add(k.now*k.rate-float64(lasted), stretchOf(k.now, downlinkStretch), 2*maxSpread*k.rate)
	k.newest, k.newestTakenAt = tick, 0
}

// heldFor returns the seconds since a frame took the newest update.
func (k *clock) heldFor() float64 {
	if k.newestTakenAt == 0 {
		return 0
	}
	return k.now - k.newestTakenAt
}

// advance starts a frame, and reports whether the time of prediction is known.
func (k *clock) advance(now, seconds float64) bool {
	k.now, k.frameTime = now, seconds
	if k.echoed != 0 && seconds < maxUpdateGap { // a long frame says nothing of the link
		k.roundTrip = smoothed(k.roundTrip, geom.Max(now-k.echoed, 0))
	}
	if k.echoed = 0; k.newestTakenAt == 0 {
		k.newestTakenAt = now
	}
	if k.downlink.samples > 0 {
		const margin = 1 // tick
		behind := k.downlink.mean + geom.Min(k.downlink.spread(), maxSpread*k.rate) + margin
		k.view = geom.Min(k.steer(k.view, now*k.rate-behind, brisk, gentle), float64(k.newest))
	}
	if k.uplink.samples < leastSamples && k.predicted == 0 {
		return false
	}
	k.advancePrediction()
	return true
}

func (k *clock) advancePrediction() {
	const tail = 1.5 // times the worst jitter seen, for what has not been
	_, awaited := k.inputCopies()
	buffer := tail*geom.Min(k.uplink.spread(), maxSpread*k.rate) + float64(awaited*k.inputEvery+1) + k.extraBuffer*k.rate
	arrival := k.now*k.rate + k.uplink.mean
	if k.predicted = k.steer(k.predicted, arrival+buffer, gentle, brisk); k.predicted < arrival+1 {
		k.predicted = arrival + buffer // most inputs would be late, which is worse than a jump
	}
	k.server, k.buffer = k.steer(k.server, arrival-k.roundTrip/2*k.rate, brisk, brisk), buffer/k.rate
}

// inputCopies returns how many packets carry each input, and for how many of those the server should wait.
func (k *clock) inputCopies() (sent, awaited int64) {
	const usual, heavyLoss = 3, 0.1
	switch {
	case k.lossStep == 0:
		return usual, 1
	case float64(k.lossStep) < heavyLoss*lossSteps:
		return usual, usual
	}
	return maxInputCopies, maxInputCopies
}

// Shares of its speed by which a clock is steered: briskly out of danger, and gently back.
const (
	brisk  = 0.1
	gentle = 0.02
)

// steer moves a time on by a frame, a little slower or faster to meet a goal.
// From far off it jumps or waits. It never goes back.
func (k *clock) steer(time, goal, slower, faster float64) float64 {
	step := k.frameTime * k.rate
	off := goal - (time + step)
	if math.Abs(off) > maxSpread*k.rate || time == 0 {
		return geom.Max(time, goal)
	}
	return time + step + geom.Clamp(off, -slower*step, faster*step)
}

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
