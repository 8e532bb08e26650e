package scenario

import (
	"fmt"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/amble/amble/internal/fields"
)

// Limits of a file, far above real use.
const (
	maxEntries  = 100_000 // in each list of tables
	maxKeyNames = 2000    // the decoder's time grows with the square of a table's keys
)

// checkKeys refuses, before decoding, a text with too many different keys or too long a chain of them.
// It leaves errors of syntax to the decoder.
func checkKeys(text []byte) error {
	var parser unstable.Parser
	parser.Reset(text)
	names := map[string]bool{}
	for parser.NextExpression() {
		if err := collectKeys(parser.Expression(), names); err != nil {
			return err
		}
	}
	return nil
}

func collectKeys(node *unstable.Node, names map[string]bool) error {
	parts := 0
	for children := node.Children(); children.Next(); {
		child := children.Node()
		if child.Kind == unstable.Key {
			names[string(child.Data)] = true
			parts++
		}
		switch {
		case len(names) > maxKeyNames:
			return fmt.Errorf("has more than %d different keys, which no scenario needs", maxKeyNames)
		case parts > fields.MaxDepth:
			return fmt.Errorf("has a dotted key of more than %d parts", fields.MaxDepth)
		}
		if err := collectKeys(child, names); err != nil {
			return err
		}
	}
	return nil
}
