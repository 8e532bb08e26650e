package main

import (
	"context"
	"database/sql"
	"runtime/debug"
	"time"

	"github.com/heroiclabs/nakama-common/runtime"

	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

const (
	linger     = 30 * time.Second // for which a match stays without players
	maxCatchUp = 250 * time.Millisecond
)

// match is a handler and its own state. Nakama calls it on one goroutine, and ends it when it returns nil.
type match struct {
	server     *netplay.Server
	seats      map[string]*seat // by session
	due        time.Time        // of the next step
	lastPlayed time.Time
}

func newMatch(shared *level.Level) (_ *match, err error) {
	m := &match{seats: map[string]*seat{}}
	m.server, err = newGame(shared, m.presenceOf)
	return m, err
}

func (m *match) presenceOf(p *netplay.Player) runtime.Presence {
	for _, s := range m.seats {
		if s.conn != nil && s.conn.Player() == p {
			return s.presence
		}
	}
	return nil
}

func (m *match) MatchInit(context.Context, runtime.Logger, *sql.DB, runtime.NakamaModule, map[string]any) (any, int, string) {
	const maxRate = 60 // of Nakama's loop; a faster world makes several steps in each
	m.due, m.lastPlayed = time.Now(), time.Now()
	return m, min(int(m.server.World().Settings().Rate), maxRate), matchName
}

func (m *match) MatchJoinAttempt(_ context.Context, _ runtime.Logger, _ *sql.DB, _ runtime.NakamaModule, _ runtime.MatchDispatcher,
	_ int64, _ any, _ runtime.Presence, _ map[string]string,
) (any, bool, string) {
	if len(m.seats) >= maxPlayers {
		return m, false, "the match is full"
	}
	return m, true, ""
}

func (m *match) MatchJoin(_ context.Context, _ runtime.Logger, _ *sql.DB, _ runtime.NakamaModule, _ runtime.MatchDispatcher,
	_ int64, _ any, joined []runtime.Presence,
) any {
	for _, presence := range joined {
		m.seats[presence.GetSessionId()] = &seat{presence: presence}
	}
	return m
}

func (m *match) MatchLeave(_ context.Context, _ runtime.Logger, _ *sql.DB, _ runtime.NakamaModule, _ runtime.MatchDispatcher,
	_ int64, _ any, left []runtime.Presence,
) any {
	// Their last packets, such as a goodbye, come with the next loop.
	for _, presence := range left {
		if s := m.seats[presence.GetSessionId()]; s != nil {
			s.left = true
		}
	}
	return m
}

func (m *match) MatchLoop(_ context.Context, log runtime.Logger, _ *sql.DB, _ runtime.NakamaModule, dispatcher runtime.MatchDispatcher,
	_ int64, _ any, messages []runtime.MatchData,
) (state any) {
	defer func() {
		if state == nil {
			m.end(log, dispatcher, "the match is over")
		}
	}()
	defer contain(log)
	for _, message := range messages {
		if s := m.seats[message.GetSessionId()]; s != nil && message.GetOpCode() == opPackets {
			s.receive(m.server, message.GetData())
		}
	}
	for session, s := range m.seats {
		if s.left {
			s.hangUp()
			delete(m.seats, session)
		}
	}
	m.catchUp(dispatcher)
	if len(m.server.Players()) > 0 {
		m.lastPlayed = time.Now()
	} else if time.Since(m.lastPlayed) > linger {
		return nil
	}
	return m
}

// catchUp goes by the clock, as the clients do, since Nakama's ticker drops ticks on a busy machine.
func (m *match) catchUp(dispatcher runtime.MatchDispatcher) {
	now, period := time.Now(), time.Duration(float64(time.Second)/m.server.World().Settings().Rate)
	if now.Sub(m.due) > maxCatchUp {
		m.due = now
	}
	for ; m.due.Sub(now) < period/2; m.due = m.due.Add(period) {
		m.server.Step()
		afterStep(m.server)
		m.flush(dispatcher)
	}
}

func (m *match) flush(dispatcher runtime.MatchDispatcher) {
	for _, s := range m.seats {
		s.flush(dispatcher)
	}
}

func (m *match) MatchTerminate(_ context.Context, log runtime.Logger, _ *sql.DB, _ runtime.NakamaModule, dispatcher runtime.MatchDispatcher,
	_ int64, _ any, _ int,
) any {
	m.end(log, dispatcher, "the server is shutting down")
	return nil
}

func (m *match) MatchSignal(context.Context, runtime.Logger, *sql.DB, runtime.NakamaModule, runtime.MatchDispatcher, int64, any, string) (any, string) {
	return m, ""
}

// end runs the game's Leave for each player, and tells the clients.
func (m *match) end(log runtime.Logger, dispatcher runtime.MatchDispatcher, reason string) {
	defer m.flush(dispatcher)
	defer contain(log)
	m.server.Close(reason)
}

// contain is deferred round game code, since Nakama would let a panic end the whole server.
func contain(log runtime.Logger) {
	if cause := recover(); cause != nil {
		log.Error("match panicked: %v\n%s", cause, debug.Stack())
	}
}
