package asset

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
)

const kindKey = "amble"

// extras are the custom properties of a node. A game may keep its own among
// them, so an unknown key is an error only if it looks meant for amble.
type extras struct {
	kind  string       // empty without markup
	table amble.Values // the keys that have not been taken
	known []string     // the keys that the kind takes
}

// reserved are the keys of all kinds, and those of a scenario that a node has no use for.
var reserved = strings.Fields(`layer surface radius yaw velocity swing period spin axis pivot pose strength direction priority
	traction speed max_slope one_way width flow depth box center file script bottom top`)

func kindNames() []string {
	return append([]string{"ignore", "solid"}, slices.Sorted(maps.Keys(kinds))...)
}

// readExtras takes tables of which later ones win. Extras of another shape are some tool's own.
func readExtras(texts ...json.RawMessage) (e extras, err error) {
	for _, text := range texts {
		if len(text) > 0 && text[0] == '{' {
			if err := json.Unmarshal(text, &e.table); err != nil {
				return e, fields.Under("extras", err)
			}
		}
	}
	value, marked := e.table[kindKey]
	if !marked {
		for _, key := range fields.Keys(e.table) {
			if text, _ := e.table[key].(string); likeliest(key, []string{kindKey}) != "" && likeliest(text, kindNames()) != "" {
				return e, misspelt(key, kindKey)
			}
		}
		return e, nil
	}
	delete(e.table, kindKey)
	if e.kind, _ = value.(string); !slices.Contains(kindNames(), e.kind) {
		text, _ := json.Marshal(value)
		return e, fields.Fault("extras."+kindKey, fmt.Sprintf("is %.60s; want one of %s", text, strings.Join(kindNames(), ", ")))
	}
	return e, nil
}

func (e *extras) has(key string) bool {
	_, ok := e.table[key]
	return ok
}

// take moves the keys that *target has into it.
func (e *extras) take(target any) error {
	own, err := fields.Table(target)
	if err != nil {
		return err
	}
	for _, key := range fields.Keys(own) {
		_, isFlag := own[key].(bool)
		e.known = append(e.known, key)
		if own[key] = e.table[key]; !e.has(key) {
			delete(own, key)
		} else if isFlag && (own[key] == 0.0 || own[key] == 1.0) { // as Blender wrote them before 3.5
			own[key] = own[key] == 1.0
		}
		delete(e.table, key)
	}
	return fields.Under("extras", fields.Assign(target, own))
}

// finish refuses the keys that are left if they look meant for amble.
func (e *extras) finish() error {
	for _, key := range fields.Keys(e.table) {
		if slices.Contains(reserved, key) && !slices.Contains(e.known, key) {
			return fields.Fault("extras."+key, "does not apply to a "+e.kind+", which takes "+strings.Join(e.known, ", "))
		}
		if meant := likeliest(key, e.known); meant != "" && meant != key {
			return misspelt(key, meant)
		}
	}
	if len(e.table) == 0 {
		e.table = nil
	}
	return nil
}

func misspelt(key, meant string) error {
	return fmt.Errorf("extras: the key %.60q is unknown; did you mean %s?", key, meant)
}

// likeliest returns the word that typed may be a slip for: in another case,
// with blanks, cut short, or with a letter or two amiss after the first.
func likeliest(typed string, words []string) string {
	typed = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(typed)))
	for _, word := range words {
		const shortest, long = 3, 6
		if len(typed) < shortest-1 || typed[0] != word[0] {
			continue
		}
		if len(typed) >= shortest && strings.HasPrefix(word, typed) || within(typed, word, 1+min(len(word)/long, 1)) {
			return word
		}
	}
	return ""
}

// within reports whether so many edits make a into b. An edit adds, drops or changes a letter, or swaps two.
func within(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "" || b == "":
		return len(a)+len(b) <= edits
	case edits == 0:
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && within(a[2:], b[2:], edits-1)
	return swapped || within(a[1:], b, edits-1) || within(a, b[1:], edits-1) || within(a[1:], b[1:], edits-1)
}
