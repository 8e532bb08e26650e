// Package collide holds the geometry under levels and the motor: a tree of
// triangles, and distances and sweeps between a triangle and a capsule.
//
// The capsule always stands along +Y. Triangles are brought to it through a
// [Frame], which makes the formulas short and keeps them precise far from the origin.
//
//amble:simulation
package collide
