package main

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heroiclabs/nakama-common/runtime"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/netplay"
)

// nakama calls a handler as the server does, and carries its match data.
type nakama struct {
	runtime.Initializer
	runtime.MatchDispatcher
	t       *testing.T
	handler runtime.Match
	state   any
	period  time.Duration
	users   []*user
	inbox   []runtime.MatchData
	log     logger
}

type logger struct {
	runtime.Logger
	errors int
}

func (l *logger) Error(string, ...any) { l.errors++ }

// user is a session, and a client that walks forward.
type user struct {
	runtime.MatchData
	name    string
	client  *netplay.Client
	greeted string
}

func (u *user) GetSessionId() string { return u.name }
func (u *user) GetUsername() string  { return u.name }

type message struct {
	*user
	data []byte
}

func (message) GetOpCode() int64  { return opPackets }
func (m message) GetData() []byte { return m.data }

type (
	rpc     = func(context.Context, runtime.Logger, *sql.DB, runtime.NakamaModule, string) (string, error)
	creator = func(context.Context, runtime.Logger, *sql.DB, runtime.NakamaModule) (runtime.Match, error)
)

func (*nakama) RegisterRpc(string, rpc) error { return nil }

func (n *nakama) RegisterMatch(_ string, create creator) (err error) {
	n.handler, err = create(n.t.Context(), nil, nil, nil)
	return err
}

func (*nakama) BroadcastMessage(_ int64, bundle []byte, to []runtime.Presence, _ runtime.Presence, _ bool) error {
	for len(bundle) > 0 {
		end := 2 + int(binary.LittleEndian.Uint16(bundle))
		to[0].(*user).client.Receive(bundle[2:end])
		bundle = bundle[end:]
	}
	return nil
}

// inMatch runs a test on a clock of its own.
func inMatch(t *testing.T, test func(*testing.T, *nakama)) {
	synctest.Test(t, func(t *testing.T) {
		n := &nakama{t: t}
		if err := InitModule(t.Context(), nil, nil, nil, n); err != nil {
			t.Fatal(err)
		}
		state, rate, _ := n.handler.MatchInit(t.Context(), nil, nil, nil, nil)
		n.state, n.period = state, time.Second/time.Duration(rate)
		test(t, n)
	})
}

func (n *nakama) join(name string) *user {
	u := &user{name: name}
	u.client, _ = netplay.NewClient(netplay.ClientConfig{Token: []byte("admin"), Message: func(m []byte) { u.greeted = string(m) }})
	n.enter(u)
	return u
}

func (n *nakama) enter(u *user) {
	n.state = n.handler.MatchJoin(n.t.Context(), nil, nil, nil, n, 0, n.state, []runtime.Presence{u})
	n.users = append(n.users, u)
}

func (n *nakama) leaveAll() {
	for _, u := range n.users {
		n.state = n.handler.MatchLeave(n.t.Context(), nil, nil, nil, n, 0, n.state, []runtime.Presence{u})
	}
	n.users = nil
}

func (n *nakama) flush(u *user) {
	u.client.Flush(func(packet []byte) { n.inbox = append(n.inbox, message{u, append([]byte(nil), packet...)}) })
}

func (n *nakama) play(duration time.Duration) {
	for tick := int64(0); tick < int64(duration/n.period) && n.state != nil; tick++ {
		time.Sleep(n.period)
		for _, u := range n.users {
			for range u.client.Advance(n.period.Seconds()) {
				_ = u.client.Step(amble.Input{Move: geom.Vec2{Y: 1}}) // the input is good
			}
			n.flush(u)
		}
		n.state, n.inbox = n.handler.MatchLoop(n.t.Context(), &n.log, nil, nil, n, tick, n.state, n.inbox), nil
	}
}

func (n *nakama) server() *netplay.Server { return n.handler.(*match).server }

func TestPlayersAreWhoNakamaSaysAndTheServerKnowsTheWall(t *testing.T) {
	inMatch(t, func(t *testing.T, n *nakama) {
		n.join("ann")
		n.join("bo")
		n.play(6 * time.Second)
		for _, u := range n.users {
			const atTheWall = -10 + 0.3
			at := n.server().World().State(u.client.Character()).Position
			if math.Abs(at.Z-atTheWall) > 0.03 || len(u.client.Others()) != 1 || u.client.Stats().Corrections > 0 || u.greeted != "welcome, "+u.name {
				t.Errorf("%s is at %v, sees %d, was told %q, and has %+v", u.name, at, len(u.client.Others()), u.greeted, u.client.Stats())
			}
		}
		if n.handler.MatchTerminate(t.Context(), nil, nil, nil, n, 0, n.state, 0) != nil || !errors.Is(n.users[0].client.Err(), netplay.ErrClosed) {
			t.Errorf("after a shutdown the client has %v", n.users[0].client.Err())
		}
	})
}

func TestAPlayerReconnectsInTheSameSessionOrAnother(t *testing.T) {
	inMatch(t, func(t *testing.T, n *nakama) {
		u := n.join("ann")
		n.play(time.Second)
		character := u.client.Character()
		for _, session := range []string{"ann", "ann again"} {
			if session != u.name {
				n.leaveAll()
				n.enter(&user{name: session, client: u.client})
			}
			u.client.Reconnect()
			before := u.client.Stats().Received
			if n.play(time.Second); u.client.Character() != character || u.client.Stats().Received == before || len(n.server().Players()) != 1 {
				t.Errorf("in session %q the player has character %d, and %v", session, u.client.Character(), u.client.Err())
			}
		}
	})
}

func TestAGoodbyeCountsAndAnEmptyMatchEnds(t *testing.T) {
	inMatch(t, func(t *testing.T, n *nakama) {
		u := n.join("ann")
		n.play(2 * linger)
		u.client.Close()
		n.flush(u)
		n.leaveAll()
		if n.play(time.Second); len(n.server().Players()) > 0 || n.state == nil {
			t.Errorf("a second after the goodbye: %d players, and state %v", len(n.server().Players()), n.state)
		}
		if n.play(linger); n.state != nil {
			t.Error("the empty match goes on")
		}
	})
}

func TestAPanicEndsOneMatch(t *testing.T) {
	inMatch(t, func(t *testing.T, n *nakama) {
		u := n.join("ann")
		n.play(time.Second)
		n.inbox = append(n.inbox, nil)
		if n.play(time.Second); n.state != nil || n.log.errors != 1 || u.client.Err() == nil {
			t.Errorf("state %v, %d errors logged, and the client has %v", n.state, n.log.errors, u.client.Err())
		}
	})
}
