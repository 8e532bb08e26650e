package engine_test

import (
	"testing"

	"github.com/amble/amble/bridge/internal/engine"
)

type lamp struct{ closed bool }

func (l *lamp) Close() { l.closed = true }

func statusOf(call func()) (status engine.Status) {
	defer func() {
		if cause := recover(); cause != nil {
			status, _ = engine.Explain(cause)
		}
	}()
	call()
	return engine.OK
}

func TestAHandleIsGoodForOneObjectInOneEngine(t *testing.T) {
	var e, other engine.Engine
	dropped := new(lamp)
	stale := e.Keep(dropped)
	e.Drop(stale, "lamp")
	good, foreign, text := e.Keep(new(lamp)), other.Keep(new(lamp)), e.Keep("text")
	if !dropped.closed || e.Len() != 2 {
		t.Errorf("closed is %v with %d objects, want true with 2", dropped.closed, e.Len())
	}
	for name, handle := range map[string]engine.Handle{"null": 0, "stale": stale, "foreign": foreign, "wild": 1<<64 - 1, "text": text} {
		if got := statusOf(func() { engine.Object[*lamp](&e, handle, "lamp") }); got != engine.BadHandle {
			t.Errorf("a %s handle gave status %d, want %d", name, got, engine.BadHandle)
		}
	}
	if got := statusOf(func() { engine.Object[*lamp](&e, good, "lamp") }); got != engine.OK || good >= 1<<53 {
		t.Errorf("handle %#x gave status %d, want 53 bits and 0", good, got)
	}
}
