package netplay

import (
	"errors"
	"math/rand/v2"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/netplay/internal/channel"
)

// line is a client's end of one connection.
type line struct {
	link     channel.Link
	nonce    uint32
	stage    stage
	silence  float64 // seconds
	lastSent float64
	ended    *ending
	byeDue   bool
}

type stage uint8

const (
	knocking stage = iota
	greetingServer
	joined
)

const (
	clientTimeout = 10  // seconds
	retryInterval = 0.1 // seconds between knocks or hellos
	clientBurst   = 2   // packets in one flush
)

func newLine(now float64) line { return line{nonce: rand.Uint32(), lastSent: now - retryInterval - 1} }

// fail ends the connection for a cause, unless that is nil.
func (l *line) fail(cause error) {
	if cause == nil || l.ended != nil {
		return
	}
	var known bool
	if l.ended, known = errors.AsType[*ending](cause); !known {
		l.ended = &ending{ErrProtocol, cause.Error()}
	}
	l.byeDue = l.stage != knocking
}

// advance ends a connection that the server has closed or fallen silent on.
func (l *line) advance(seconds, now float64, stream *channel.Stream) {
	// A long frame is no proof of silence: what arrived during it may be yet to come.
	l.silence += geom.Min(seconds, 1)
	switch reason, parted := l.link.Parted(stream, now); {
	case l.ended != nil:
	case parted:
		l.ended = decodeEnding(reason)
	case l.silence > clientTimeout:
		l.ended = &ending{ErrLost, "the server went silent"}
	}
}

func (l *line) takeAnswer(packet []byte, now float64) {
	switch answer, ok := readGreeting(packet); {
	case !ok || answer.nonce != l.nonce || answer.tag == 0:
	case answer.version != ProtocolVersion:
		l.fail(versionMismatch("protocol", ProtocolVersion, uint64(answer.version)))
	default:
		l.link.Tag, l.stage, l.silence, l.lastSent = answer.tag, greetingServer, 0, now-retryInterval-1
	}
}
