//go:build amble_nav

package stream

const hasNav = true
