// Package jsontree reads and writes settings as JSON, which is how they cross the border in C.
package jsontree

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/amble/amble/bridge/internal/engine"
	"github.com/amble/amble/internal/fields"
)

// Parse returns a tree of settings. Unlike json.Unmarshal it keeps whole numbers whole, reads 1e999 as infinity,
// and refuses a key that stands twice.
func Parse(text string) (any, error) {
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(text, "\ufeff")))
	decoder.UseNumber()
	tree, err := parseValue(decoder, 0)
	if err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("has more after its JSON")
	}
	return tree, nil
}

func nextToken(decoder *json.Decoder) (json.Token, error) {
	token, err := decoder.Token()
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, fmt.Errorf("is not JSON at byte %d: %w", decoder.InputOffset(), err)
	}
	return token, nil
}

func parseValue(decoder *json.Decoder, depth int) (any, error) {
	token, err := nextToken(decoder)
	switch {
	case err != nil:
		return nil, err
	case token == nil:
		return nil, errors.New("is null; leave it out instead")
	case depth > fields.MaxDepth:
		return nil, errors.New("nests too deeply")
	case token == json.Delim('['):
		return parseList(decoder, depth+1)
	case token == json.Delim('{'):
		return parseTable(decoder, depth+1)
	}
	number, ok := token.(json.Number)
	if !ok {
		return token, nil
	}
	if whole, err := number.Int64(); err == nil && number != "-0" {
		return whole, nil
	}
	x, _ := number.Float64() // the only error is of range, and then x is infinite
	return x, nil
}

func parseList(decoder *json.Decoder, depth int) (any, error) {
	list := []any{}
	for decoder.More() {
		item, err := parseValue(decoder, depth)
		if err != nil {
			return nil, fields.Under(fields.Index("", len(list)), err)
		}
		list = append(list, item)
	}
	_, err := nextToken(decoder)
	return list, err
}

func parseTable(decoder *json.Decoder, depth int) (any, error) {
	table := map[string]any{}
	for decoder.More() {
		token, err := nextToken(decoder)
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		if table[key] != nil {
			return nil, fields.Fault(key, "stands twice")
		}
		if table[key], err = parseValue(decoder, depth); err != nil {
			return nil, fields.Under(key, err)
		}
	}
	_, err := nextToken(decoder)
	return table, err
}

// Format returns what Parse reads.
func Format(tree any) string { return string(engine.Must(json.Marshal(withoutInfinity(tree)))) }

// withoutInfinity copies a tree, with numbers that JSON can spell.
func withoutInfinity(tree any) any {
	switch tree := tree.(type) {
	case float64:
		if math.IsInf(tree, 0) {
			return json.Number(fmt.Sprintf("%.0fe999", math.Copysign(1, tree)))
		}
	case []any:
		list := make([]any, len(tree))
		for i, item := range tree {
			list[i] = withoutInfinity(item)
		}
		return list
	case map[string]any:
		table := make(map[string]any, len(tree))
		for key, item := range tree {
			table[key] = withoutInfinity(item)
		}
		return table
	}
	return tree
}
