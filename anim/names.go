package anim

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Find returns the index of the joint with a name. Exporters often give a bone
// and its mesh one name, and then it is the bone's. Any other name that two
// joints share is an error: put parents before it, as in "arm_left/hand".
func (s *Skeleton) Find(name string) (int, error) {
	var found []int
	for i := range s.joints {
		if s.answersTo(i, name) {
			found = append(found, i)
		}
	}
	isMesh := func(joint int) bool { return s.joints[joint].Mesh }
	if bones := slices.DeleteFunc(slices.Clone(found), isMesh); len(bones) > 0 {
		found = bones
	}
	switch len(found) {
	case 0:
		return -1, errUnknown("joint", name)
	case 1:
		return found[0], nil
	}
	return -1, errAmbiguous("joint", name, s.path(found[0]), s.path(found[1]))
}

// answersTo reports whether a name is a joint's own, or the end of its path.
func (s *Skeleton) answersTo(joint int, name string) bool {
	for ; joint >= 0; joint = s.joints[joint].Parent {
		if name == s.joints[joint].Name {
			return true
		}
		var isPath bool
		if name, isPath = strings.CutSuffix(name, "/"+s.joints[joint].Name); !isPath {
			break
		}
	}
	return false
}

// path returns the names from a root down to a joint.
func (s *Skeleton) path(joint int) string {
	var names []string
	for ; joint >= 0; joint = s.joints[joint].Parent {
		names = append(names, s.joints[joint].Name)
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

func errAmbiguous(kind, name, first, second string) error {
	return errors.New("more than one " + kind + " is named " + strconv.Quote(name) + ": " + strconv.Quote(first) + " and " + strconv.Quote(second))
}

// findClip returns the clip with a name or else the one whose name is alike. It returns nil if there is none.
func findClip(clips []*Clip, name string) (*Clip, error) {
	for _, loosely := range [...]bool{false, true} {
		var found *Clip
		for _, clip := range clips {
			switch {
			case clip == nil || clip == found || clip.name != name && (!loosely || !alike(clip.name, name)):
			case found != nil:
				return nil, errAmbiguous("clip", name, found.name, clip.name)
			default:
				found = clip
			}
		}
		if found != nil {
			return found, nil
		}
	}
	return nil, nil
}

// alike compares names without case, separators, and the "Armature|" that Blender puts first.
func alike(a, b string) bool {
	const separators = " .-_"
	a, b = a[strings.LastIndexByte(a, '|')+1:], b[strings.LastIndexByte(b, '|')+1:]
	for {
		a, b = strings.TrimLeft(a, separators), strings.TrimLeft(b, separators)
		if a == "" || b == "" || lower(a[0]) != lower(b[0]) {
			return a == b
		}
		a, b = a[1:], b[1:]
	}
}

// lower knows only ASCII, which keeps Unicode's tables out of wasm.
func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c - 'A' + 'a'
	}
	return c
}
