// Package locomotion keeps how a player chooses to move apart from what moves
// them. A [Broadcaster] turns sticks and gestures into [Event] values, a
// [Connection] gathers them once a tick, and a [Handler] applies them in order.
//
//   - Turning: [Turner]. Stepping: [Stepper]. Sliding: [Slider].
//   - Teleporting: [Teleporter]. Jumping, crouching and the like: [Actions].
//   - Driving those from a stick: [Thumbstick].
//   - Handlers: a character's input, which collides, or a [Rig], which does not.
//
// Update broadcasters on every frame and call [Connection.Tick] on every tick.
// The two rates are independent: a snap waits for the next tick and is sent
// once, and a held stick yields one velocity event on each tick.
//
// Everything works for any up direction, gives the same bits on every platform
// and, once running, does not allocate. Nothing is safe for concurrent use.
//
//amble:simulation
package locomotion
