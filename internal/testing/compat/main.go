// Command compat checks that programs which follow the docs of a release still compile. From the module's root:
//
//	go run ./internal/testing/compat COMMIT APIDIFF
//
// APIDIFF is the path of a build of golang.org/x/exp/cmd/apidiff. docs/compatibility.md has the rules.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const module = "github.com/amble/amble"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: compat COMMIT APIDIFF")
	}
	if err := check(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func check(commit, apidiff string) error {
	scratch, err := os.MkdirTemp("", "compat")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // it is temporary
	release := filepath.Join(scratch, "release")
	if err := checkOut(commit, release); err != nil {
		return err
	}
	files, err := readTree(release)
	if err != nil {
		return err
	}
	changelog, err := os.ReadFile("CHANGELOG.md")
	if err != nil {
		return err
	}
	report, err := compareAPIs(apidiff, release, scratch)
	if err != nil {
		return err
	}
	announced, faults := judge(report, codeInDocs(files), upgradeSteps(string(changelog)))
	programs := usersPrograms(files)
	output, err := compile(programs, filepath.Join(scratch, "programs"))
	if err != nil {
		return err
	}
	if faults = append(faults, unexcused(output, announced)...); len(faults) > 0 {
		return fmt.Errorf("programs that follow the docs of %s would break:\n%s\n"+
			"Undo that, or if users gain by it, name it under \"Upgrade steps\" in CHANGELOG.md", commit, strings.Join(faults, "\n"))
	}
	log.Printf("Compiled %d files of %s. Incompatible changes, each with an upgrade step: %q", len(programs), commit, announced)
	return nil
}

func checkOut(commit, folder string) error {
	if _, err := run(".", "git", "cat-file", "-e", commit+"^{commit}"); err != nil {
		return fmt.Errorf("the release %s is not in this clone's history. If the clone is shallow, run: git fetch --unshallow", commit)
	}
	archive := folder + ".tar"
	if _, err := run(".", "git", "archive", "--prefix", filepath.Base(folder)+"/", "-o", archive, commit); err != nil {
		return err
	}
	_, err := run(filepath.Dir(folder), "tar", "xf", archive)
	return err
}

// compareAPIs returns apidiff's list of incompatible changes from a release to the working tree.
func compareAPIs(apidiff, release, scratch string) (string, error) {
	before, after := filepath.Join(scratch, "before"), filepath.Join(scratch, "after")
	_, beforeErr := run(release, apidiff, "-m", "-w", before, module)
	_, afterErr := run(".", apidiff, "-m", "-w", after, module)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return "", err
	}
	return run(".", apidiff, "-m", "-incompatible", before, after)
}

func run(folder string, command ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = folder, &complaints
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return string(output), nil
}
