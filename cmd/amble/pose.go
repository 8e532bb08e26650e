package main

import (
	"cmp"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/cmd/amble/internal/output"
	"github.com/amble/amble/cmd/amble/internal/sheet"
	"github.com/amble/amble/internal/testing/blob"
	"github.com/amble/amble/internal/testing/mannequin"
)

type poseCommand struct {
	Model  string   `arg:"" optional:"" help:"A .glb or .gltf file. Without one, the built-in blob."`
	Sheet  string   `placeholder:"FILE.png" help:"Where to write the contact sheet. By default MODEL-poses.png, in the current folder."`
	Blend  []string `placeholder:"CLIP=X,Y" sep:"none" help:"Put a clip at a point of the blend; repeat for each. By default the five squash and stretch poses, or else the clips in a row."`
	Type   string   `placeholder:"TYPE" help:"1d, cartesian, simple_directional or freeform_directional. By default 1d if no point has a Y, else cartesian."`
	Grid   int      `default:"5" help:"Cells along a side."`
	Phase  float64  `default:"0" help:"How far through its clips the blend is, from 0 to 1."`
	View   float64  `default:"15" help:"Degrees around the model to look from: 0 is its front, 90 its right."`
	Yaw    float64  `default:"0" help:"Degrees to turn the model first: 180 if it faces +Z."`
	Scale  float64  `default:"1" help:"Metres in one of the file's units."`
	Stairs float64  `placeholder:"SPEED" help:"Draw the model as a hero that crosses stairs at this many m/s. Without a model, the built-in mannequin."`
}

func (cmd *poseCommand) Run(c *console) error {
	model, name, err := cmd.load()
	if err != nil {
		return err
	}
	path := cmp.Or(cmd.Sheet, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))+"-poses.png")
	if path != output.Standard && !strings.EqualFold(filepath.Ext(path), ".png") {
		return fmt.Errorf("%s: the sheet is a PNG image, so its name must end in .png", path)
	}
	options := sheet.Options{Blend: cmd.Blend, Kind: anim.BlendKind(cmd.Type), Grid: cmd.Grid, Phase: cmd.Phase, View: cmd.View}
	page, err := whileShowing(c, "drawing "+name, func() (image.Image, error) {
		if cmd.Stairs != 0 {
			return sheet.Strip(model, cmd.Stairs)
		}
		return sheet.Draw(model, options)
	})
	if err != nil {
		fmt.Fprint(c.out, sheet.List(model)) // It is what is needed to mend a blend.
		return fmt.Errorf("%s: %w", name, err)
	}
	files := c.outputs(cmd.Model)
	file, err := files.Create(path, output.Sheet)
	if err == nil {
		err = png.Encode(file, page)
	}
	if err := files.Finish(err); err != nil {
		return err
	}
	fmt.Fprintf(files.Summary, "%sContact sheet: %s\n", sheet.List(model), printable(path))
	return nil
}

func (cmd *poseCommand) load() (*asset.Model, string, error) {
	loader, name := asset.Loader{Yaw: cmd.Yaw, Scale: cmd.Scale}, cmd.Model
	if name == "" {
		generate := blob.GLB
		if name = "blob.glb"; cmd.Stairs != 0 {
			name, generate = "mannequin.glb", mannequin.GLB
		}
		data, err := generate()
		if err != nil {
			return nil, "", err
		}
		loader.FS = fstest.MapFS{name: {Data: data}}
	}
	model, err := loader.LoadModel(name)
	return model, name, err
}
