package main

import (
	"bytes"
	"image/png"
	"os"
	"strings"
	"testing"
)

func TestPoseListsTheBlobAndDrawsIt(t *testing.T) {
	t.Chdir(t.TempDir())
	var out, errOut bytes.Buffer
	if err := execute([]string{"pose", "--grid=2"}, &console{out: &out, err: &errOut}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"twist_left", "eyes", "blob-poses.png"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the output lacks %q:\n%s", want, &out)
		}
	}
	drawn, _ := os.ReadFile("blob-poses.png")
	if _, err := png.Decode(bytes.NewReader(drawn)); err != nil {
		t.Error(err)
	}

	err := execute([]string{"pose", "--blend", "walk=0,1"}, &console{out: &out, err: &errOut})
	if kept, _ := os.ReadFile("blob-poses.png"); err == nil || !strings.Contains(err.Error(), `"walk"`) || !bytes.Equal(kept, drawn) {
		t.Errorf("an unknown clip gave %v, and left %d bytes of %d in the sheet", err, len(kept), len(drawn))
	}
}

func TestPoseDrawsAHeroOnStairs(t *testing.T) {
	t.Chdir(t.TempDir())
	var out bytes.Buffer
	if err := execute([]string{"pose", "--stairs=4"}, &console{out: &out, err: &out}); err != nil {
		t.Fatal(err)
	}
	drawn, _ := os.ReadFile("mannequin-poses.png")
	if _, err := png.Decode(bytes.NewReader(drawn)); err != nil {
		t.Error(err)
	}
	if err := execute([]string{"pose", "--stairs=-1"}, &console{out: &out, err: &out}); err == nil || !strings.Contains(err.Error(), "m/s") {
		t.Errorf("a negative speed gave %v", err)
	}
}
