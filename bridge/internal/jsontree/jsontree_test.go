package jsontree

import (
	"strings"
	"testing"
)

func TestJSONComesBackAsItWent(t *testing.T) {
	const want = `{"a":[1,-0,0.1,1e999,-1e999,9007199254740993],"b":{"c":true},"d":"é"}`
	for _, text := range []string{want, "\ufeff" + want, strings.ReplaceAll(want, ",", " ,\r\n\t") + "\n"} {
		if tree, err := Parse(text); err != nil || Format(tree) != want {
			t.Errorf("%q gave %s, %v", text, Format(tree), err)
		}
	}
}

func TestBadJSONIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		``:                         "unexpected EOF",
		`{"a": [1, null]}`:         "a[1]: is null",
		`{"a": 1, "a": 2}`:         "a: stands twice",
		`{"a": 1,}`:                "is not JSON at byte 8",
		`{walk_speed: 1}`:          "is not JSON at byte 1",
		`{"a": 1`:                  "unexpected EOF",
		`{} {}`:                    "has more after",
		strings.Repeat("[", 1<<20): "nests too deeply",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gave %v, want %q", text, err, want)
		}
	}
}
