//go:build bindings

package bindings

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/testing/expect"
)

// built is where bindings.mk puts the test programs.
const built = "../bin/bindings/"

// programs do the same jobs, which their first argument names.
var programs = map[string][]string{
	"C":       {built + "amd64/test"},
	"C-arm64": {"qemu-aarch64", "-cpu", "cortex-a53", "-L", "/usr/aarch64-linux-gnu", built + "arm64/test"},
	"dotnet":  {"dotnet", built + "dotnet/Amble.Tests.dll"},
	"mono":    {"mono", built + "dotnet/Amble.Tests.dll"},
}

func command(t testing.TB, program string, arguments ...string) *exec.Cmd {
	words := programs[program]
	cmd := exec.CommandContext(t.Context(), words[0], append(words[1:len(words):len(words)], arguments...)...)
	cmd.Stderr = t.Output()
	if program == "dotnet" || program == "mono" {
		cmd.Env = append(os.Environ(), "LD_LIBRARY_PATH="+expect.Must(filepath.Abs(built+"amd64")))
	}
	return cmd
}

func output(t testing.TB, cmd *exec.Cmd, input []byte) string {
	t.Helper()
	cmd.Stdin = bytes.NewReader(input)
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, printed)
	}
	return string(printed)
}

func forEach(t *testing.T, names string, test func(t *testing.T, program string)) {
	t.Parallel()
	for program := range strings.FieldsSeq(names) {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			test(t, program)
		})
	}
}

// appendPart appends bytes as the programs read them.
func appendPart(stream, part []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(stream, uint32(len(part))), part...)
}

func TestTheGoldenRunGivesGosHashes(t *testing.T) {
	const golden = "../internal/testing/golden"
	path := filepath.Join(t.TempDir(), "run")
	output(t, exec.Command("go", "test", golden, "-run", "^TestExport$", "-export", path), nil)
	run, want := expect.Must(os.ReadFile(path)), ""
	stored := expect.Must(os.ReadFile(fmt.Sprintf("%s/testdata/hashes-v%d.txt", golden, amble.SimulationVersion)))
	for _, match := range regexp.MustCompile(`(?m)^tick +\d+ +state (\w+)`).FindAllSubmatch(stored, -1) {
		want += string(match[1]) + "\n"
	}
	forEach(t, "C C-arm64 dotnet mono", func(t *testing.T, program string) {
		if got := output(t, command(t, program, "golden"), run); got != want || want == "" {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})
}

func TestEveryCallSurvivesMisuse(t *testing.T) {
	forEach(t, "C", func(t *testing.T, program string) { t.Log(output(t, command(t, program, "misuse"), nil)) })
}

func TestBehaviour(t *testing.T) {
	forEach(t, "C dotnet mono", func(t *testing.T, program string) { output(t, command(t, program, "behaviour"), nil) })
}
