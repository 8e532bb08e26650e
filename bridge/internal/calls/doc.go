// Package calls declares everything that another language can ask of amble. Each exported function is a call:
// `go generate ./bridge` writes it into the wasm module, the C library, and the low layers of TypeScript and C#,
// with its comment.
//
// A call returns at most one value, then perhaps a bool that says whether there is one, then perhaps an error.
// These types cross the border:
//
//	bool, uint8, uint16, uint32, int32    also under other names, such as amble.ID
//	float64, geom.Vec2, Vec3, Quat, Pose  refused as arguments unless finite
//	uint64                                a hash, as a result
//	a named uint8 with constants from 0   an enumeration
//	string, []byte, [8]byte               the last only as a field of an argument
//	amble.Values, any                     settings: a table, or any tree; JSON in C
//	a pointer or an interface             an object, by handle; see engine.Object
//	an exported struct of this package    a record of numbers, vectors and records, and in a result strings too
//	a slice of numbers, vectors, records  also of strings, as a result
//	Optional[T]                           an object or settings as an argument, or a field of an argument
//
// An argument's slices are good until the call ends. In TypeScript, a field that is tagged `bridge:"optional"`
// may be left out, and is then zero.
//
// Some parameters are filled in on this side: an *engine.Engine; an empty slice named "into", to append the result
// to; and a pointer named "scratch", to a value of the call's own. Both keep their room from call to call.
//
// A call that returns a slice, a string or settings must change nothing, since C makes it again if its buffer was
// too short. One with the line "//bridge:native" in its comment is left out of wasm, and one with "//bridge:extra"
// or "//bridge:nav" out of the default module.
package calls
