package netplay

import (
	"errors"
	"strconv"

	"github.com/amble/amble"
)

// checkCharacter compares the player's first definition with the one that the client expects.
func (c *Client) checkCharacter() error {
	if c.config.Def == nil || c.session.checked || c.Character() == 0 {
		return nil
	}
	c.session.checked = true
	given, err := c.session.replica.world.CopyDef(c.Character())
	wanted := *c.config.Def
	wanted.Untrusted = given.Untrusted
	ours, ourErr := wanted.Values()
	theirs, theirErr := given.Values()
	if err := errors.Join(err, ourErr, theirErr); err != nil {
		return &ending{ErrMismatch, "the client's character: " + err.Error()}
	}
	if path, differs := firstDifference(ours, theirs); differs {
		return &ending{ErrMismatch, "the client's character differs from the server's in " + strconv.Quote(path[1:])}
	}
	return nil
}

// firstDifference returns the path of keys, each after a dot, to where two trees of values differ.
func firstDifference(a, b any) (path string, differs bool) {
	switch a := a.(type) {
	case amble.Values:
		b, _ := b.(amble.Values)
		for _, side := range []amble.Values{a, b} {
			for key := range side {
				if under, ok := firstDifference(a[key], b[key]); ok && (!differs || "."+key+under < path) {
					path, differs = "."+key+under, true
				}
			}
		}
		return path, differs
	case []any:
		b, _ := b.([]any)
		for i := range min(len(a), len(b)) {
			if under, ok := firstDifference(a[i], b[i]); ok {
				return "[" + strconv.Itoa(i) + "]" + under, true
			}
		}
		return "", len(a) != len(b)
	}
	return "", a != b
}
