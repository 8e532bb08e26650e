package netplay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/netplay"
)

func numbered(count, size int) (messages []string) {
	for i := range count {
		messages = append(messages, fmt.Sprint(i, strings.Repeat(".", size)))
	}
	return messages
}

func TestMessagesBeforeAGoodbyeArrive(t *testing.T) {
	endings := map[string]func(*room, *seat){
		"close": func(r *room, _ *seat) { r.server.Close("bye") },
		"kick":  func(_ *room, s *seat) { s.conn.Player().Kick("bye") },
	}
	for _, c := range []struct {
		link netsim.Conditions
		sent []string
	}{{steady, numbered(1, 10)}, {steady, numbered(30, 100_000)}, {jittery, numbered(40, 1000)}, {lossy, numbered(40, 1000)}} {
		for name, end := range endings {
			r := newRoom(t, yard(10))
			s := r.join(c.link)
			for _, message := range c.sent {
				r.server.Broadcast([]byte(message))
			}
			end(r, s)
			r.run(0.2)
			if wantError(t, s.Err(), netplay.ErrClosed, "bye"); !slices.Equal(s.messages, c.sent) {
				t.Errorf("%s over %+v: %d of %d messages", name, c.link, len(s.messages), len(c.sent))
			}
		}
	}
}

func TestAClientsLastMessagesArrive(t *testing.T) {
	for _, link := range []netsim.Conditions{steady, jittery, lossy} {
		var heard []string
		r := newRoom(t, yard(10), func(c *netplay.ServerConfig) {
			c.Message = func(_ *netplay.Player, m []byte) { heard = append(heard, string(m)) }
		})
		s, sent := r.join(link), numbered(60, 1000)
		for _, message := range sent {
			expect.OK(t, s.Send([]byte(message)))
		}
		s.Close()
		if r.run(0.2); !slices.Equal(heard, sent) || len(r.left) != 1 {
			t.Errorf("%+v: %d of %d messages; left %v", link, len(heard), len(sent), r.left)
		}
	}
}
