package netplay

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

// replica is a client's copy of one of its server's worlds. Each part reads only those above it.
type replica struct {
	epoch    byte // counts the server's worlds
	settings amble.Settings
	world    *amble.World // nil until the level has come

	library   library
	receiver  receiver
	predictor predictor
	display   display
}

// open makes the world, once there is a level for it.
func (r *replica) open(lvl *level.Level, k *clock, report *reporter) (err error) {
	if r.world, err = amble.NewWorld(lvl, r.settings); err != nil {
		return err
	}
	r.library = newLibrary(r.world)
	r.receiver = receiver{timing: k.timing, received: make(ring[update], k.updatesKept), names: nameSet{}}
	r.predictor = predictor{
		timing: k.timing, world: r.world, library: &r.library, report: report, scene: view.DefaultScene(),
		past: make(ring[prediction], k.history), around: surroundings{world: r.world, library: &r.library},
	}
	r.display = display{world: r.world, clock: k, receiver: &r.receiver, predictor: &r.predictor}
	return nil
}

// isReady reports whether it has what it needs to take updates.
func (r *replica) isReady() bool { return r.library.sceneryTick != 0 }

// isPlaying reports whether it has begun to predict.
func (r *replica) isPlaying() bool { return r.predictor.tick != 0 }

// takeUpdate decodes one, and passes on what cannot wait for a frame.
func (r *replica) takeUpdate(payload []byte, k *clock, s *sender, report *reporter) error {
	data := wire.Reader{Data: payload}
	if data.Byte() != r.epoch {
		return nil
	}
	u, n, err := r.receiver.take(&data)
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
	if v.pending {
		v.pending, err = false, r.reconcile()
	}
	if p.tick < known || err != nil {
		return 0, err
	}
	p.skipTo(goal - k.inputEvery - 1)
	return int(max(goal-p.tick, 0)), nil
}

// reconcile has the prediction follow the newest update, and the picture ease over to it.
func (r *replica) reconcile() error {
	p, u, before := &r.predictor, r.receiver.newest, r.display.glimpse()
	changed, err := r.library.applyScenery(u.tick)
	if !r.library.hasScenery || err != nil {
		return err
	}
	u.worldTick = r.library.worldTick(u.tick)
	result := p.reconcile(u, &r.receiver.notice, changed)
	if !result.replayed {
		return nil
	}
	if distance := r.display.smooth(&before); result.corrected {
		p.report.corrections = append(p.report.corrections, Correction{u.worldTick, distance, result.cause})
	}
	return nil
}
