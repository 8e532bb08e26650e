// Package nav finds where a character can go, and gives the input that takes it there.
//
//   - Map a world for one definition: [Build], then [Mesh.Update] when a door or a piece has changed.
//   - Store the map: [Mesh.AppendBinary], [Decode].
//   - Ask it: [Finder.Path], [Finder.Random], [Mesh.Nearest], [Mesh.Clear].
//   - Steer characters: [NewCrowd], [Crowd.Add], [Agent.GoTo], [Agent.Follow], [Agent.Input].
//
// A path can be walked. Its ground is where the character's own capsule rests, and
// the simulation has played each jump, drop or climb in it as an [Agent] will.
// Meshes, paths and inputs have the same bits on every platform.
//
//amble:simulation
package nav
