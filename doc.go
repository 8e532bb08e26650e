// Package amble moves game characters, with the same bits on a server, a desktop and in a browser.
//
// Make a [World] in a level, [World.Spawn] a character, and on each tick call
// [World.SetInput] and [World.Step]. Then read [World.State] and [World.Events].
// Everything else is there when it is wanted:
//
//   - Tune a character: [CharacterDef], [Preset], [World.Reconfigure].
//   - Act on one: [World.Teleport], [World.Respawn], [World.Impulse], [World.ForceLook],
//     [World.SetRotation], [World.StartAbility].
//   - Give it a move of your own: [Ability], [Register], [Character], [Mode], [Probe].
//   - Build a world that moves: [World.AddPlatform], [World.SetPath], [World.AddTrigger], [World.AddGravityField].
//   - Add ice, conveyors, ladders and water: [World.AddSurface], [World.AddLadder], [World.AddWater].
//   - Make a game of it: [RegisterData], [World.At], [World.AddPickup], [World.Emit].
//   - Push a physics engine's bodies: [World.Contacts], [World.MovePlatform].
//   - Ask what is where: [World.Cast], [World.Overlap], [World.Eyes], [World.NewProbe], [Scenery].
//   - Play in VR: [Input.Tracked], [Input.Handle], [World.Outcomes], [World.HeadDepth], [Limits].
//   - Rewind or save: [Snapshot], [World.Restore], [World.Load], [Journal], [World.Hash].
//
// Other packages build on this one:
//
//   - Load a level and its markup: [github.com/amble/amble/asset].
//   - Dash, climb, swim or fly: [github.com/amble/amble/ability].
//   - Find a way and walk it: [github.com/amble/amble/nav].
//   - Draw at any frame rate: [github.com/amble/amble/view], [github.com/amble/amble/anim].
//   - Play together: [github.com/amble/amble/netplay], [github.com/amble/amble/host].
//   - Record a run: [github.com/amble/amble/replay].
//
// Units are metres, seconds and degrees. Axes are right-handed with +Y up. Yaw
// is a compass heading: 0 faces -Z and 90 faces +X.
//
// Later releases may add fields to structs and values to enumerations. Start
// from the Default function where there is one, and name the fields in a literal.
//
//amble:simulation
package amble
