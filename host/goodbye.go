package host

import (
	"errors"
	"fmt"
)

// goodbye is what one end says last.
type goodbye struct {
	code   closeCode
	reason string
}

func (g goodbye) Error() string { return g.reason }

const maxReason = 123 // bytes that fit in a WebSocket's closing message

// closeCode is a status code of RFC 6455 or its registry. WebTransport uses the same.
type closeCode uint16

const (
	codeNormal     closeCode = 1000
	codeGoingAway  closeCode = 1001
	codeBadFrame   closeCode = 1002
	codeNotBinary  closeCode = 1003
	codePolicy     closeCode = 1008
	codeTooBig     closeCode = 1009
	codeUnexpected closeCode = 1011
	codeTryLater   closeCode = 1013
)

var (
	shuttingDown = goodbye{codeGoingAway, "the server is shutting down"}
	roomFailed   = goodbye{codeUnexpected, "the room has failed"}
)

var (
	errSlow  = errors.New("the client takes its data too slowly")
	errAbuse = errors.New("not a well-behaved client")
)

// offence is something that no well-behaved end does, as the goodbye that it earns.
type offence goodbye

func (o offence) Error() string { return errAbuse.Error() + ": " + o.reason }
func (o offence) Unwrap() error { return errAbuse }

var errTooBig = offence{codeTooBig, "its message is larger than a packet"}

func closedByOtherEnd(reason string) error {
	if reason == "" {
		return errors.New("closed by the other end")
	}
	return fmt.Errorf("closed by the other end: %q", reason)
}
