package amblevet_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/amble/amble/cmd/amblevet/internal/amblevet"
	"golang.org/x/tools/go/analysis/analysistest"
)

func TestRules(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), amblevet.Analyzer, "./fused", "./uses", "./order", "./scope", "./vector")
}

func TestFixes(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), amblevet.Analyzer, "./fix")
}

func TestEverywhere(t *testing.T) {
	set := func(value string) {
		if err := amblevet.Analyzer.Flags.Set("everywhere", value); err != nil {
			t.Fatal(err)
		}
	}
	set("true")
	defer set("false")
	analysistest.Run(t, analysistest.TestData(), amblevet.Analyzer, "./unmarked")
}

// TestRules holds the checker to the cases in testdata/fused. This holds the cases to the compiler.
func TestCasesAgreeWithTheCompiler(t *testing.T) {
	build := exec.Command("go", "build", "-gcflags=-S", "./fused")
	build.Dir, build.Env = analysistest.TestData(), append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
	assembly, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, assembly)
	}
	functions := regexp.MustCompile(`(?m)^\S+\.((?:Fused|Safe)\w+) STEXT.*\n(?:\t.*\n)+`).FindAllSubmatch(assembly, -1)
	if len(functions) == 0 {
		t.Fatalf("no case in the assembly:\n%s", assembly)
	}
	instruction := regexp.MustCompile(`\tFN?M(ADD|SUB)[SD]\t`)
	for _, function := range functions {
		name := string(function[1])
		if fused := instruction.Match(function[0]); fused != strings.HasPrefix(name, "Fused") {
			t.Errorf("%s: fused is %v", name, fused)
		}
	}
}
