package main

import (
	"cmp"
	"log/slog"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/scenario"
)

// stage is one room's world, and how players enter it.
type stage struct {
	world  *amble.World
	def    amble.CharacterDef
	spawns []asset.Spawn // taken in turn
	run    *scenario.Run // nil in a level
}

// levelStage lets players enter as the default character, at each point in turn. It can climb and swim if the level has a place for that.
func levelStage(read loadedLevel, spawns []asset.Spawn) (*stage, error) {
	const teleportRange = 10 // metres, as far as package locomotion aims by default
	world, err := amble.NewWorld(read.level, amble.DefaultSettings())
	if err != nil {
		return nil, err
	}
	_, err = read.scene.AddTo(world)
	s := &stage{world: world, def: amble.DefaultCharacter(), spawns: spawns}
	s.def.Limits.TeleportRange = teleportRange
	has := func(kind string) bool {
		return slices.ContainsFunc(read.scene.Marks, func(m asset.Mark) bool { return m.Kind == kind })
	}
	if has("ladder") {
		s.def.Abilities = append(s.def.Abilities, ability.DefaultClimb())
	}
	if has("water") {
		s.def.Abilities = append(s.def.Abilities, ability.DefaultSwim())
	}
	return s, err
}

// scenarioStage lets players enter as copies of the first character, beside the scenario's own.
func scenarioStage(s *scenario.Scenario) (*stage, error) {
	run, err := s.Start()
	if err != nil {
		return nil, err
	}
	world, first := run.World(), run.Characters()[0].ID // a scenario has at least one
	def, err := world.CopyDef(first)
	spawns := (&asset.Scene{Marks: s.Marks()}).Spawns()
	if state := world.State(first); len(spawns) == 0 {
		spawns = []asset.Spawn{{Position: state.Position, Yaw: state.LookYaw()}}
	}
	return &stage{world: world, def: def, spawns: spawns, run: run}, cmp.Or(err, run.Prepare())
}

func (s *stage) room(config netplay.ServerConfig, log *slog.Logger) host.Room {
	joined := 0
	config.Join = func(p *netplay.Player, _ []byte) (amble.ID, error) {
		spawn := s.spawns[joined%len(s.spawns)]
		p.Data, joined = spawn.Position, joined+1
		return s.world.Spawn(s.def, spawn.Position, amble.WithHeading(spawn.Yaw))
	}
	return host.Room{World: s.world, Net: config, AfterStep: func(server *netplay.Server) {
		if err := s.afterStep(server); err != nil {
			log.Error("the scenario's scripts have stopped", "cause", err)
			s.run = nil
		}
	}}
}

// afterStep puts back the players who have fallen out, and plays the scenario's scripts.
func (s *stage) afterStep(server *netplay.Server) error {
	for _, e := range s.world.Events() {
		if e.Kind != amble.EventOutOfBounds {
			continue
		}
		for _, p := range server.Players() {
			if p.Character() == e.Character {
				_ = s.world.Teleport(e.Character, p.Data.(geom.Vec3)) // it has spawned there before
			}
		}
	}
	if s.run == nil {
		return nil
	}
	return s.run.Prepare()
}
