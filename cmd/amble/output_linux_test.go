package main

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/amble/amble/internal/testing/expect"
)

const asCommand = "AMBLE_TEST_AS_COMMAND"

// TestMain lets the test binary stand for the command, where a test needs a process to signal.
func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	m.Run()
}

func process(t *testing.T, line string) (*exec.Cmd, *bytes.Buffer) {
	var said bytes.Buffer
	cmd := exec.CommandContext(t.Context(), expect.Must(os.Executable()), strings.Fields(line)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), asCommand+"=1"), &said
	return cmd, &said
}

const endlessTOML = "ticks = 100000000\n[[character]]"

func TestASignalKeepsEarlierOutputsAndWholeLines(t *testing.T) {
	inFolderWith(t, map[string]string{"endless.toml": endlessTOML, "walk.toml": walkTOML})
	succeed(t, "run walk.toml --plot old.png --record old.amblerec")
	before := folder(t)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		cmd, said := process(t, "run endless.toml --plot old.png --record old.amblerec --trace new.jsonl")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for info, err := os.Stat("new.jsonl"); err != nil || info.Size() == 0; info, err = os.Stat("new.jsonl") {
			time.Sleep(time.Millisecond)
		}
		_ = cmd.Process.Signal(signal)
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 128+int(signal) {
			t.Errorf("%v: %v, and said %q", signal, cmd.ProcessState, said)
		}
		decodeLines[traceRow](t, readText(t, "new.jsonl"))
		if err := os.Remove("new.jsonl"); err != nil || !maps.Equal(folder(t), before) {
			t.Errorf("%v changed an earlier output, or left a file", signal)
		}
	}
}

func TestAPipeThatClosesEndsTheRun(t *testing.T) {
	inFolderWith(t, map[string]string{"endless.toml": endlessTOML})
	if err := syscall.Mkfifo("pipe", 0o600); err != nil {
		t.Fatal(err)
	}
	go func() { _ = expect.Must(os.Open("pipe")).Close() }()
	if _, _, err := try("run endless.toml --trace pipe"); err == nil || !strings.Contains(err.Error(), "pipe: broken pipe") {
		t.Errorf("got %v", err)
	}
}

func TestAFullStandardOutputIsAnError(t *testing.T) {
	inFolderWith(t, map[string]string{"floor.obj": floorOBJ, "walk.toml": walkTOML})
	full := expect.Must(os.OpenFile("/dev/full", os.O_WRONLY, 0))
	defer full.Close() //nolint:errcheck // it holds nothing
	for _, line := range []string{"run walk.toml", "run walk.toml --trace -", "inspect floor.obj", "bench floor.obj --characters 1", "example", "--help"} {
		cmd, said := process(t, line)
		if cmd.Stdout = full; cmd.Run() == nil || !strings.Contains(said.String(), "no space left") {
			t.Errorf("amble %s: %v, and said %q", line, cmd.ProcessState, said)
		}
	}
}

func TestLinksModesAndStreamsAreKept(t *testing.T) {
	inFolderWith(t, map[string]string{"walk.toml": walkTOML})
	if err := os.Symlink("real", "link"); err != nil {
		t.Fatal(err)
	}
	if _, _, err := try("run walk.toml --trace link --record real"); err == nil || len(folder(t)) != 1 {
		t.Errorf("a link and its target were both written: %v", err)
	}
	succeed(t, "run walk.toml --trace link --record /dev/null")
	_ = os.Chmod("real", 0o640)
	succeed(t, "run walk.toml --trace link")
	if target, _ := os.Readlink("link"); target != "real" || expect.Must(os.Stat("real")).Mode() != 0o640 {
		t.Error("replacing a trace lost its link or its mode")
	}

	cmd, said := process(t, "run walk.toml --trace /dev/stdout")
	cmd.Stdout = expect.Must(os.Create("redirected"))
	if err := cmd.Run(); err != nil || readText(t, "redirected") != readText(t, "real") || !strings.Contains(said.String(), "hash") {
		t.Errorf("the trace and the summary are not apart: %v, %q", err, said)
	}
}
