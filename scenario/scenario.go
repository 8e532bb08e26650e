// Package scenario reads scenario files: a level, what moves in it, and
// characters with scripts for their input. docs/scenario.md lists the keys.
//
// [Load] a file, [Scenario.Start] it, and call [Run.Step] for each of its ticks.
// A file can name any ability that the program has passed to [amble.Register].
package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/amble/amble"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/textfile"
	"github.com/amble/amble/level"
)

const maxWarnings = 5

// Scenario is a file that has been read and checked. It never changes, so any number of runs can share it.
type Scenario struct {
	ticks      int
	settings   amble.Settings
	level      *level.Level
	markup     asset.Scene
	fields     []amble.GravityField
	triggers   []amble.Trigger
	surfaces   []amble.SurfaceDef
	fixtures   fixtures
	platforms  []platform
	characters []character
	warnings   []string
	files      []string
}

// Ticks returns how many steps the file asks for.
func (s *Scenario) Ticks() int { return s.ticks }

// Level returns the static geometry.
func (s *Scenario) Level() *level.Level { return s.level }

// Marks returns what the level entries with markup hold. Do not change them.
func (s *Scenario) Marks() []asset.Mark { return s.markup.Marks }

// Files returns the paths of the level files that it names.
func (s *Scenario) Files() []string { return slices.Clone(s.files) }

// Warnings returns what is allowed in the file but may be a slip, each with its place.
func (s *Scenario) Warnings() []string { return slices.Clone(s.warnings) }

// Load reads a scenario and the level files that it names. An error names the file, the line, the key and the cause.
func Load(path string) (*Scenario, error) { return LoadFS(nil, path) }

// LoadFS is [Load] from a file system, such as an embedded one.
func LoadFS(fsys fs.FS, path string) (*Scenario, error) {
	text, err := textfile.Read(fsys, path)
	if err != nil {
		return nil, err
	}
	s, err := parse(text, newFolder(fsys, path))
	if err == nil {
		err = s.rehearse()
	}
	if err != nil {
		return nil, locate(err, path, text)
	}
	for _, doubt := range s.unusedSurfaces() {
		s.warnings = append(s.warnings, locate(doubt, path, text).Error())
	}
	for i, c := range s.characters {
		for _, doubt := range c.doubts[:min(len(c.doubts), maxWarnings-len(s.warnings))] {
			s.warnings = append(s.warnings, locate(fields.Under(fields.Index("character", i), doubt), path, text).Error())
		}
	}
	return s, nil
}

// document is the top of a file.
type document struct {
	amble.Settings
	Ticks int `range:"0 1e8"`

	Level, Platform, Trigger, GravityField, Surface, Ladder, Water, Character []amble.Values
}

const defaultTicks = 600

func parse(text []byte, from folder) (*Scenario, error) {
	if err := checkKeys(text); err != nil {
		return nil, err
	}
	tree := amble.Values{}
	if err := toml.Unmarshal(text, &tree); err != nil {
		return nil, err
	}
	doc := document{Settings: amble.DefaultSettings(), Ticks: defaultTicks}
	if err := fields.Assign(&doc, tree); err != nil {
		return nil, err
	}
	s := &Scenario{ticks: doc.Ticks, settings: doc.Settings}
	var err error
	if s.characters, err = readCharacters(doc.Character); err != nil {
		return nil, err
	}
	if s.triggers, err = each("trigger", doc.Trigger, readTrigger); err != nil {
		return nil, err
	}
	if s.fields, err = each("gravity_field", doc.GravityField, readGravityField); err != nil {
		return nil, err
	}
	if s.surfaces, err = readSurfaces(doc.Surface); err != nil {
		return nil, err
	}
	if s.fixtures, err = readFixtures(doc.Ladder, doc.Water); err != nil {
		return nil, err
	}
	readPlatform := func(table amble.Values) (platform, error) { return from.readPlatform(table, doc.Gravity) }
	if s.platforms, err = each("platform", doc.Platform, readPlatform); err != nil {
		return nil, err
	}
	s.level, s.markup, err = from.readLevel(doc.Level)
	s.files = from.read.files
	return s, err
}

// each converts the items of the list under key, and puts an item's place in front of its error.
func each[From, To any](key string, items []From, convert func(From) (To, error)) ([]To, error) {
	if len(items) > maxEntries {
		return nil, fields.Fault(key, fmt.Sprintf("has %d entries; the limit is %d", len(items), maxEntries))
	}
	converted := make([]To, len(items))
	for i, item := range items {
		var err error
		if converted[i], err = convert(item); err != nil {
			return nil, fields.Under(fields.Index(key, i), err)
		}
	}
	return converted, nil
}

// take moves the keys that *target has out of a table and into it.
func take(target any, table amble.Values) error {
	own := amble.Values{}
	for key, value := range table {
		if fields.Has(target, key) {
			own[key] = value
			delete(table, key)
		}
	}
	return fields.Assign(target, own)
}

// fill is fields.Assign for a table that must have some keys.
func fill(target any, table amble.Values, required ...string) error {
	if err := fields.Assign(target, table); err != nil {
		return err
	}
	return need(table, required...)
}

func need(table amble.Values, keys ...string) error {
	for _, key := range keys {
		if _, ok := table[key]; !ok {
			return errors.New("needs the key " + key)
		}
	}
	return nil
}

func readTrigger(table amble.Values) (t amble.Trigger, err error) {
	err = fill(&t, table, "name")
	return t, err
}

func readGravityField(table amble.Values) (f amble.GravityField, err error) {
	err = fill(&f, table, "strength")
	if _, ok := table["center"]; !ok && f.Direction == (geom.Vec3{}) {
		f.Center = f.Box.Center()
	}
	return f, err
}
