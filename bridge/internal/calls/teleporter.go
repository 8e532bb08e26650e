package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
)

// Teleporter is a [locomotion.Teleporter], which is made anew when its settings change.
type Teleporter struct {
	link
	*locomotion.Teleporter
	settings teleportSettings
	veto     locomotion.Refusal
}

type teleportSettings struct {
	locomotion.TeleportSettings
	Aim      aimName
	Hotspots []locomotion.Hotspot
	Blockers []geom.Box
}

// TeleporterNew makes a broadcaster that aims an arc and teleports a player when a selection ends, until it is disposed.
func TeleporterNew(player Mover, settings amble.Values) (Tunable, error) {
	defaults := locomotion.DefaultTeleportSettings()
	t := &Teleporter{settings: teleportSettings{TeleportSettings: defaults, Aim: aimName(defaults.Aim)}}
	return t.connect(player, t, settings)
}

func (t *Teleporter) configure(changes amble.Values) error {
	settings := t.settings
	if err := fields.Assign(&settings, changes); err != nil {
		return err
	}
	settings.TeleportSettings.Aim = locomotion.Aim(settings.Aim)
	made, err := locomotion.NewTeleporter(t.player.space(), settings.TeleportSettings)
	if err != nil {
		return err
	}
	made.Check = func(locomotion.Target) locomotion.Refusal { return t.veto }
	made.Hotspots, made.Blockers = settings.Hotspots, settings.Blockers
	t.Teleporter, t.settings = made, settings
	return nil
}

// Landing is what a teleporter last aimed at.
type Landing struct {
	Target  geom.Pose          // where the player would land, or where the arc ended
	Normal  geom.Vec3          // of the geometry that ended the arc
	Verdict locomotion.Refusal // whether it is a place to land, or why not
	Hotspot int32              // the index of the hotspot, or -1
}

// TeleporterUpdate takes a frame's reading. The facing is the way to face on landing, x right and y along the arc,
// or zero to keep it. To refuse a landing by a check of your own, give the same reading again with a veto.
func TeleporterUpdate(teleporter *Teleporter, state locomotion.State, facing geom.Vec2, veto locomotion.Refusal) (Landing, error) {
	player, present := teleporter.player.standing()
	if teleporter.veto = veto; !present {
		state = locomotion.StateDisabled
	}
	err := teleporter.Update(state, facing, player)
	target := teleporter.Target()
	pose := geom.Pose{Position: target.Event.Pose.Position, Rotation: target.Event.Pose.Rotation.Unit()}
	return Landing{pose, target.Hit.Normal, target.Refusal, int32(target.Hotspot)}, err
}

// TeleporterArc lists the points to draw, from the hand on. There are none when it is not aiming.
func TeleporterArc(teleporter *Teleporter) []geom.Vec3 { return teleporter.Arc() }
