//go:build amble_extras

package stream

const hasExtras = true
