// Package doccheck is a test of every Markdown page in the repository. A Go
// block is a whole program that compiles or lines copied from a Go file, a TOML
// block parses and, if it is a whole scenario, loads, and relative links lead somewhere.
package doccheck
