package main

import (
	"regexp"
	"strings"
)

var wordPattern = regexp.MustCompile(`IDs?|[A-Z]?[a-z0-9]+|[A-Z]`)

// words splits a Go name.
func words(name string) []string { return wordPattern.FindAllString(name, -1) }

func snake(name string) string { return strings.ToLower(strings.Join(words(name), "_")) }

func pascal(name string) (joined string) {
	for _, word := range words(name) {
		joined += capital(strings.ToLower(word))
	}
	return joined
}

func camel(name string) string {
	joined := pascal(name)
	return strings.ToLower(joined[:1]) + joined[1:]
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// sentence turns Go's comment on a name into one that stands alone: "Hit is a contact." gives "A contact.".
func sentence(name, comment string) string {
	comment = strings.TrimSpace(comment)
	if rest, found := strings.CutPrefix(comment, name+" "); found {
		comment = strings.TrimPrefix(rest, "is ")
	}
	if comment == "" {
		return ""
	}
	if !strings.HasPrefix(comment, "m/s") {
		comment = capital(comment)
	}
	return strings.TrimSuffix(comment, ".") + "."
}

var linkPattern = regexp.MustCompile(`\[([A-Z]\w+)\]`)

// linked spells a comment's links to other calls as a language does.
func linked(doc string, spell func(name string) string) string {
	return linkPattern.ReplaceAllStringFunc(doc, func(link string) string { return spell(link[1 : len(link)-1]) })
}

// wrap breaks paragraphs into lines that leave room for a comment's marks.
func wrap(doc string) (lines []string) {
	const width = 108
	if doc == "" {
		return nil
	}
	for paragraph := range strings.SplitSeq(doc, "\n\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if len(line)+len(word) > width {
				lines, line = append(lines, line[1:]), ""
			}
			line += " " + word
		}
		lines = append(lines, line[1:], "")
	}
	return lines[:len(lines)-1]
}
