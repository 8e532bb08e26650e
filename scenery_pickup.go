package amble

import (
	"cmp"
	"errors"
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// Pickup is a volume that characters claim by touching it: a coin, a boost, a pad or a button.
// Claims are settled at the end of a tick, in order of ID, so of two who reach it together exactly
// one gets it. The winner reports [EventClaim]. A client predicts its own claims.
type Pickup struct {
	Name string `key:"name"`
	Volume
	Layer level.Layer `key:"layer" range:"0 31"`

	Button  Buttons `key:"button"`                // to press while touching it; 0 for none
	Manual  bool    `key:"manual"`                // only [Character.Claim] claims it
	Respawn float64 `key:"respawn" range:"0 1e5"` // seconds from a claim until it can be claimed again; 0 for never
	Shared  bool    `key:"shared"`                // a pad: it is never used up, and each who comes into it gets it

	// What a claim does. Leave any of them zero.
	Ability  string    `key:"ability"`                 // of the winner's, which is started or renewed
	Launch   geom.Vec3 `key:"launch" range:"-1e6 1e6"` // becomes the winner's velocity
	Platform ID        `key:"platform"`                // sets off along its path, as by [World.StartPath]
}

// PickupState is a pickup as it is now.
type PickupState struct {
	Pickup
	Ready     bool // to be claimed on the next tick
	ClaimedBy ID   // last; 0 if none has, or it is shared
	ClaimedAt Tick
}

type pickup struct {
	Pickup
	shape trigger
}

// lastClaim is a pickup's status.
type lastClaim struct {
	ClaimedBy ID   `key:"claimed_by"`
	ClaimedAt Tick `key:"claimed_at"`
}

var pickupKind = defineScenery("pickup", func() thing { return new(pickup) })

// AddPickup adds a pickup until [World.Remove].
func (w *World) AddPickup(def Pickup) (ID, error) {
	if _, ok := w.PlatformDef(def.Platform); !ok && def.Platform != 0 {
		return 0, fields.Under("platform", noSuch("platform", def.Platform))
	}
	return w.add(pickupKind, &pickup{Pickup: def})
}

// Pickup returns a pickup, if there is one with that ID. [Scenery] lists them.
func (w *World) Pickup(id ID) (PickupState, bool) {
	if found := w.scenery.find(id); found != nil && found.kind == pickupKind {
		p := found.thing.(*pickup)
		return PickupState{p.Pickup, p.isReady(found.lastClaim, w.tick+1, w.settings.Rate), found.ClaimedBy, found.ClaimedAt}, true
	}
	return PickupState{}, false
}

func (p *pickup) prepare() error {
	if p.Shared && p.Respawn != 0 {
		return errors.New("a shared pickup is never used up, so it has no respawn")
	}
	p.shape.Volume, p.shape.Layer = p.Volume, p.Layer
	return cmp.Or(fields.Check(p.Pickup), p.shape.prepare())
}

func (p *pickup) place() (geom.Box, level.Layers) { return p.shape.place() }

func (p *pickup) holds(c *Character) (string, bool) {
	return p.Name, c.isInside(&p.shape, c.presence())
}

func (p *pickup) isReady(last lastClaim, tick Tick, rate float64) bool {
	return last.ClaimedBy == 0 || p.Respawn > 0 && float64(tick-last.ClaimedAt) >= geom.Max(math.RoundToEven(p.Respawn*rate), 1)
}
