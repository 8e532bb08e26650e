package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/cmd/amble/internal/output"
	"github.com/amble/amble/cmd/amble/internal/trace"
)

type bakeCommand struct {
	File string `arg:"" name:"level-or-scenario" help:"A level file, or a .toml scenario to take the [[level]] entries of."`
	Out  string `short:"o" placeholder:"FILE" help:"Where to write. By default NAME.level, in the current folder."`
	levelFlags
}

func (cmd *bakeCommand) Run(c *console) error {
	read, err := cmd.read(c)
	if err != nil {
		return err
	}
	data, err := asset.Bake(read.level, read.scene.Marks)
	if err != nil {
		return fmt.Errorf("%s: %w", cmd.File, err)
	}
	path := cmp.Or(cmd.Out, strings.TrimSuffix(filepath.Base(cmd.File), filepath.Ext(cmd.File))+".level")
	files := c.outputs(cmd.File)
	file, err := files.Create(path, output.Level)
	if err == nil {
		_, err = file.Write(data)
	}
	if err := files.Finish(err); err != nil {
		return err
	}
	fmt.Fprintf(files.Summary, "%s: %s and %s in %d bytes, hash %s\n", printable(path),
		plural(read.level.Len(), "triangle"), plural(len(read.scene.Marks), "mark"), len(data), trace.Hash(read.level.Hash()))
	return nil
}

func (cmd *bakeCommand) read(c *console) (loadedLevel, error) {
	if !isScenario(cmd.File) {
		return cmd.load(c, cmd.File)
	}
	if !cmd.areDefault() {
		return loadedLevel{}, errors.New(levelFlagNames + " are for a level; a scenario has keys for them")
	}
	s, err := loadScenario(c, cmd.File)
	if err != nil {
		return loadedLevel{}, err
	}
	return loadedLevel{level: s.Level(), scene: asset.Scene{Marks: s.Marks()}}, nil
}
