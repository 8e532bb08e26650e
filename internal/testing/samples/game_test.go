package samples

import (
	"bytes"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/replay"
	"github.com/amble/amble/rotator"
)

// snapshotEvery is the same in every recording sample. Until then, all that happens comes from its frames.
const snapshotEvery = 30

// everyInput has each part but for events.
func everyInput() amble.Input {
	return amble.Input{
		Move: geom.Vec2{X: 0.25, Y: -0.5}, Aim: geom.Vec2{X: -0.6, Y: 0.7},
		Look: rotator.FromDegrees(10, 20, 30), LookVersion: 1, Tracked: true, Recentered: true,
		Held: amble.ButtonRun | amble.ButtonGame<<23, Pressed: amble.ButtonGame << 5,
		Game: [8]byte{1, 2, 3, 4, 5, 6, 7, 255}, Head: at(0.4, 1.6, -0.3),
		Hands: [2]geom.Pose{
			{Position: at(-0.3, 1.2, -0.5), Rotation: geom.Euler(40, 50, 60)},
			{Position: at(0.6, 1.1, -0.4), Rotation: geom.Euler(-50, 70, -30)},
		},
	}
}

// playGame returns the journal and the recording samples. Each command and each kind of locomotion
// event has a character of its own, so that the end shows what every one did, whatever the motor's bits.
func playGame() (journal, recording []byte) {
	w := sampleWorld()
	var file bytes.Buffer
	notes, recorder := w.NewJournal(), expect.Must(replay.NewRecorder(&file, w))
	recorder.SnapshotEvery = snapshotEvery
	step := func() {
		w.Step()
		check(recorder.Record())
	}
	spawn := func(def amble.CharacterDef, options ...amble.SpawnOption) amble.ID {
		return expect.Must(w.Spawn(def, at(float64(4*len(w.States())-50), 0, -10), options...))
	}
	plain := func() amble.ID { return spawn(plainDefinition()) }

	first := spawn(plainDefinition(), amble.WithHeading(135))
	recorder.Label(first, "name", "hero")
	recorder.Label(0, "map", "meadow")
	step()
	var saved amble.Snapshot
	w.Save(&saved)
	check(w.Teleport(first, at(0, 0, 50)))
	step()
	check(w.Restore(&saved))

	giveCommands(w, first, plain)
	spawn(plainDefinition(), amble.WithTrackedHead(at(0.5, 1.4, 0.25)))
	talker := plain()
	check(w.ForceLook(talker, 10, 0))
	inputs := map[amble.ID]amble.Input{talker: everyInput()}
	for _, events := range [][]locomotion.Event{
		{locomotion.MoveFeetTo(at(3, 0, 7)), locomotion.TurnTo(geom.Euler(0, 100, 0))},
		{locomotion.MoveHeadTo(at(8, 1.2, 7))},
		{locomotion.MoveBy(at(0.5, 0, 1.5)), locomotion.TurnBy(geom.Euler(0, 45, 0))},
		{locomotion.MoveAt(at(25, 0, -50)), locomotion.TurnAt(at(0, -500, 0))},
		{locomotion.Act(locomotion.ActionCrouch), locomotion.Act(locomotion.ActionSelect)},
	} {
		inputs[plain()] = amble.Input{Events: events}
	}
	step()
	for id, input := range inputs {
		check(w.SetInput(id, input))
	}
	for w.Tick() < snapshotEvery-1 {
		step()
	}
	journal = notes.Take(nil)
	for range 5 {
		step()
	}
	check(recorder.Close())
	return journal, file.Bytes()
}

func giveCommands(w *amble.World, other amble.ID, plain func() amble.ID) {
	addScenery(w)
	check(w.MovePlatform(addSlab(w, "steel", at(40, 5, 20)), geom.Pose{Position: at(41, 6, 22), Rotation: geom.Euler(20, 30, 40)}))
	check(w.EnablePlatform(addSlab(w, "lava", at(40, 5, 40)), false))
	check(w.Remove(addSlab(w, "gone", at(0, 9, 0))))
	check(w.Remove(plain()))

	addGame(w, other)
	expect.Must(w.RenewAbility(plain(), "crouch"))
	check(w.Teleport(plain(), at(12, 0, 14)))
	check(w.Impulse(plain(), at(3, 0, 6)))
	check(w.ForceLook(plain(), 200, -20))
	check(w.SetLookSource(plain(), amble.FixedLook(33)))
	check(w.SetLookSource(plain(), amble.LookOf(other)))
	check(w.SetTarget(plain(), amble.TargetPoint(at(1, 2, 3))))
	check(w.SetTarget(plain(), amble.TargetCharacter(other)))
	expect.Must(w.StartAbility(plain(), "crouch"))

	id := plain()
	check(w.SetPreset(id, "slow", true))
	check(w.SetPreset(id, "frozen", true))
	check(w.SetPreset(id, "frozen", false))
	expect.Must(w.StartAbility(id, "run"))
	expect.Must(w.StopAbility(id, "run"))

	def := plainDefinition(ability.DefaultRestrictRotation())
	def.Height = 1.5
	check(w.Reconfigure(plain(), def))

	id = plain()
	saved := expect.Must(w.SaveCharacter(nil, id))
	check(w.Teleport(id, at(0, 0, 30)))
	expect.Must(w.RestoreCharacter(saved))
}
