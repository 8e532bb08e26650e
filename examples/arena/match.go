package main

import (
	"encoding/json"
	"errors"
	"log/slog"
	"regexp"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

const (
	fullHealth  = 3  // hits
	reloadTicks = 20 // between shots
	shotRange   = 50 // metres
	knockback   = 4  // metres per second
	spawnRadius = 12 // metres
)

// match is one room's game.
type match struct {
	world  *amble.World
	spawns int
}

// fighter is what the game knows of a player.
type fighter struct {
	name          string
	health, score int
	loadedAt      amble.Tick
}

// hit is the message that every client gets when a shot lands.
type hit struct {
	Shooter string `json:"shooter"`
	Target  string `json:"target"`
	Health  int    `json:"health"` // the target's
	Score   int    `json:"score"`  // the shooter's
}

func openMatch(arena *level.Level) (host.Room, error) {
	world, err := amble.NewWorld(arena, amble.DefaultSettings())
	m := &match{world: world}
	config := netplay.DefaultServerConfig()
	config.MaxPlayers, config.Join = 16, m.join
	return host.Room{World: world, Net: config, AfterStep: m.afterStep}, err
}

var goodName = regexp.MustCompile(`^\w{1,16}$`)

// join is where a real game would check a signed ticket.
func (m *match) join(p *netplay.Player, token []byte) (amble.ID, error) {
	if !goodName.Match(token) {
		return 0, errors.New("the token must be a name of 1 to 16 letters and digits")
	}
	p.Data = &fighter{name: string(token), health: fullHealth}
	position, heading := m.nextSpawn()
	return m.world.Spawn(amble.DefaultCharacter(), position, amble.WithHeading(heading))
}

// nextSpawn goes round a circle, facing its middle.
func (m *match) nextSpawn() (position geom.Vec3, heading float64) {
	m.spawns++
	heading = float64(m.spawns%16) * 360 / 16
	forward, _ := geom.HeadingAxes(geom.Vec3{Y: 1}, heading)
	return forward.Scale(-spawnRadius), heading
}

func (m *match) afterStep(server *netplay.Server) {
	for _, p := range server.Players() {
		f := p.Data.(*fighter)
		if p.Input().Pressed&amble.ButtonGame != 0 && m.world.Tick() >= f.loadedAt {
			f.loadedAt = m.world.Tick() + reloadTicks
			if err := m.fire(p); err != nil {
				slog.Error("shot failed", "cause", err)
			}
		}
	}
}

// fire judges a shot against the world as its shooter saw it.
func (m *match) fire(p *netplay.Player) error {
	shooter := m.world.State(p.Character())
	aim := shooter.LookRotation().Forward()
	struck, ok := p.Seen().Cast(level.Ray(shooter.Head()), aim.Scale(shotRange), level.Filter{Characters: true})
	for _, target := range p.Server().Players() {
		if ok && target.Character() == struck.ID {
			return m.wound(p, target, aim)
		}
	}
	return nil
}

// wound gives the world commands, and the target's client follows them by itself.
func (m *match) wound(by, target *netplay.Player, aim geom.Vec3) error {
	shooter, victim, id := by.Data.(*fighter), target.Data.(*fighter), target.Character()
	if victim.health--; victim.health == 0 {
		shooter.score++
	}
	message, _ := json.Marshal(hit{shooter.name, victim.name, victim.health, shooter.score}) // it has only strings and numbers
	by.Server().Broadcast(message)
	slog.Info("hit", "shooter", shooter.name, "target", victim.name, "health", victim.health)
	if victim.health > 0 {
		return m.world.Impulse(id, aim.Scale(knockback))
	}
	victim.health = fullHealth
	position, heading := m.nextSpawn()
	return errors.Join(m.world.Teleport(id, position), m.world.ForceLook(id, heading, 0))
}
