package netplay

import (
	"slices"
	"weak"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
)

// visit is what a server remembers of a world that it has had, to tell what it left
// behind from what the game has put there since. Moments are counts of [mirror.Datum.Written].
type visit struct {
	world    weak.Pointer[amble.World]
	leftAt   uint64
	unplayed map[string]unplayed // by name, as of the last arrival
	players  []born              // the characters that they left behind
}

// unplayed is a value of the world's that was set ahead of play, here or in another world.
type unplayed struct {
	written uint64
	native  bool // it was here
}

type born struct {
	id    amble.ID
	birth uint32
}

// luggage is one owner's data on its way to another world. It is a copy, since the game may use the old one again.
type luggage struct {
	data   []mirror.Datum
	played map[string]bool // of a world's, the names that were set during play
	feet   geom.Vec3       // a character's
}

// visitOf also forgets the worlds that the game has let go of.
func (s *Server) visitOf(world *amble.World) *visit {
	s.visits = slices.DeleteFunc(s.visits, func(v *visit) bool { return v.world.Value() == nil })
	for _, v := range s.visits {
		if v.world.Value() == world {
			return v
		}
	}
	s.visits = append(s.visits, &visit{world: weak.Make(world)})
	return s.visits[len(s.visits)-1]
}

func dataOf(world *amble.World, owner amble.ID) []mirror.Datum {
	return world.Mirror().Data(nil, mirror.DataSelection{Owner: &owner, Values: true})
}

func (v *visit) pack(world *amble.World, owner amble.ID) *luggage {
	l := &luggage{data: dataOf(world, owner), played: map[string]bool{}, feet: world.State(owner).Position}
	for _, d := range l.data {
		l.played[d.Name] = v.unplayed[d.Name].written != d.Written
	}
	return l
}

func (v *visit) leave(world *amble.World, players []*Player) {
	for _, d := range world.Mirror().Data(nil, mirror.DataSelection{}) {
		v.leftAt = max(v.leftAt, d.Written)
	}
	for _, p := range players {
		if p.Character() != 0 {
			v.players = append(v.players, born{p.character, p.birth})
		}
	}
}

// unpack makes an owner's data that of the luggage, but for the values that stay. It returns their names.
func (l *luggage) unpack(world *amble.World, owner amble.ID, stays func(mirror.Datum) bool) (stayed map[string]bool, err error) {
	stayed = map[string]bool{}
	for _, d := range dataOf(world, owner) {
		_, replaced := l.played[d.Name]
		if stayed[d.Name] = stays(d); !stayed[d.Name] && !replaced {
			_ = world.Mirror().Apply(mirror.ClearData{Owner: owner, Name: d.Name}) // it cannot fail
		}
	}
	for _, d := range l.data {
		if d.Owner = owner; !stayed[d.Name] && err == nil {
			err = world.Mirror().Apply(d)
		}
	}
	return stayed, err
}

func (v *visit) isFresh(d mirror.Datum) bool { return d.Written > v.leftAt }

// arrive brings the world's own data up to date.
func (v *visit) arrive(world *amble.World, l *luggage) error {
	stayed, err := l.unpack(world, 0, func(d mirror.Datum) bool {
		return v.isFresh(d) || v.unplayed[d.Name] == unplayed{d.Written, true} && !l.played[d.Name]
	})
	v.unplayed = map[string]unplayed{}
	for _, d := range dataOf(world, 0) {
		if stayed[d.Name] || !l.played[d.Name] {
			v.unplayed[d.Name] = unplayed{d.Written, stayed[d.Name]}
		}
	}
	return err
}

// dismiss removes the characters that players left behind and have not taken up again.
func (v *visit) dismiss(world *amble.World, players []*Player) {
	for _, old := range v.players {
		taken := slices.ContainsFunc(players, func(p *Player) bool { return p.Character() == old.id })
		if !taken && world.Fingerprint(old.id) != 0 && hiddenOf(world, old.id).Birth == old.birth {
			_ = world.Remove(old.id) // it is there
		}
	}
	v.players = nil
}

// carryData gives the player's first character in a new world the data of its last.
func (p *Player) carryData() error {
	s, l := p.server, p.luggage
	if l == nil || p.character == 0 {
		return nil
	}
	p.luggage = nil
	_, err := l.unpack(s.world, p.character, s.visitOf(s.world).isFresh)
	return err
}

// showLuggage gives a player who leaves between two characters one that touches nothing, on which the game finds its data.
func (p *Player) showLuggage() {
	if p.luggage == nil || len(p.luggage.data) == 0 {
		return
	}
	def := amble.DefaultCharacter()
	def.IgnoreLayers = ^level.Layers(0)
	if character, err := p.server.world.Spawn(def, p.luggage.feet); err == nil {
		_ = p.Control(character) // the last world held that data
	}
}
