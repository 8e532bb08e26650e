package netplay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/channel"
	"github.com/amble/amble/view"
)

// library is a client's copy of the server's catalog.
type library struct {
	kinds  map[uint64]*kind        // by serial
	shapes map[uint64]*level.Level // by hash

	scenery     []byte     // the newest, until it is applied
	sceneryTick int64      // from which that holds; 0 before the first
	hasScenery  bool       // in the world
	tickOffset  amble.Tick // from the server's count to its world's
}

// kind is a definition that the client's world knows.
type kind struct {
	def         amble.CharacterDef
	fingerprint uint64
	abilities   []string // names, in order
}

// maxDownload is the most bytes in a message to a client, which bounds a level that it is sent.
const maxDownload = 1 << 30

// isReady reports whether the client has what it needs to take updates.
func (c *Client) isReady() bool { return c.sceneryTick != 0 }

func (c *Client) takeMessage(kind byte, body []byte) error {
	r, welcomed := &wire.Reader{Data: body}, c.key != key{}
	switch {
	case kind == messageWelcome && !welcomed:
		return c.takeWelcome(r)
	case kind == messageLevel && welcomed && c.world == nil:
		lvl, err := level.Decode(body)
		if err == nil {
			c.world, err = amble.NewWorld(lvl, c.settings)
		}
		return err
	case c.world == nil:
		return channel.ErrMalformed
	case kind == messageGame:
		if c.config.Message != nil {
			c.config.Message(body)
		}
	case kind == messageShape:
		shape, err := level.Decode(body)
		if err != nil {
			return err
		}
		c.shapes[shape.Hash()] = shape
	case kind == messageDefinition:
		return c.takeDefinition(r)
	case kind == messageInUse:
		c.keepOnly(r)
	case kind == messageScenery:
		c.sceneryTick = int64(r.Uvarint())
		c.scenery = append([]byte{}, r.Data...)
	default:
		return channel.ErrMalformed
	}
	return r.Err
}

func (c *Client) takeWelcome(r *wire.Reader) (err error) {
	const mostUpdates = 4096
	c.key = key{r.Fixed(8), r.Fixed(8)}
	c.settings = amble.Settings{Rate: r.Float(), Gravity: geom.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()}}
	updateEvery, updates, maxMessage := r.Uvarint(), r.Uvarint(), r.Uvarint()
	if rate := c.settings.Rate; r.Finish() != nil || !(rate >= 1 && rate <= maxRate) ||
		updateEvery-1 >= maxRate || updates-1 >= mostUpdates || updates&(updates-1) != 0 || maxMessage > maxDownload {
		return channel.ErrMalformed
	}
	c.timing, c.maxMessage = newTiming(c.settings.Rate, int64(updateEvery), int64(updates)), int(maxMessage)
	c.received, c.past = make(ring[update], updates), make(ring[prediction], c.history)
	c.kinds, c.shapes = map[uint64]*kind{}, map[uint64]*level.Level{}
	c.scene = view.DefaultScene()
	if c.config.Level != nil {
		c.world, err = amble.NewWorld(c.config.Level, c.settings)
	}
	return err
}

func (c *Client) takeDefinition(r *wire.Reader) error {
	serial, fingerprint, encoded := r.Uvarint(), r.Fixed(8), r.Bytes()
	var memories []mirror.Memory
	for len(r.Data) > 0 {
		memories = append(memories, mirror.Memory{Name: r.Text(), Hash: r.Fixed(8)})
	}
	if r.Err != nil {
		return r.Err
	}
	k := &kind{}
	err := k.def.UnmarshalBinary(encoded)
	if err == nil {
		k.fingerprint, err = c.world.Define(k.def)
	}
	if err != nil {
		return &ending{ErrMismatch, "the client cannot use one of the server's definitions: " + err.Error()}
	}
	if k.fingerprint != fingerprint {
		return &ending{ErrMismatch, differentMemory(hooks.Memories(c.world, k.fingerprint), memories)}
	}
	k.abilities, c.kinds[serial] = hooks.AbilityNames(c.world, fingerprint), k
	return nil
}

