//go:build !playground

package main

import (
	"testing"

	"github.com/amble/amble/internal/testing/expect"
)

func TestPlaySaysHowToGetThePlayground(t *testing.T) {
	_, _, err := try("play --listen 127.0.0.1:0")
	expect.Error(t, err, "make play")
}
