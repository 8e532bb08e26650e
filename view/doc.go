// Package view has what runs at frame rate, between a game's devices and
// renderer on one side and a world's fixed ticks on the other.
//
// A game on one machine needs only a [Loop]: call [Loop.Frame] once a frame,
// then draw [Loop.Figure] and [Loop.Platform] from [Loop.Eyes].
//
// A game that steps its world in another way, as a network client does, uses the loop's parts:
//
//   - Turn frames into ticks: [Clock].
//   - Turn each frame's [Sample] into each tick's input, and look without lag: [Controls].
//   - Draw between two ticks: [Scene], or [Between] for states from elsewhere.
//
// Either can add a third-person camera with [Arm], and comfort in VR with [Vignette].
//
// Nothing here reads the time or, once running, allocates. Nothing is safe for concurrent use.
package view
