// Package ability has the optional abilities. They use nothing but the public
// API of package amble, so each is also a pattern for one of your own.
//
//   - Face along a grid of headings: [RestrictRotation], [NearestHeading].
//   - Stay in a box, a plane or a lane: [RestrictPosition].
//   - Face a target: [RotateTowards].
//   - Move in a burst: [Dash].
//   - Change settings for a while, as a boost does: [Effect].
//   - Move in other ways than walking: [Climb], [Swim], [Mantle], [Slide], [Fly].
//   - Walk on walls and ceilings: [AlignToGround].
//   - Move as an animation does: [RootMotion].
//
// Start from a Default function, and list the result in [amble.CharacterDef.Abilities].
// Importing the package registers each under its name in snake_case, which is
// how files and [amble.World.StartAbility] know it.
//
//amble:simulation
package ability
