// Package rotator has orientations as three integer angles, 65536 units to the
// turn. They add without rounding, wrap for free and fit in 48 bits, which
// suits a look that is sent every tick.
//
// Axes are those of package geom: right-handed, +Y up, -Z forward. A rotator
// rolls (positive drops the right side), then pitches (positive looks up), then
// yaws (positive turns right), as [geom.Euler] does. Unreal's rotators mean the
// same, so only vectors and quaternions need converting: see [VectorFromUnreal].
//
// Every conversion to units rounds to the nearest one, takes NaN and infinities
// as 0, and gives the same result on every platform.
//
//amble:simulation
package rotator