func differentMemory(ours, theirs []mirror.Memory) string {
	if len(ours) < len(theirs) {
		ours, theirs = theirs, ours
	}
	for i, memory := range ours {
		if i >= len(theirs) || memory != theirs[i] {
			return "ability " + strconv.Quote(memory.Name) + " keeps other state in the client than in the server"
		}
	}
	return "the client's abilities have settings that the server's lack"
}

// redefine reminds the world of the definition of a saved character, which it forgets after very many others.
func (c *Client) redefine(saved []byte) {
	for _, k := range c.kinds {
		if bytes.Contains(saved, binary.LittleEndian.AppendUint64(nil, k.fingerprint)) {
			_, _ = c.world.Define(k.def) // it has taken it before
		}
	}
}

// keepOnly forgets what the server has.
func (c *Client) keepOnly(r *wire.Reader) {
	inUse := map[uint64]bool{}
	for len(r.Data) > 0 {
		inUse[r.Fixed(8)] = true
	}
	for serial, k := range c.kinds {
		if !inUse[k.fingerprint] {
			delete(c.kinds, serial)
		}
	}
	for hash := range c.shapes {
		if !inUse[hash] {
			delete(c.shapes, hash)
		}
	}
}

// applyScenery takes the newest scenery once the updates have reached it, and reports whether it did.
func (c *Client) applyScenery(tick int64) bool {
	if c.scenery == nil || tick < c.sceneryTick {
		return false
	}
	r := wire.Reader{Data: c.scenery}
	c.tickOffset, c.scenery, c.hasScenery = amble.Tick(r.Fixed(4)), nil, true
	if err := errors.Join(r.Err, hooks.SetScenery(c.world, r.Data, c.shapes)); err != nil {
		c.fail(&ending{ErrProtocol, "the scenery: " + err.Error()})
	}
	return true
}

// kindOf returns that of a character in the client's world, or nil if the server has dropped it.
func (c *Client) kindOf(id amble.ID) *kind {
	fingerprint := c.world.Fingerprint(id)
	if c.ownKind == nil || c.ownKind.fingerprint != fingerprint {
		c.ownKind = nil
		for _, k := range c.kinds {
			if k.fingerprint == fingerprint {
				c.ownKind = k
			}
		}
	}
	return c.ownKind
}

// checkCharacter compares the player's first definition with the one that the client expects.
func (c *Client) checkCharacter() {
	if c.config.Def == nil || c.checked {
		return
	}
	c.checked = true
	given, err := c.world.CopyDef(c.character)
	wanted := *c.config.Def
	wanted.Untrusted = given.Untrusted
	ours, ourErr := wanted.Values()
	theirs, theirErr := given.Values()
	if err := errors.Join(err, ourErr, theirErr); err != nil {
		c.fail(&ending{ErrMismatch, "the client's character: " + err.Error()})
	} else if path, differs := firstDifference(ours, theirs); differs {
		c.fail(&ending{ErrMismatch, "the client's character differs from the server's in " + strconv.Quote(path[1:])})
	}
}

// firstDifference returns the path of keys, each after a dot, to where two trees of values differ.
func firstDifference(a, b any) (path string, differs bool) {
	switch a := a.(type) {
	case amble.Values:
		b, _ := b.(amble.Values)
		for _, side := range []amble.Values{a, b} {
			for key := range side {
				if under, ok := firstDifference(a[key], b[key]); ok && (!differs || "."+key+under < path) {
					path, differs = "."+key+under, true
				}
			}
		}
		return path, differs
	case []any:
		b, _ := b.([]any)
		for i := range min(len(a), len(b)) {
			if under, ok := firstDifference(a[i], b[i]); ok {
				return "[" + strconv.Itoa(i) + "]" + under, true
			}
		}
		return "", len(a) != len(b)
	}
	return "", a != b
}
