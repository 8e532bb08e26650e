//go:build !wasm

package amble

import (
	"errors"
	"reflect"
	"slices"
	"strings"
)

// checkMethods refuses a method that was meant as a phase, and would never be called.
func checkMethods(typ reflect.Type) error {
	for _, phase := range phases() {
		if typ.Implements(phase) {
			continue
		}
		wanted := phase.Method(0)
		for m := range typ.Methods() {
			signature := reflect.Zero(typ).Method(m.Index).Type()
			isAlike := signature == wanted.Type || signature.NumIn() > 0 && signature.In(0) == reflect.TypeFor[*Character]()
			if m.Name == wanted.Name || isAlike && !isKnownMethod(m.Name) && isNearMiss(m.Name, wanted.Name) {
				return errors.New("its method " + spell(m.Name, signature) + " would never be called; an amble." + phase.Name() +
					" has " + spell(wanted.Name, wanted.Type) + ", and a method that is no phase needs another name")
			}
		}
	}
	return nil
}

// phases returns the interfaces that the tick looks for in an ability.
func phases() []reflect.Type {
	found := []reflect.Type{reflect.TypeFor[Validator]()}
	for f := range reflect.TypeFor[linkedAbility]().Fields() {
		if f.Type.Kind() == reflect.Interface && f.Type != reflect.TypeFor[Ability]() {
			found = append(found, f.Type)
		}
	}
	return found
}

func isKnownMethod(name string) bool {
	const ofMemory = "State"
	return name == ofMemory || slices.ContainsFunc(phases(), func(phase reflect.Type) bool { return phase.Method(0).Name == name })
}

func spell(name string, signature reflect.Type) string {
	return name + strings.TrimPrefix(signature.String(), "func")
}

// isNearMiss reports whether a name is a few slips from another, as Udpate, OnUpdate, Stop and AdjustMove are.
func isNearMiss(name, wanted string) bool {
	name, wanted = strings.TrimPrefix(strings.ToLower(name), "on"), strings.ToLower(wanted)
	const shortestStem = 4
	if len(name) >= shortestStem && strings.HasPrefix(wanted, name) {
		return true
	}
	// edits[j] is the distance from the part of name so far to the first j letters of wanted.
	edits := make([]int, len(wanted)+1)
	for j := range edits {
		edits[j] = j
	}
	for i := range len(name) {
		diagonal := edits[0]
		edits[0]++
		for j := range len(wanted) {
			if name[i] != wanted[j] {
				diagonal++
			}
			diagonal, edits[j+1] = edits[j+1], min(diagonal, edits[j]+1, edits[j+1]+1)
		}
	}
	return edits[len(wanted)] <= len(wanted)/3
}
