// Amblevet checks that simulation code gives the same bits on every run and platform.
//
//	go vet -vettool=$(which amblevet) ./...
//	amblevet -fix ./...
//
// See "amblevet -help" and docs/amblevet.md.
package main

import (
	"github.com/amble/amble/cmd/amblevet/internal/amblevet"
	"golang.org/x/tools/go/analysis/singlechecker"
)

func main() { singlechecker.Main(amblevet.Analyzer) }
