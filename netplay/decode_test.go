package netplay

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/levelfile"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

// These fuzzers go straight to one decoder of a game that is under way, and so run far
// more often than FuzzClient and FuzzServer, which play a game for each try.

// midGame returns the two ends after half a second, with the last payload that each sent.
func midGame(f *testing.F) (p *Player, c *Client, inputs, update []byte) {
	floor, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -9, Y: -1, Z: -9}, Max: geom.Vec3{X: 9, Z: 9}}))
	world, _ := amble.NewWorld(&level.Level{}, amble.DefaultSettings())
	platform, _ := world.AddPlatform(amble.DefaultPlatform(floor))
	def, config := amble.DefaultCharacter(), DefaultServerConfig()
	def.Solid, def.Limits.Tracking, def.Limits.Locomotion, def.Limits.TeleportRange = true, true, true, 5
	_, _ = world.Spawn(def, geom.Vec3{X: 1})
	config.Join = func(*Player, []byte) (amble.ID, error) { return world.Spawn(def, geom.Vec3{}) }
	_, _ = world.AddPickup(amble.Pickup{Volume: amble.Volume{Radius: 2}, Respawn: 0.01, Ability: "run"})
	_ = world.Mirror().Apply(mirror.Datum{Name: "round", Audience: uint8(amble.Everyone), Values: amble.Values{"number": 1}})
	_, _ = world.At(31, func() error { return world.EnablePlatform(platform, true) })
	door, _ := world.AddPlatform(amble.DefaultPlatform(floor))
	_ = world.SetPath(door, amble.Waypoint{Offset: geom.Vec3{Y: -2}, Time: 1}, amble.Waypoint{Offset: geom.Vec3{Y: -3}, Time: 1})
	s, _ := NewServer(world, config)
	c, conn := expect.Must(NewClient(ClientConfig{})), s.Accept()
	neighbor, beside := expect.Must(NewClient(ClientConfig{})), s.Accept()
	for tick := range 30 {
		for range neighbor.Advance(1.0 / 60) {
			_ = neighbor.Step(amble.Input{Move: geom.Vec2{X: float64(tick) / 30}, Pressed: amble.ButtonJump})
		}
		neighbor.Flush(beside.Receive)
		beside.Flush(neighbor.Receive)
		for range c.Advance(1.0 / 60) {
			_ = c.Step(amble.Input{Tracked: true, Events: []locomotion.Event{locomotion.MoveAt(geom.Vec3{X: 1})}})
		}
		c.Flush(conn.Receive)
		_ = world.MovePlatform(platform, geom.Pose{Position: geom.Vec3{Z: float64(tick*tick) / 1000}, Rotation: geom.Identity()})
		if s.Step(); conn.player != nil && len(conn.player.payload) > 0 {
			update = slices.Clone(conn.player.payload)
		}
		if tick < 29 { // so that the last update is news
			conn.Flush(c.Receive)
		}
	}
	if all := byte(updateHasState | updateHasPlatforms | updateHasEvents | updateHasIntents); c.Character() == 0 || update[1]&all != all {
		f.Fatal("the client is not playing, or its update lacks a part: ", c.Err(), update[1])
	}
	return conn.player, c, c.session.sender.appendInputs(nil, &c.session.clock, c.session.replica), update
}

func FuzzInputs(f *testing.F) {
	p, _, inputs, _ := midGame(f)
	f.Add(inputs[1:])
	world := p.server.world
	var start amble.Snapshot
	world.Save(&start)
	f.Fuzz(func(t *testing.T, payload []byte) {
		clear(p.slots)
		_ = p.takeInputs(&wire.Reader{Data: payload}) // what came before an error is simulated too
		_ = world.Restore(&start)
		from := world.State(p.character).Position
		for _, slot := range p.slots {
			if slot.tick == 0 {
				continue
			}
			if err := world.SetInput(p.character, slot.input); err != nil {
				t.Fatal(err)
			}
			world.Step()
			p.viewTick = float64(slot.tick) - float64(slot.lag)/viewSteps
			p.Seen().Cast(level.Ray(from), geom.Vec3{X: 5}, level.Filter{Characters: true})
		}
		if state := world.State(p.character); !(state.Head().Distance(from) < 12) {
			t.Fatalf("the head got from %v to %v", from, state.Head())
		}
	})
}

