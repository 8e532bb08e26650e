// Package geom has vectors, rotations, trigonometry and damping that give the
// same bits on every platform.
//
// Axes are right-handed with +Y up and -Z forward, as in glTF and WebXR.
// Lengths are metres. Angles are degrees, except in [Sin], [Cos], [SinCos],
// [Atan2], [Asin] and [Acos], which stand in for the functions of package math
// and so use radians.
//
// Go may fuse a*b + c into one instruction that rounds once, and does so on
// some processors only. Every product here is wrapped as float64(a*b), which
// forbids that. Simulation code must do the same with its own products.
//
//amble:simulation
package geom
