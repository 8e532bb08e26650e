// Command write saves the blob character as a .glb file.
//
//	go run ./internal/testing/blob/write blob.glb
package main

import (
	"log"
	"os"

	"github.com/amble/amble/internal/testing/blob"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./internal/testing/blob/write FILE.glb")
	}
	data, err := blob.GLB()
	if err == nil {
		err = os.WriteFile(os.Args[1], data, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
