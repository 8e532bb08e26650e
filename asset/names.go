package asset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/amble/amble/internal/format/gltf"
)

// A chooser applies [Loader.Only] and [Loader.Skip].
type chooser struct {
	only, skip []string
	matched    map[string]bool
	examples   []string // the first few names met, for error messages
}

const maxExamples = 12

// A choice is what the names of a part and its ancestors have matched.
type choice struct{ wanted, skipped bool }

func (c choice) keep() bool { return c.wanted && !c.skipped }

func (l Loader) chooser() *chooser {
	return &chooser{only: l.Only, skip: l.Skip, matched: map[string]bool{}}
}

// start returns the choice before any name is known.
func (c *chooser) start() choice { return choice{wanted: len(c.only) == 0} }

// refine returns a choice with one more name taken into account.
func (c *chooser) refine(so choice, name string) choice {
	if name == "" {
		return so
	}
	if len(c.examples) < maxExamples && !slices.Contains(c.examples, name) {
		c.examples = append(c.examples, name)
	}
	return choice{c.matchAny(c.only, name) || so.wanted, c.matchAny(c.skip, name) || so.skipped}
}

func (c *chooser) matchAny(patterns []string, name string) (found bool) {
	for _, pattern := range patterns {
		if match(pattern, name) {
			c.matched[pattern], found = true, true
		}
	}
	return found
}

// check reports a name that was asked for and never met, which is likely a typing slip.
func (c *chooser) check() error {
	for _, pattern := range slices.Concat(c.only, c.skip) {
		if !c.matched[pattern] && !strings.Contains(pattern, "*") {
			return fmt.Errorf("nothing is named %q; its names include %.60q", pattern, c.examples)
		}
	}
	return nil
}

// match reports whether name fits a pattern in which * stands for any text.
func match(pattern, name string) bool {
	head, pattern, wild := strings.Cut(pattern, "*")
	if !wild {
		return name == head
	}
	name, ok := strings.CutPrefix(name, head)
	for ok {
		var piece string
		if piece, pattern, wild = strings.Cut(pattern, "*"); !wild {
			return strings.HasSuffix(name, piece)
		}
		_, name, ok = strings.Cut(name, piece)
	}
	return false
}

// keptNodes tells which nodes are in the default scene and are to be kept.
func (l Loader) keptNodes(file *gltf.File) ([]bool, error) {
	chooser := l.chooser()
	choices := make([]choice, len(file.Nodes))
	for i := range choices {
		choices[i] = chooser.start()
	}
	kept := make([]bool, len(file.Nodes))
	for _, i := range file.Order {
		if parent := file.Parents[i]; parent >= 0 {
			choices[i] = choices[parent]
		}
		choices[i] = chooser.refine(choices[i], file.Nodes[i].Name)
		kept[i] = choices[i].keep()
	}
	return kept, chooser.check()
}
