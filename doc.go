// Package amble moves game characters, with the same bits on a server, a desktop and in a browser.
//
// Make a [World] in a level, [World.Spawn] a character, and on each tick call
// [World.SetInput] and [World.Step]. Then read [World.State] and [World.Events].
// Everything else is there when it is wanted:
//
//   - Tune a character: [CharacterDef], [Preset], [World.Reconfigure].
//   - Act on one: [World.Teleport], [World.Impulse], [World.ForceLook], [World.StartAbility].
//   - Give it a move of your own: [Ability], [Register], [Character].
//   - Build a world that moves: [World.AddPlatform], [World.AddTrigger], [World.AddGravityField].
//   - Make a game of it: [RegisterData], [World.At], [World.AddPickup], [World.SetPath].
//   - Ask what is where: [World.Cast], [World.Overlap].
//   - Play in VR: [Input.Tracked], [Input.Handle], [World.Outcomes], [World.HeadDepth], [Limits].
//   - Rewind or save: [Snapshot], [World.Load], [Journal], [World.Hash], [World.SaveCharacter].
//
// Units are metres, seconds and degrees. Axes are right-handed with +Y up. Yaw
// is a compass heading: 0 faces -Z and 90 faces +X.
//
// Later releases may add fields to structs and values to enumerations. Start
// from the Default function where there is one, and name the fields in a literal.
//
//amble:simulation
package amble
