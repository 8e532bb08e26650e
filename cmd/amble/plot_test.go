package main

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func castTOML(names ...string) string {
	text := "ticks = 30\ngravity = [0, 0, 0]\n"
	for i, name := range names {
		text += fmt.Sprintf("[[character]]\nname = %q\nposition = [%d, 0, 0]\n", name, i)
	}
	return text
}

func TestOtherNamesGiveAnotherPNG(t *testing.T) {
	long := strings.Repeat("enemy_skeleton_", 20)
	seen := map[string]string{}
	for _, name := range []string{"勇者", "魔王", "بطل", "عدو", "enemy_skeleton_01", "enemy_skeleton_02", long + "01", long + "02"} {
		inFolderWith(t, map[string]string{"a.toml": castTOML(name)})
		succeed(t, "run a.toml --plot a.png")
		picture := readText(t, "a.png")
		if other, ok := seen[picture]; ok {
			t.Errorf("%s and %s are drawn alike", other, name)
		}
		seen[picture] = name
	}
}

func TestPathsThatShareAColourAreNumbered(t *testing.T) {
	names := strings.Fields("勇者 b c d e f g h i j k l m")
	inFolderWith(t, map[string]string{"a.toml": castTOML(names...)})
	succeed(t, "run a.toml --plot a.svg")
	var svg struct {
		Text []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(readText(t, "a.svg")), &svg); err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		if !slices.Contains(svg.Text, fmt.Sprint(i+1, "  ", name)) || !slices.Contains(svg.Text, fmt.Sprint(i+1)) {
			t.Errorf("%s has no entry or no number in %q", name, svg.Text)
		}
	}
}
