// Package golden is the proof that amble gives the same bits everywhere: a test
// that plays one long, varied run and compares its hashes with stored ones.
// `make determinism` runs it on every platform, and `make golden` stores new hashes.
//
// It imports nothing but amble and the standard library, so that it is quick to cross-compile.
package golden
