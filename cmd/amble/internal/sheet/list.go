// Package sheet shows a model to its artist: as a list of clips and joints, and
// as a contact sheet of a blend over a grid of inputs.
package sheet

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
)

// List describes a model's clips, and its joints as a tree.
func List(model *asset.Model) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Clips (%d)\n", len(model.Clips))
	for _, clip := range model.Clips {
		length := "still"
		if clip.Duration() > 0 {
			length = fmt.Sprintf("%.2f s", clip.Duration())
		}
		fmt.Fprintf(&text, "  %8s  %s\n", length, printable(clip.Name()))
	}
	fmt.Fprintf(&text, "Joints (%d)\n", model.Skeleton.Len())
	children := map[int][]int{}
	for i := range model.Skeleton.Len() {
		parent := model.Skeleton.Joint(i).Parent
		children[parent] = append(children[parent], i)
	}
	var list func(parent, depth int)
	list = func(parent, depth int) {
		for _, i := range children[parent] {
			fmt.Fprintf(&text, "  %4d  %s%s\n", i, strings.Repeat("  ", depth), describe(model.Skeleton.Joint(i)))
			list(i, depth+1)
		}
	}
	list(-1, 0)
	return text.String()
}

func describe(joint anim.Joint) string {
	if len(joint.Morphs) == 0 {
		return printable(joint.Name)
	}
	var morphs []string
	for _, morph := range joint.Morphs {
		morphs = append(morphs, printable(morph.Name))
	}
	return printable(joint.Name) + "  [morphs: " + strings.Join(morphs, ", ") + "]"
}

// printable quotes a name that could otherwise control the terminal.
func printable(name string) string {
	if name == "" {
		return "(unnamed)"
	}
	if quoted := strconv.Quote(name); quoted[1:len(quoted)-1] != name {
		return quoted
	}
	return name
}
