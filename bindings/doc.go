// Package bindings holds the C and C# side of amble, and the layers for Unity and Godot: see docs/engines.md.
// Its tests need C compilers, dotnet and mono, so they have a build tag, and `make bindings-check` runs them.
package bindings