func FuzzUpdate(f *testing.F) {
	_, c, _, payload := midGame(f)
	f.Add(payload)
	s, r := c.session, c.session.replica
	v, p := &r.receiver, &r.predictor
	var start amble.Snapshot
	r.world.Save(&start)
	received, newest, tick, character := slices.Clone(v.received), v.newest.number, p.tick, p.character
	f.Fuzz(func(_ *testing.T, payload []byte) {
		for i, saved := range received {
			v.received[i] = update{number: saved.number, tick: saved.tick, summaries: slices.Clone(saved.summaries), table: slices.Clone(saved.table)}
			v.received[i].readTable()
		}
		_ = r.world.Restore(&start)
		c.report, v.oldest, v.unused = reporter{}, 0, nil
		v.newest, p.tick, p.character, s.clock.predicted = v.update(newest), tick, character, float64(tick)
		if r.takeUpdate(payload, &s.clock, &s.sender, &c.report) == nil {
			_, _ = r.catchUp(&s.clock)
			s.clock.view = float64(v.newest.tick) - 0.5
			c.Self()
			c.Others()
			c.Flush(func([]byte) {})
		}
	})
}

// putOffEverything has the next step run commands of most kinds that a client is sent.
func putOffEverything(f *testing.F, w *amble.World, id amble.ID) {
	platform, ball := w.Platforms()[1].ID, amble.Volume{Radius: 2}
	expect.Must(w.AddWater(amble.Water{Volume: ball, Platform: platform}))
	expect.Must(w.AddGravityField(amble.GravityField{Volume: ball, Strength: 4}))
	_, err := w.At(w.Tick()+1, func() error {
		expect.Must(w.AddTrigger(amble.Trigger{Volume: ball}))
		return errors.Join(
			w.Teleport(id, geom.Vec3{Y: 1}), w.Impulse(id, geom.Vec3{Y: 1}), w.ForceLook(id, 1, 2), w.SetTarget(id, amble.TargetCharacter(id)),
			w.SetPath(platform, amble.Waypoint{Time: 1}), w.MovePlatform(platform, geom.Pose{Rotation: geom.Identity()}), w.Remove(platform),
		)
	})
	expect.OK(f, err)
}

// FuzzMessage finds new code so often that it needs -fuzzminimizetime, as make fuzz gives it.
func FuzzMessage(f *testing.F) {
	p, c, _, _ := midGame(f)
	s, r := p.server, c.session.replica
	putOffEverything(f, s.world, p.character)
	p.feed, p.uploads = newFeed(), newUploads(nil)
	p.feedProps()
	f.Add(byte(messageProps), slices.Clone(s.batch))
	shape := s.catalog.encode(&upload{identity: 1, shape: s.world.Level()}, s.tick)
	f.Add(byte(messageChunk), shape[:len(shape)-4])
	f.Add(byte(messageChunk), append(wire.AppendCount([]byte{1, 0, 0, 0, 0, 0, 0, 0}, len(shape)), shape...))
	f.Add(byte(messageWorld), fields.AppendStruct(p.level.appendReference([]byte{1}, p.level.shape), s.world.Settings()))
	f.Add(byte(messageInUse), make([]byte, 8))
	f.Add(byte(messageForget), make([]byte, 8))
	for _, e := range s.catalog.definitions {
		r := wire.Reader{Data: e.data}
		r.Uvarint()
		f.Add(r.Byte(), r.Data)
	}
	var start amble.Snapshot
	_ = r.world.Restore(&r.predictor.confirmed)
	r.world.Save(&start)
	shapes, kinds, saved := c.session.downloads.shapes, r.library.kinds, r.predictor.past.at(r.predictor.tick).saved
	f.Fuzz(func(_ *testing.T, kind byte, body []byte) {
		c.session.downloads = downloads{shapes: maps.Clone(shapes), awaited: map[uint64]float64{}}
		c.session.replica, r.scenery, r.library.kinds = r, newScenery(&c.session.downloads), maps.Clone(kinds)
		_ = r.world.Restore(&start)
		r.world.Save(&r.predictor.confirmed)
		if kind == messageChunk && levelfile.Is(body) { // a level without its checksum, which no mutation would get past
			whole := binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
			body = append(wire.AppendCount([]byte{1, 0, 0, 0, 0, 0, 0, 0}, len(whole)), whole...)
		}
		if c.takeMessage(kind, body) == nil && c.build(1) == nil && r.scenery.reach(math.MaxInt64) && r.predictor.rewind(r.receiver.newest, saved, nil) == nil {
			r.predictor.lacksGround()
			r.world.Step()
			r.world.Step()
		}
		c.Progress()
	})
}
