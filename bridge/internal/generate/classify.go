package main

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// place is where a type stands, which limits what it may be.
type place int

const (
	argument place = iota
	result
	argumentField
	resultField
	argumentItem
	resultItem
	optionalArgument
	optionalField
)

var allowed = map[place][]kind{
	argument:         {boolean, whole, number, enum, geometry, str, bytes, table, tree, object, anyHandle, record, list, optional},
	result:           {boolean, whole, number, hash, enum, geometry, str, bytes, table, tree, object, record, list},
	argumentField:    {boolean, whole, number, enum, geometry, gameBytes, record, optional},
	resultField:      {boolean, whole, number, hash, enum, geometry, str, record},
	argumentItem:     {whole, number, geometry, record},
	resultItem:       {whole, number, geometry, str, record},
	optionalArgument: {table, tree, object},
	optionalField:    {whole, number, enum, geometry, record, tree},
}

func (p place) isResult() bool { return p == result || p == resultField || p == resultItem }

// choose returns one of two places, for an argument or for a result.
func (p place) choose(inArgument, inResult place) place {
	if p.isResult() {
		return inResult
	}
	return inArgument
}

func (l *loader) goName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		l.imports[pkg.Path()] = true
		return pkg.Name()
	})
}

func (l *loader) classify(goType types.Type, at place) (*typ, error) {
	t, err := l.describe(goType, at)
	if err != nil {
		return nil, err
	}
	if t == nil || !slices.Contains(allowed[at], t.kind) {
		return nil, fmt.Errorf("%s cannot cross the border here; the package's comment lists what can", l.goName(goType))
	}
	if known := l.byGoName[t.goName]; known != nil {
		return known, nil
	}
	l.byGoName[t.goName] = t
	return t, nil
}

// describe returns nil for a type of no kind.
func (l *loader) describe(goType types.Type, at place) (t *typ, err error) {
	t = &typ{goName: l.goName(goType)}
	named, _ := types.Unalias(goType).(*types.Named)
	if named != nil {
		t.title = cmp.Or(titles[t.goName], named.Obj().Name())
	}
	if k, ok := kindByName[t.goName]; ok {
		t.kind = k
		return t, nil
	}
	switch under := goType.Underlying().(type) {
	case *types.Basic:
		if t.values = constantsOf(named); under.Kind() == types.Uint8 && t.values != nil {
			t.kind = enum
			return t, nil
		}
		if t.kind, t.title, t.values = whole, types.Typ[under.Kind()].Name(), nil; slices.Contains(wholeTypes, t.title) {
			return t, nil
		}
	case *types.Pointer, *types.Interface:
		t.kind = object
		return t, nil
	case *types.Slice:
		t.kind = list
		t.elem, err = l.classify(under.Elem(), at.choose(argumentItem, resultItem))
		return t, err
	case *types.Struct:
		if named != nil && named.Obj().Pkg() == l.pkg.Types && named.Obj().Exported() {
			return t, l.describeStruct(t, named, at)
		}
	}
	return nil, nil
}

// titles are for types whose names say too little without their package's.
var titles = map[string]string{"locomotion.State": "InteractorState"}

var wholeTypes = []string{"uint8", "uint16", "uint32", "int32"}

var kindByName = map[string]kind{
	"bool": boolean, "float64": number, "uint64": hash, "string": str, "[]byte": bytes, "[]uint8": bytes, "[8]byte": gameBytes,
	"geom.Vec2": geometry, "geom.Vec3": geometry, "geom.Quat": geometry, "geom.Pose": geometry,
	"amble.Values": table, "map[string]any": table, "any": tree, "engine.Handle": anyHandle,
}

func (l *loader) describeStruct(t *typ, named *types.Named, at place) (err error) {
	if t.title == "Optional" {
		inner := optionalField
		if at == argument {
			inner = optionalArgument
		}
		t.kind = optional
		t.elem, err = l.classify(named.TypeArgs().At(0), inner)
		return err
	}
	t.kind, t.about = record, l.docs[named.Obj()]
	fields := named.Underlying().(*types.Struct)
	for i := range fields.NumFields() {
		f := fields.Field(i)
		if !f.Exported() || f.Embedded() {
			return fmt.Errorf("%s.%s: a record's fields are exported, and have names", t.title, f.Name())
		}
		of, err := l.classify(f.Type(), at.choose(argumentField, resultField))
		if err != nil {
			return fmt.Errorf("%s.%s: %w", t.title, f.Name(), err)
		}
		t.fields = append(t.fields, field{f.Name(), l.docs[f], of, reflect.StructTag(fields.Tag(i)).Get("bridge") == "optional"})
	}
	return nil
}

// constantsOf returns the names of a type's constants without their common first word, if they count up from 0.
func constantsOf(named *types.Named) []string {
	if named == nil || named.Obj().Pkg() == nil {
		return nil
	}
	byValue := map[int64]string{}
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && c.Exported() && c.Type() == named {
			value, _ := constant.Int64Val(c.Val())
			byValue[value] = name
		}
	}
	var names []string
	for value := range int64(len(byValue)) {
		if byValue[value] == "" {
			return nil
		}
		names = append(names, byValue[value])
	}
	for i := range names {
		names[i] = strings.TrimPrefix(names[i], words(byValue[int64(len(names)-1)])[0])
	}
	return names
}
