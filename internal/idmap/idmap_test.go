package idmap_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/internal/idmap"
)

func TestEveryVersionStaysAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		versions, models := []idmap.Map[uint32]{{}}, []map[uint32]*uint32{{}}
		ids := rapid.OneOf(rapid.Uint32Range(0, 40), rapid.Uint32())
		for range 60 {
			id, last := ids.Draw(t, "id"), len(versions)-1
			model, value := maps.Clone(models[last]), &id
			if model[id] = value; rapid.Bool().Draw(t, "remove") {
				delete(model, id)
			}
			versions, models = append(versions, versions[last].With(id, model[id])), append(models, model)
		}
		a, b := rapid.IntRange(0, 60).Draw(t, "a"), rapid.IntRange(0, 60).Draw(t, "b")
		patched := maps.Clone(models[a])
		versions[b].Since(versions[a], func(was, is *uint32) {
			if was != nil {
				delete(patched, *was)
			}
			if is != nil {
				patched[*is] = is
			}
		})
		if !maps.Equal(patched, models[b]) {
			t.Fatal("the differences do not lead from one version to the other")
		}
		var listed []uint32
		versions[a].Each(func(id *uint32) {
			if listed = append(listed, *id); versions[a].Get(*id) != models[a][*id] {
				t.Fatalf("%d has the wrong value", *id)
			}
		})
		if want := slices.Sorted(maps.Keys(models[a])); !slices.Equal(listed, want) {
			t.Fatalf("it lists %v, want %v", listed, want)
		}
	})
}
