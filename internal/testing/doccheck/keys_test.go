package doccheck

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/testing/expect"
)

func TestTheSettingsPageHasEveryKeyWithItsDefault(t *testing.T) {
	want := expect.Must(fields.Table(amble.DefaultCharacter()))
	for key, value := range expect.Must(fields.AsTable(want["look"])) {
		want["look."+key] = value
	}
	maps.DeleteFunc(want, func(_ string, value any) bool { // the other tables have pages of their own
		_, isTable := value.(map[string]any)
		return isTable
	})

	row := regexp.MustCompile("(?m)^\\| `([a-z_.]+)` \\| `(.+?)` \\|")
	for _, cells := range row.FindAllStringSubmatch(readAll(t, ".md")[filepath.Join(root, "docs", "character.md")], -1) {
		key, stated := cells[1], strings.ReplaceAll(cells[2], " ", "")
		if actual := string(expect.Must(json.Marshal(want[key]))); stated != actual {
			t.Errorf("the page gives %s as %s, want %s", key, stated, actual)
		}
		delete(want, key)
	}
	for key := range want {
		t.Errorf("the page lacks %s", key)
	}
}
