package sheet_test

import (
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/cmd/amble/internal/sheet"
	"github.com/amble/amble/internal/testing/blob"
	"github.com/amble/amble/internal/testing/expect"
)

var model = expect.Must(asset.Loader{FS: fstest.MapFS{"blob.glb": {Data: expect.Must(blob.GLB())}}}.LoadModel("blob.glb"))

// skinHeight returns how many rows of pixels in a cell show the blob's orange skin.
func skinHeight(page image.Image, grid, row, column int) (rows int) {
	size := page.Bounds().Size().Div(grid)
	for y := row * size.Y; y < (row+1)*size.Y; y++ {
		for x := column * size.X; x < (column+1)*size.X; x++ {
			if red, _, blue, _ := page.At(x, y).RGBA(); red > 2*blue {
				rows++
				break
			}
		}
	}
	return rows
}

func TestCellsFollowTheInput(t *testing.T) {
	page := expect.Must(sheet.Draw(model, sheet.Options{Grid: 3}))
	if top, middle, bottom := skinHeight(page, 3, 0, 1), skinHeight(page, 3, 1, 1), skinHeight(page, 3, 2, 1); top <= middle || middle <= bottom || bottom == 0 {
		t.Errorf("the rig's middle column is %d, %d and %d pixels tall", top, middle, bottom)
	}
	page = expect.Must(sheet.Draw(model, sheet.Options{Grid: 2, Blend: []string{"stretch=5", "squash=-1"}}))
	if left, right := skinHeight(page, 2, 0, 0), skinHeight(page, 2, 0, 1); left >= right || left == 0 {
		t.Errorf("from squash to stretch the row is %d and %d pixels tall", left, right)
	}
}

func TestAnyModelGetsASheet(t *testing.T) {
	cell := expect.Must(sheet.Draw(&asset.Model{Skeleton: model.Skeleton}, sheet.Options{Grid: 2})).Bounds().Dx()
	noRig := &asset.Model{Skeleton: model.Skeleton, Clips: model.Clips[3:]}
	if got := expect.Must(sheet.Draw(noRig, sheet.Options{Grid: 2})).Bounds().Dx() / cell; got != len(noRig.Clips) {
		t.Errorf("got %d columns for %d clips", got, len(noRig.Clips))
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]sheet.Options{
		"grid is 99":           {Grid: 99},
		"phase is 2":           {Grid: 2, Phase: 2},
		"needs a blend":        {Grid: 2, Kind: anim.Blend1D},
		"is not CLIP=X,Y":      {Grid: 2, Blend: []string{"idle"}},
		`no clip named "walk"`: {Grid: 2, Blend: []string{"walk=1"}},
		"duplicate":            {Grid: 2, Blend: []string{"idle=1,1", "rest=1,1"}},
		"unknown blend type":   {Grid: 2, Blend: []string{"idle=1"}, Kind: "2d"},
	} {
		if _, err := sheet.Draw(model, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestListShowsTheTreeAndKeepsNamesHarmless(t *testing.T) {
	skeleton := expect.Must(anim.NewSkeleton([]anim.Joint{
		{Name: "tête", Parent: 1, Rest: anim.Identity(), Morphs: []anim.Morph{{Name: "smile"}}},
		{Name: "a\x1b[2J", Parent: -1, Rest: anim.Identity()},
	}))
	got := sheet.List(&asset.Model{Skeleton: skeleton, Clips: model.Clips[4:6]})
	want := `Clips (2)
     still  twist_right
    3.00 s  idle
Joints (2)
     1  "a\x1b[2J"
     0    tête  [morphs: smile]
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
