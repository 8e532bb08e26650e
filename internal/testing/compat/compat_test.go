package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble/internal/testing/expect"
)

func TestOnlyShownNamesNeedAnUpgradeStep(t *testing.T) {
	const report = `- (*World).Spawn: changed from func() to func(int)
- CharacterDef.WalkSpeed: removed
- ./netplay.Config.Delay: removed
- ./view.Hidden: removed
- package github.com/amble/amble/rotator: removed
`
	shown := codeInDocs(tree{"a.md": "Hidden, `walk_speed`, `rotator`\n```go\nw.Spawn(c.Delay)\n```\n"})
	steps := upgradeSteps("### Upgrade steps\n\n- Drop `Config.Delay`. Spawn is as it was.\n\n### New\n\n- `WalkSpeed`\n")
	announced, faults := judge(report, shown, steps)
	expect.Equal(t, "announced", strings.Join(announced, " "), "Delay")
	lines := strings.Split(report, "\n")
	if want := []string{lines[0], lines[1], lines[4]}; !slices.Equal(faults, want) {
		t.Errorf("got faults %q, want %q", faults, want)
	}
}

func TestAProgramThatNoLongerCompilesIsFound(t *testing.T) {
	program := func(call string) string {
		return "package main\nimport \"" + module + "/geom\"\nfunc main() { geom." + call + "() }\n"
	}
	release := tree{
		"go.mod":                "",
		"README.md":             "```go\n" + program("Identity") + "```\n```go\n" + program("Gone") + "```\n```go\ngeom.Quoted()\n```\n",
		"examples/one/main.go":  program("Announced"),
		"geom/quoted_test.go":   "package geom_test\nimport \"" + module + "/geom\"\nfunc _() {\n\tgeom.Quoted()\n}\n",
		"geom/example_test.go":  "package geom_test\nvar _ = helper\n",
		"geom/ordinary_test.go": "package geom_test\nvar helper, _ = 1, gone\n",
	}
	t.Chdir("../../..")
	messages := unexcused(expect.Must(compile(usersPrograms(release), t.TempDir())), []string{"Announced"})
	if len(messages) != 2 || !strings.Contains(messages[0], "geom.Gone") || !strings.Contains(messages[1], "geom.Quoted") {
		t.Errorf("got %q, want errors about Gone and Quoted", messages)
	}
}

func TestAMissingReleaseIsExplained(t *testing.T) {
	expect.Error(t, checkOut("0123456789abcdef", t.TempDir()), "git fetch --unshallow")
}
