// Command write saves the mannequin, with all its clips, as a .glb file.
//
//	go run ./internal/testing/mannequin/write mannequin.glb
package main

import (
	"log"
	"os"

	"github.com/amble/amble/internal/testing/mannequin"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./internal/testing/mannequin/write FILE.glb")
	}
	data, err := mannequin.AthleteGLB()
	if err == nil {
		err = os.WriteFile(os.Args[1], data, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
