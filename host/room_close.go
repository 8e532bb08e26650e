package host

import (
	"fmt"
	"runtime/debug"
	"time"
)

// contain runs game code, and returns whether that came back.
func (r *room) contain(run func()) (returned bool) {
	defer func() {
		if cause := recover(); cause != nil {
			r.host.metrics.panics.Inc()
			r.log.Error("room panicked", "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
		}
	}()
	run()
	return true
}

// isOver starts to close the room once it has been empty for long enough.
func (r *room) isOver(now time.Time) bool {
	if len(r.guests) > 0 || r.players > 0 {
		r.emptySince = now
		return false
	}
	h := r.host
	h.mutex.Lock()
	defer h.mutex.Unlock()
	r.closing = len(r.arriving) == 0 && (h.draining || now.Sub(r.emptySince) >= h.config.Linger)
	return r.closing
}

// close sees everyone off, and gives the game every chance to save, however the room has ended.
func (r *room) close(last goodbye) {
	defer r.unlist()
	r.host.mutex.Lock()
	if !r.closing { // Otherwise they have come for the room that follows.
		r.guests, r.arriving = append(r.guests, r.arriving...), nil
	}
	r.closing = true
	r.host.mutex.Unlock()
	for _, g := range r.guests {
		g.finish(last)
	}
	if r.server != nil {
		// A Leave that panics has taken its player off the list, so the next try goes on with the others.
		for tries := len(r.server.Players()); tries > 0 && len(r.server.Players()) > 0; tries-- {
			r.contain(func() { r.server.Close(last.reason) })
		}
		defer r.log.Info("room closed")
	}
	r.countPlayers(0)
	r.contain(r.recording.close)
	if r.game.Close != nil {
		r.contain(r.game.Close)
	}
}

// unlist frees the name only now that the game has saved. For whoever has come meanwhile, the room opens anew.
func (r *room) unlist() {
	h := r.host
	h.mutex.Lock()
	defer h.mutex.Unlock()
	delete(h.rooms, r.name)
	h.metrics.rooms.Dec()
	if r.begun {
		h.matches.ended++
	}
	if len(r.arriving) > 0 && !h.sealed {
		next := h.openRoom(r.name)
		next.arriving = r.arriving
		next.hasArrivals.Store(true)
		return
	}
	for _, g := range r.arriving {
		g.finish(shuttingDown)
	}
}
