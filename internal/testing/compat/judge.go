package main

import (
	"regexp"
	"slices"
	"strings"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```(\\w*)[^\n]*\n(.*?)^ *```")
	codeSpan    = regexp.MustCompile("`[^`\n]+`")
	identifier  = regexp.MustCompile(`\w+`)
	change      = regexp.MustCompile(`(?m)^- (?:package )?([^\s:,]+).*`)
)

// names is a set of identifiers, in which the field WalkSpeed and the key walk_speed are one.
type names map[string]bool

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (n names) has(name string) bool { return n[fold(name)] }

// addCode adds the identifiers in the blocks and code spans of a page.
func (n names) addCode(page string) {
	code := append(fencedBlock.FindAllString(page, -1), codeSpan.FindAllString(fencedBlock.ReplaceAllString(page, ""), -1)...)
	for _, name := range identifier.FindAllString(strings.Join(code, " "), -1) {
		n[fold(name)] = true
	}
}

func codeInDocs(files tree) names {
	shown := names{}
	for path, text := range files {
		if strings.HasSuffix(path, ".md") {
			shown.addCode(text)
		}
	}
	return shown
}

// upgradeSteps returns the names in the newest section of that title.
func upgradeSteps(changelog string) names {
	_, steps, _ := strings.Cut(changelog, "### Upgrade steps\n")
	steps, _, _ = strings.Cut(steps, "\n##")
	named := names{}
	named.addCode(steps)
	return named
}

// judge sorts the changes in apidiff's report. One to a name that the docs never showed is free.
func judge(report string, shown, upgraded names) (announced, faults []string) {
	for _, match := range change.FindAllStringSubmatch(report, -1) {
		parts := identifier.FindAllString(match[1], -1)
		switch name := parts[len(parts)-1]; {
		case upgraded.has(name):
			announced = append(announced, name)
		case shown.has(name):
			faults = append(faults, match[0])
		}
	}
	return announced, faults
}

// unexcused returns the compiler's errors, but for those that mention an announced change.
func unexcused(errors, announced []string) []string {
	return slices.DeleteFunc(errors, func(message string) bool {
		return slices.ContainsFunc(identifier.FindAllString(message, -1), func(word string) bool { return slices.Contains(announced, word) })
	})
}
