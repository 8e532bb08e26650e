//go:build !playground

package main

import "errors"

func (*playCommand) Run(*console) error {
	return errors.New("this binary lacks the playground, whose page takes Node.js to build; in a clone of amble, run: make play")
}
