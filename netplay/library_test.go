package netplay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// One program has one set of abilities, so the server's message is changed to be what another would send.
func TestAnAbilityThatDiffersIsNamed(t *testing.T) {
	def := amble.DefaultCharacter()
	def.Abilities = []amble.Ability{ability.DefaultDash()}
	encoded, _ := def.MarshalBinary()
	renamed := bytes.ReplaceAll(encoded[:len(encoded)-8], []byte("dash"), []byte("dish"))
	renamed = binary.LittleEndian.AppendUint64(renamed, wire.Hash(0, renamed))

	for want, change := range map[string]func(message []byte){
		`no ability is registered as "dish"`: func(m []byte) { copy(m[bytes.Index(m, encoded):], renamed) },
		`ability "dash" keeps other state`: func(m []byte) {
			m[bytes.Index(m, encoded)-4]++ // in the fingerprint
			m[len(m)-1]++                  // in the hash of the last ability's state
		},
	} {
		world, _ := amble.NewWorld(&level.Level{}, amble.DefaultSettings())
		config := DefaultServerConfig()
		config.Join = func(p *Player, _ []byte) (amble.ID, error) {
			id, err := world.Spawn(def, geom.Vec3{})
			p.server.catalog.definitionOf(p.server, id)
			change(p.server.catalog.definitions[0].data)
			return id, err
		}
		server, _ := NewServer(world, config)
		client, conn := expect.Must(NewClient(ClientConfig{})), server.Accept()
		for range 30 {
			client.Advance(1.0 / 60)
			client.Flush(conn.Receive)
			server.Step()
			conn.Flush(client.Receive)
		}
		if err := client.Err(); !errors.Is(err, ErrMismatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want a mismatch with %q", err, want)
		}
	}
}
