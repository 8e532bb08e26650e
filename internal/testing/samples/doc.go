// Package samples holds what users stored with each release, and tests that it still opens whole.
//
// Beside each sample in testdata is a text file of all that was in it, by stored
// name, as printed by the amble that wrote it. Neither changes once released.
// `make samples` writes both for a format whose version has been raised.
package samples
