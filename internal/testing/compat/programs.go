package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// tree is the text of files by path.
type tree map[string]string

func readTree(folder string) (tree, error) {
	files, fsys := tree{}, os.DirFS(folder)
	return files, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(fsys, name)
		files[name] = string(text)
		return err
	})
}

var (
	indent       = regexp.MustCompile(`(?m)^[ \t]+`)
	mainPackage  = regexp.MustCompile(`(?m)^package main$`)
	externalTest = regexp.MustCompile(`(?m)^package \w+_test$`)
	replacement  = regexp.MustCompile(`(?m)^replace .*$`)
	errorMessage = regexp.MustCompile(`(?m)^\S.*(\n\t.*)*`)
)

// undocumented is the name given to tests that are kept only for the helpers in them. Their errors do not count.
const undocumented = "undocumented.go"

// usersPrograms turns a release into a module of its examples and of the programs in its docs. Any other
// block in the docs is a copy of lines in a Go file, and that file is kept if it is not part of the library.
func usersPrograms(release tree) tree {
	programs := tree{}
	var snippets []string
	for name, text := range release {
		if path.Ext(name) != ".md" {
			continue
		}
		for i, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
			if block[1] == "go" && mainPackage.MatchString(block[2]) {
				programs[fmt.Sprintf("%s.block%d/main.go", name, i+1)] = block[2]
			} else if block[1] == "go" {
				snippets = append(snippets, indent.ReplaceAllString(block[2], ""))
			}
		}
	}
	for name, text := range release {
		quotes := func(snippet string) bool { return strings.Contains(indent.ReplaceAllString(text, ""), snippet) }
		isTest := strings.HasSuffix(name, "_test.go")
		switch {
		case name == "go.mod", name == "go.sum":
		case strings.HasPrefix(name, "internal/") && !isTest: // for the examples that borrow test data
		case strings.HasPrefix(name, "examples/") && !isTest:
		case isTest && (strings.HasPrefix(path.Base(name), "example") || slices.ContainsFunc(snippets, quotes)):
		case externalTest.MatchString(text) && release[path.Join(path.Dir(name), "example_test.go")] != "":
			text = "//line " + undocumented + ":1\n" + text
		default:
			continue
		}
		programs[name] = strings.ReplaceAll(text, module+"/internal/", "released/internal/")
	}
	return programs
}

// compile builds programs against the working tree, and returns the compiler's errors.
func compile(programs tree, folder string) (messages []string, err error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var modules []string
	for name, text := range programs {
		switch {
		case name == "go.mod":
			text = "module released\ngo 1.26.0\nrequire " + module + " v0.0.0\n"
			fallthrough
		case path.Base(name) == "go.mod":
			text = replacement.ReplaceAllString(text, "") + fmt.Sprintf("\nreplace %s => %q\n", module, here)
			modules = append(modules, filepath.Join(folder, path.Dir(name)))
		}
		file := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o644)); err != nil {
			return nil, err
		}
	}
	for _, dir := range modules {
		packages, err := run(dir, "go", "list", "-mod=mod", "-e", "./...")
		if err != nil {
			return nil, err
		}
		public := slices.DeleteFunc(strings.Fields(packages), func(p string) bool { return strings.HasPrefix(p, "released/internal/") })
		// Listing with -export compiles without linking.
		const errorsOnly = "{{with .Error}}{{.Err}}\n{{end}}{{range .DepsErrors}}{{.Err}}\n{{end}}"
		output, err := run(dir, append([]string{"go", "list", "-mod=mod", "-e", "-export", "-test", "-gcflags=-e", "-f", errorsOnly}, public...)...)
		if err != nil {
			return nil, err
		}
		messages = append(messages, errorMessage.FindAllString(output, -1)...)
	}
	slices.Sort(messages)
	return slices.DeleteFunc(slices.Compact(messages), func(m string) bool {
		return strings.HasPrefix(m, "# ") || strings.Contains(m, undocumented)
	}), nil
}
