package space

import (
	"maps"
	"math"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
)

func drawBox(t *rapid.T) geom.Box {
	at, size := rapid.Float64Range(-20, 20), rapid.SampledFrom([]float64{0, 0.1, 1, 3, 50})
	low := geom.Vec3{X: at.Draw(t, "x"), Y: at.Draw(t, "y"), Z: at.Draw(t, "z")}
	return geom.Box{Min: low, Max: low.Add(geom.Vec3{X: size.Draw(t, "dx"), Y: size.Draw(t, "dy"), Z: size.Draw(t, "dz")})}
}

func (f Filter) wants(item Item) bool { return f.admits(&leaf{Kind: item.Kind, Layers: item.Layers}) }

func gap(a, b geom.Box) float64 {
	return a.Min.Sub(b.Max).Max(b.Min.Sub(a.Max)).Max(geom.Vec3{}).Len()
}

func TestAnswersHaveAllThatAListHas(t *testing.T) {
	type known struct {
		Item
		handle Handle
		bounds geom.Box
	}
	rapid.Check(t, func(t *rapid.T) {
		var (
			s       Space
			q       Search
			w       Watch
			lastID  uint32
			all     = map[uint32]known{}
			watcher = drawBox(t)
		)
		pick := func(t *rapid.T) known {
			if len(all) == 0 {
				t.Skip()
			}
			return all[rapid.SampledFrom(slices.Sorted(maps.Keys(all))).Draw(t, "id")]
		}
		complete := func(t *rapid.T, got []Item, filter Filter, bounds geom.Box) {
			for i, item := range got {
				if all[item.ID].Item != item || !filter.wants(item) || i > 0 && got[i-1].ID >= item.ID {
					t.Fatalf("%v has one that is gone, unwanted or out of order", got)
				}
			}
			for _, k := range all {
				if filter.wants(k.Item) && k.bounds.Overlaps(bounds) && !slices.Contains(got, k.Item) {
					t.Fatalf("%v lacks %v", got, k)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				for range rapid.IntRange(1, 12).Draw(t, "count") {
					lastID++
					k := known{Item: Item{ID: lastID, Layers: 1 << (lastID % 3), Kind: rapid.SampledFrom([]Kind{Solid, Solid, Solid, Soft, Ghost, Piece, Platform, Volume}).Draw(t, "kind")}, bounds: drawBox(t)}
					k.handle = s.Add(k.Item, k.bounds)
					all[k.ID] = k
				}
			},
			"remove": func(t *rapid.T) {
				k := pick(t)
				s.Remove(k.handle)
				delete(all, k.ID)
			},
			"move": func(t *rapid.T) {
				k := pick(t)
				step := drawBox(t).Min.Scale(0.05)
				k.bounds = geom.Box{Min: k.bounds.Min.Add(step), Max: k.bounds.Max.Add(step)}
				s.Move(k.handle, k.bounds.Min, k.bounds.Max, step)
				all[k.ID] = k
			},
			"": func(t *rapid.T) {
				filter := Filter{Kinds(rapid.IntRange(1, 63).Draw(t, "kinds")), rapid.Uint32Range(0, 3).Draw(t, "ignored")}
				step := drawBox(t).Min.Scale(0.02)
				watcher = geom.Box{Min: watcher.Min.Add(step), Max: watcher.Max.Add(step)}
				complete(t, q.Within(&s, filter, watcher), filter, watcher)
				scenery := Filter{filter.Kinds & Scenery, filter.Ignored}
				complete(t, q.Near(&s, &w, scenery, watcher), scenery, watcher)
				beside, free := q.Beside(&s, &w, scenery, watcher.Min, watcher.Max)
				complete(t, beside, scenery, watcher.Grow(free*0.999))

				for _, k := range all {
					if k.ID%8 != lastID%8 {
						continue
					}
					inner := geom.Box{Min: k.bounds.Center(), Max: k.bounds.Center()}
					for _, bounds := range []geom.Box{inner, k.bounds.Grow(0.05)} {
						company, _ := new(Search).Company(&s, k.handle, filter, bounds.Min, bounds.Max, math.MaxInt)
						company = slices.DeleteFunc(company, func(item Item) bool { return item == k.Item })
						if filter.wants(k.Item) {
							company = append(company, k.Item)
						}
						slices.SortFunc(company, func(a, b Item) int { return int(a.ID) - int(b.ID) })
						complete(t, company, filter, bounds)
					}
				}

				got := Rank{Distance: math.Inf(1)}
				want := got
				s.Nearest(filter, watcher, got, func(item Item) Rank {
					if r := (Rank{gap(all[item.ID].bounds, watcher), item.ID}); r.Before(got) {
						got = r
					}
					return got
				})
				var passed []Item
				limit := Rank{Distance: math.Inf(1)}
				s.Along(filter, watcher, step.Scale(100), limit, func(item Item) Rank {
					passed = append(passed, item)
					return limit
				})
				slices.SortFunc(passed, func(a, b Item) int { return int(a.ID) - int(b.ID) })
				complete(t, passed, filter, geom.Box{Min: watcher.Min.AddScaled(step, 70), Max: watcher.Max.AddScaled(step, 70)})
				for _, k := range all {
					if r := (Rank{gap(k.bounds, watcher), k.ID}); filter.wants(k.Item) && r.Before(want) {
						want = r
					}
				}
				if got != want {
					t.Fatalf("the nearest is %v, want %v", got, want)
				}
			},
		})
	})
}

func (t *tree) depth(c child) int {
	if c.isLeaf() {
		return 0
	}
	return 1 + max(t.depth(t.nodes[c].children[0]), t.depth(t.nodes[c].children[1]))
}

func TestTheTreeStaysShallow(t *testing.T) {
	const count = 20000
	for name, place := range map[string]func(i int) geom.Vec3{
		"row":  func(i int) geom.Vec3 { return geom.Vec3{X: float64(i)} },
		"grid": func(i int) geom.Vec3 { return geom.Vec3{X: float64(i % 141), Z: float64(i / 141)} },
		"pile": func(int) geom.Vec3 { return geom.Vec3{} },
	} {
		for _, stride := range []int{1, 64} { // between IDs
			var s Space
			for i := range count {
				s.Add(Item{ID: uint32(i * stride), Layers: 1}, geom.Box{Min: place(i), Max: place(i)}.Grow(0.5))
			}
			if got, most := s.depth(s.childAt(rootOf(Piece))), 3*bits.Len(count); got > most {
				t.Errorf("a %s with IDs %d apart is %d deep, want at most %d", name, stride, got, most)
			}
		}
	}
}
