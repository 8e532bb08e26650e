package netplay

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/amble/amble/netplay/internal/channel"
)

// A connection goes through these stages:
//
//  1. The client knocks, and the server answers with a random tag. Every later
//     packet starts with it, so a forged address gets nothing but the answer.
//  2. The client repeats a hello until the server replies on the reliable stream
//     with a welcome, its world, the level, definitions and props.
//  3. The client sends its latest inputs, each several times over, with a hash of
//     the state that it predicts from them. The server sends updates: the others,
//     as differences from an update that the client has acknowledged, and the
//     client's own state for as long as the hashes do not agree.

// ProtocolVersion rises whenever packets change. A client and its server must have the same.
const ProtocolVersion = 2

// Limits on sizes, in bytes.
const (
	MaxPacket = channel.MaxPacket // 1200, which fits in a datagram on any path
	MaxToken  = 4096
)

// MaxLevels is the most in [ClientConfig.Levels].
const MaxLevels = 1024

// Why a connection ended. Errors wrap these, with the details.
var (
	ErrLost     = errors.New("connection lost")    // [Client.Reconnect] may help
	ErrMismatch = errors.New("incompatible")       // in version, level, definition or ability
	ErrRefused  = errors.New("refused")            // by [ServerConfig.Join], or for want of room
	ErrClosed   = errors.New("connection closed")  // on purpose, by either end
	ErrProtocol = errors.New("protocol violation") // by a malformed packet, or past a limit
)

// byeCodes gives those errors their numbers on the wire.
var byeCodes = [...]error{ErrClosed, ErrLost, ErrMismatch, ErrRefused, ErrProtocol}

// ending is one of those errors with its details.
type ending struct {
	kind   error
	detail string
}

func (e *ending) Error() string { return e.kind.Error() + ": " + e.detail }
func (e *ending) Unwrap() error { return e.kind }

func (e *ending) encode() []byte {
	code := 0
	for i, kind := range byeCodes {
		if e.kind == kind { //nolint:errorlint // it is never wrapped
			code = i
		}
	}
	return append([]byte{byte(code)}, e.detail...)
}

// decodeEnding keeps only what is safe to print.
func decodeEnding(data []byte) *ending {
	if len(data) == 0 || int(data[0]) >= len(byeCodes) {
		return &ending{ErrClosed, "no reason given"}
	}
	return &ending{byeCodes[data[0]], strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return utf8.RuneError
		}
		return r
	}, string(data[1:]))}
}

// greeting is a knock or its answer. Its form is the same in every version, so that a mismatch can be named.
type greeting struct {
	version uint16
	nonce   uint32 // the client's, which tells this attempt from earlier ones
	tag     uint32 // the server's; 0 in a knock
}

const (
	greetingMagic = "AMBN"
	greetingSize  = len(greetingMagic) + 10
	tagBit        = 0x80 // set in every tag, and not in the magic
)

func (g greeting) append(dst []byte) []byte {
	dst = binary.LittleEndian.AppendUint16(append(dst, greetingMagic...), g.version)
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(dst, g.nonce), g.tag)
}

func readGreeting(packet []byte) (greeting, bool) {
	if len(packet) != greetingSize || string(packet[:len(greetingMagic)]) != greetingMagic {
		return greeting{}, false
	}
	body, order := packet[len(greetingMagic):], binary.LittleEndian
	return greeting{order.Uint16(body), order.Uint32(body[2:]), order.Uint32(body[6:])}, true
}

// IsKnock reports whether a packet is one that starts a connection. A server
// without connections of its own, as over UDP, need call [Server.Accept] for no other.
func IsKnock(packet []byte) bool {
	g, ok := readGreeting(packet)
	return ok && g.tag == 0
}

func versionMismatch(what string, client, server uint64) *ending {
	return &ending{ErrMismatch, "the client has " + what + " version " + decimal(client) + " and the server " + decimal(server)}
}

func decimal(n uint64) string { return strconv.FormatUint(n, 10) }

// key lets a client take up its player again.
type key [2]uint64

// The kinds of a client's payload. A server's is always an update.
const (
	payloadHello = iota
	payloadInputs
)

// The kinds of message on the stream.
const (
	messageGame = iota
	messageWelcome
	messageWorld
	messageChunk
	messageForget
	messageDefinition
	messageInUse
	messageProps
)

// What the two ends must agree on about time, in seconds.
const (
	inputRate     = 30  // packets of input a second
	maxPrediction = 2   // that a client runs ahead of its newest update
	holdTime      = 0.3 // for which the last input stands in for missing ones
	maxUpdateGap  = 0.25
	maxRate       = 1000 // ticks a second

	viewSteps      = 64   // in a tick, for the time at which a client drew the others
	heldSteps      = 1000 // in a second, for how long a client has had an update
	maxInputCopies = 5
)

// timing is those in ticks. Ticks here are the server's own count, which goes on when its world is restored.
type timing struct {
	rate        float64
	updateEvery int64
	updatesKept int64 // at each end; a power of two
	inputEvery  int64
	history     int64 // of the client's predictions; a power of two
	hold        int64
}

func newTiming(rate float64, updateEvery, updates int64) timing {
	t := timing{rate: rate, updateEvery: updateEvery, updatesKept: updates}
	const leastHistory = 32
	t.inputEvery, t.hold = t.ticks(1.0/inputRate), t.ticks(holdTime)
	t.history = powerOfTwo(max(t.ticks(maxPrediction), leastHistory))
	return t
}

// ticks returns the nearest number of ticks, but at least one.
func (t *timing) ticks(seconds float64) int64 { return max(int64(math.Round(seconds*t.rate)), 1) }

// maxInputs returns the most that one payload holds.
func (t *timing) maxInputs() int64 { return maxInputCopies*t.inputEvery + 1 }

func powerOfTwo(least int64) int64 { return 1 << bits.Len64(uint64(least-1)) }

// widen returns the number nearest to near that has these low 16 bits.
func widen(low uint64, near int64) int64 { return near + int64(int16(uint16(low)-uint16(near))) }

// Stats describes one connection. Counts run from its player's joining.
type Stats struct {
	Sent, Received uint64  // bytes of packets
	RoundTrip      float64 // seconds from sending a packet to the frame or tick that takes its answer
	Loss           float64 // the share of the client's recent packets that did not arrive
	Buffer         float64 // seconds that an input waits on the server before its tick
	Corrections    uint64  // on a client, see [Correction]; on a server, how often a client's prediction went wrong
}
