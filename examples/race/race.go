package main

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/examples/race/board"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/netplay"
)

const (
	seats  = 8
	second = 60 // ticks; what is given this far ahead reaches every client in time
)

// race is one room's game. All that its clients see of it is in the world.
type race struct {
	*amble.World
	starts []geom.Vec3
}

func openRace(string) (host.Room, error) {
	r, config := &race{}, netplay.DefaultServerConfig()
	r.World, r.starts = buildCourse(maps[0])
	config.MaxPlayers, config.Join = seats, r.join
	return host.Room{World: r.World, Net: config, AfterStep: r.afterStep}, nil
}

var goodName = regexp.MustCompile(`^\w{1,16}$`)

func (r *race) join(p *netplay.Player, token []byte) (amble.ID, error) {
	if !goodName.Match(token) {
		return 0, errors.New("the token must be a name of 1 to 16 letters and digits")
	}
	return r.enter(board.Racer{Name: string(token)}, len(p.Server().Players()))
}

// enter puts a racer behind the line, frozen.
func (r *race) enter(racer board.Racer, lane int) (amble.ID, error) {
	def, boost := amble.DefaultCharacter(), ability.DefaultEffect()
	boost.Name, boost.Preset = "boost", "fast"
	def.Abilities = []amble.Ability{boost, ability.DefaultClimb()}
	def.Presets = []amble.Preset{{Name: "countdown", Set: amble.Values{"frozen": true}}, {Name: "fast", Set: amble.Values{"run_speed": 11}}}
	id, err := r.Spawn(def, geom.Vec3{X: float64(lane%seats) - 3.5, Z: -2})
	return id, errors.Join(err, r.SetPreset(id, "countdown", true), board.Racers.Set(r.World, id, racer))
}

func (r *race) afterStep(server *netplay.Server) {
	round, _ := board.Rounds.Get(r.World, 0)
	players, now, racing := server.Players(), r.Tick(), 0
	loading := slices.ContainsFunc(players, func(p *netplay.Player) bool { return !p.Loaded() })
	if round.Go == 0 && len(players) > 0 && (!loading || now > 10*second) {
		round.Go = now + 3*second
	}
	for _, e := range r.Events() {
		r.judge(e, &round)
	}
	for _, p := range players {
		racer, _ := board.Racers.Get(r.World, p.Character())
		if round.Go != 0 && p.Loaded() && !racer.Released { // a late joiner starts as soon as it can
			racer.Released = true
			check(board.Racers.Set(r.World, p.Character(), racer))
			must(r.At(max(round.Go, now+second), func() error { return r.SetPreset(p.Character(), "countdown", false) }))
		}
		if racer.Seconds == 0 {
			racing++
		}
	}
	if racing == 0 && round.End > now+3*second {
		round.End = now + 3*second
	}
	if check(board.Rounds.Set(r.World, 0, round)); now == round.End {
		r.nextMap(server, round.Number+1)
	}
}

// judge counts checkpoints and finishes, and puts back whoever falls off.
func (r *race) judge(e amble.Event, round *board.Round) {
	racer, ok := board.Racers.Get(r.World, e.Character)
	stretches := maps[round.Number%len(maps)]
	switch next := racer.Checkpoint + 1; {
	case !ok || e.Character == 0:
	case e.Kind == amble.EventOutOfBounds:
		must(r.At(e.Tick+second, func() error { return r.Teleport(e.Character, r.starts[racer.Checkpoint].Sub(geom.Vec3{Z: 1})) }))
	case e.Kind == amble.EventEnter && next < len(stretches) && e.Name == stretches[next]:
		if racer.Checkpoint = next; e.Name == "finish" {
			racer.Seconds, racer.Points = float64(e.Tick-round.Go)/second, racer.Points+seats-r.finishers()
			round.End = cmp.Or(round.End, e.Tick+30*second)
		}
		check(board.Racers.Set(r.World, e.Character, racer))
	}
}

func (r *race) finishers() (count int) {
	for _, racer := range board.Racers.All(r.World) {
		if racer.Seconds > 0 {
			count++
		}
	}
	return count
}

func (r *race) nextMap(server *netplay.Server, number int) {
	racers := map[*netplay.Player]board.Racer{}
	for _, p := range server.Players() {
		racers[p], _ = board.Racers.Get(r.World, p.Character())
	}
	r.World, r.starts = buildCourse(maps[number%len(maps)])
	check(board.Rounds.Set(r.World, 0, board.Round{Number: number}))
	check(server.ChangeWorld(r.World, func(p *netplay.Player) (amble.ID, error) {
		return r.enter(board.Racer{Name: racers[p].Name, Points: racers[p].Points}, len(r.States()))
	}))
}
