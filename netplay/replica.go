package netplay

import (
	"bytes"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/view"
)

// replica is a client's copy of one of its server's worlds. Each part reads only those above it.
type replica struct {
	epoch    byte // counts the server's worlds
	settings amble.Settings
	level    uint64         // its identity
	world    *amble.World   // nil until the level has come and been built
	early    []func() error // takes the messages that need it

	library   library
	scenery   scenery
	receiver  receiver
	predictor predictor
	display   display
}

// open makes the world, if the level has just been built.
func (r *replica) open(d *downloads, k *clock, report *reporter) (err error) {
	lvl := d.shapes[r.level]
	if lvl == nil || r.level == 0 || r.world != nil {
		return nil
	}
	if r.world, err = amble.NewWorld(lvl, r.settings); err != nil {
		return err
	}
	r.library = library{world: r.world, kinds: map[uint64]*kind{}}
	r.receiver = receiver{timing: k.timing, received: make(ring[update], k.updatesKept), names: nameSet{}}
	r.predictor = predictor{
		timing: k.timing, world: r.world, library: &r.library, scenery: &r.scenery, report: report, scene: view.DefaultScene(),
		past: make(ring[prediction], k.history), around: surroundings{world: r.world, library: &r.library},
	}
	r.world.Save(&r.predictor.confirmed)
	r.display = display{world: r.world, clock: k, receiver: &r.receiver, predictor: &r.predictor}
	for ; err == nil && len(r.early) > 0; r.early = r.early[1:] {
		err = r.early[0]()
	}
	r.early = nil
	return err
}

// takeDefinitions takes a message for the library.
func (r *replica) takeDefinitions(kind byte, body []byte) error {
	if r.world == nil {
		kept := bytes.Clone(body)
		r.early = append(r.early, func() error { return r.takeDefinitions(kind, kept) })
		return nil
	}
	data := &wire.Reader{Data: body}
	if kind == messageDefinition {
		return r.library.takeDefinition(data)
	}
	r.library.keepOnly(data)
	return data.Err
}

// isReady reports whether it has what it needs to take updates.
func (r *replica) isReady() bool { return r.world != nil && r.scenery.received > 0 }

// isPlaying reports whether it has begun to predict.
func (r *replica) isPlaying() bool { return r.predictor.tick != 0 }

// takeUpdate decodes one, and passes on what cannot wait for a frame.
func (r *replica) takeUpdate(payload []byte, k *clock, s *sender, report *reporter) error {
	data := wire.Reader{Data: payload}
	if data.Byte() != r.epoch {
		return nil
	}
	u, n, err := r.receiver.take(&data, k.view)
	if u == nil {
		return err
	}
	if n.echo.age != 0 {
		k.takeEcho(s.sentAt[n.echo.sequence], u.tick, n.echo.age)
	}
	if u == r.receiver.newest {
		k.takeUpdate(u.tick)
		k.lossStep = n.lossStep
		report.hear(n.events, u.tick)
	}
	return nil
}

// catchUp acts on the newest update, brings the prediction to within a few ticks of the clock, and
// returns how many those are. It simulates at most twice the history, however long the client has been away.
func (r *replica) catchUp(k *clock) (due int, err error) {
	p, v := &r.predictor, &r.receiver
	known, goal := v.newest.tick, int64(math.Floor(k.predicted))
	if goal-known >= k.history-1 { // too far to see; a later update will do
		return 0, nil
	}
	if p.tick != 0 && known-p.tick < k.history/2 {
		p.skipTo(known)
	}
	if v.pending && !r.awaitsProps(k) {
		v.pending, err = false, r.reconcile()
	}
	if p.tick < known || err != nil {
		return 0, err
	}
	p.skipTo(goal - k.inputEvery - 1)
	return int(max(goal-p.tick, 0)), nil
}

// awaitsProps reports whether the newest update should wait for the stream. Play begins only when nothing is missing.
func (r *replica) awaitsProps(k *clock) bool {
	const patience = 0.3 // seconds, in which a lost packet is mostly sent again
	behind := r.scenery.received < r.receiver.notice.batches
	if !r.isPlaying() {
		return behind || len(r.scenery.downloads.awaited) > 0
	}
	return behind && r.receiver.newest.tick-r.predictor.settled < k.ticks(patience)
}

// reconcile has the prediction follow the newest update, and the picture ease over to it.
func (r *replica) reconcile() error {
	p, u, before := &r.predictor, r.receiver.newest, r.display.glimpse()
	result, err := p.reconcile(u, &r.receiver.notice)
	if !result.replayed {
		return err
	}
	if distance := r.display.smooth(&before); result.corrected {
		p.report.corrections = append(p.report.corrections, Correction{u.worldTick, distance, result.cause})
	}
	return nil
}
