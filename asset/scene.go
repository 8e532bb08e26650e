package asset

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Scene is a level file with its markup: what the custom properties of its nodes
// say that they are. docs/markup.md lists the keys.
type Scene struct {
	Mesh    level.Mesh // all that is neither ignored nor part of a mark; it may be empty
	Marks   []Mark     // parents first
	Ignored []string   // the names of the nodes that markup leaves out
}

// Mark is one thing that a level file asks for.
type Mark struct {
	Name string // of its node or material
	Kind string // as the file has it, such as "platform"
	// Def is an [amble.PlatformDef], [amble.Trigger], [amble.GravityField],
	// [amble.Ladder], [amble.Water], [amble.SurfaceDef] or [Spawn].
	Def any
	// FixedTo is 0, but for a ladder or water under a platform. Added to this
	// mark's index it gives the platform's, in whose axes Def then is.
	FixedTo int
	// Extras are the node's other properties, for the game.
	Extras amble.Values
}

// Spawn is a place for a character to start.
type Spawn struct {
	Position geom.Vec3 `key:"position" range:"-1e7 1e7"`
	Yaw      float64   `key:"yaw"`
}

const maxMarks, maxSurfaces = 100_000, 1000

// LoadScene reads a level file and its markup. See [Loader.LoadScene].
func LoadScene(path string) (*Scene, error) { return Loader{}.LoadScene(path) }

// LoadScene is [Loader.LoadMesh], but the nodes that markup makes something else are
// marks and not triangles. Only glTF files, and those baked from them, have markup.
func (l Loader) LoadScene(path string) (*Scene, error) {
	return load(l, path, func(l Loader, file content) (*Scene, error) {
		scene, err := l.scene(file, true)
		if err != nil {
			return nil, err
		}
		surfaces := 0
		for _, mark := range scene.Marks {
			if mark.Kind == "surface" {
				surfaces++
			}
		}
		if len(scene.Marks) > maxMarks || surfaces > maxSurfaces {
			return nil, fmt.Errorf("it has %d marks, of which %d are surfaces; the limits are %d and %d", len(scene.Marks), surfaces, maxMarks, maxSurfaces)
		}
		// What a world would refuse is an error of the file.
		trial, _ := amble.NewWorld(new(level.Level), amble.DefaultSettings())
		_, err = scene.AddTo(trial)
		return scene, err
	})
}

// AddTo adds the marks to a world, and returns the ID of each. A spawn point adds nothing, and has the ID 0.
func (s *Scene) AddTo(w *amble.World) ([]amble.ID, error) {
	ids := make([]amble.ID, len(s.Marks))
	for i, mark := range s.Marks {
		var err error
		var platform amble.ID
		if j := i + mark.FixedTo; j < 0 || j > i {
			return ids[:i], fmt.Errorf("the %s %.60q is fixed to no earlier mark", mark.Kind, mark.Name)
		} else if j < i {
			platform = ids[j]
		}
		switch def := mark.Def.(type) {
		case amble.PlatformDef:
			ids[i], err = w.AddPlatform(def)
		case amble.Trigger:
			ids[i], err = w.AddTrigger(def)
		case amble.GravityField:
			ids[i], err = w.AddGravityField(def)
		case amble.Ladder:
			def.Platform = platform
			ids[i], err = w.AddLadder(def)
		case amble.Water:
			def.Platform = platform
			ids[i], err = w.AddWater(def)
		case amble.SurfaceDef:
			ids[i], err = w.AddSurface(def)
		case Spawn:
		default:
			err = fmt.Errorf("a %T is nothing that a world holds", def)
		}
		if err != nil {
			return ids[:i], fmt.Errorf("the %s %.60q: %w", mark.Kind, mark.Name, err)
		}
	}
	return ids, nil
}

// Spawns returns the spawn points.
func (s *Scene) Spawns() (spawns []Spawn) {
	for _, mark := range s.Marks {
		if spawn, ok := mark.Def.(Spawn); ok {
			spawns = append(spawns, spawn)
		}
	}
	return spawns
}

func (s *Scene) move(by geom.Vec3) {
	for i, v := range s.Mesh.Vertices {
		s.Mesh.Vertices[i] = v.Add(by)
	}
	for i, field := range s.Mesh.Heightfields {
		s.Mesh.Heightfields[i].Origin = field.Origin.Add(by)
	}
	for i, mark := range s.Marks {
		if mark.FixedTo == 0 {
			s.Marks[i].Def = moved(mark.Def, by)
		}
	}
}

func moved(def any, by geom.Vec3) any {
	move := func(v *amble.Volume) {
		if v.Center = v.Center.Add(by); v.Radius == 0 {
			v.Box = geom.Box{Min: v.Box.Min.Add(by), Max: v.Box.Max.Add(by)}
		}
	}
	switch def := def.(type) {
	case amble.PlatformDef:
		def.Pose.Position, def.Pivot = def.Pose.Position.Add(by), def.Pivot.Add(by)
		return def
	case amble.Trigger:
		move(&def.Volume)
		return def
	case amble.GravityField:
		move(&def.Volume)
		return def
	case amble.Water:
		move(&def.Volume)
		return def
	case amble.Ladder:
		def.Bottom, def.Top = def.Bottom.Add(by), def.Top.Add(by)
		return def
	case Spawn:
		def.Position = def.Position.Add(by)
		return def
	}
	return def
}
