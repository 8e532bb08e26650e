//amble:simulation
package order

import (
	"maps"
	"slices"
	"sort"
	"sync"
)

type item struct{ expiry int }

func (i item) expired(now int) bool { return i.expiry < now }

func harmless(m map[string]int, items map[int]item, now int) (count int) {
	for key := range m {
		delete(m, key)
	}
	for id, it := range items {
		if !it.expired(now) {
			it.expiry--
			items[id] = it
			continue
		}
		delete(items, id)
	}
	copied := map[string]int{}
	for key, value := range m {
		copied[key] = value + m[key]
		count += value
	}
	for range m {
		println()
	}
	var keys []string
	for key := range maps.Keys(m) {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	values := slices.Collect(maps.Values(m))
	slices.Sort(values)
	for _, key := range slices.Sorted(maps.Keys(m)) {
		println(key)
	}
	return count
}

func harmful(m map[int]float64, shared *sync.Map, next func() float64) (sum float64, keys []int) {
	for _, value := range m { // want "map order differs on every run"
		sum += value
	}
	for key := range m { // want "map order"
		keys = append(keys, key)
	}
	println(keys[0])
	slices.Sort(keys)
	count := 0
	for key := range m { // want "map order"
		if count++; count < 3 {
			delete(m, key)
		}
	}
	for key := range m { // want "map order"
		if len(m) > 3 {
			delete(m, key)
		}
	}
	for key := range m { // want "map order"
		delete(m, key)
		break
	}
	for key := range m { // want "map order"
		m[key] = next()
	}
	for key := range m { // want "map order"
		m[key] = m[key+1]
	}
	for key := range maps.Keys(m) { // want "map order"
		count = key
	}
	shared.Range(func(_, _ any) bool { return false }) // want "map order"
	return sum, slices.Collect(maps.Keys(m))           // want "map order"
}

func first[M ~map[int]int](m M) int {
	for key := range m { // want "map order"
		return key
	}
	return 0
}
