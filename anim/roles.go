package anim

import (
	"slices"
	"strings"
)

// spellings lists what rigs call each part of a body, without side, number or
// separators. The first is the part's name here. All but the head come in pairs.
var spellings = [...]string{
	"head",
	"thigh upleg upperleg hip",
	"shin leg lowerleg calf knee",
	"foot ankle",
	"toes toe toebase ball",
	"shoulder clavicle collar",
	"arm upperarm uparm",
	"forearm lowerarm elbow",
	"hand wrist",
	"thumb handthumb",
	"index handindex findex",
	"middle handmiddle fmiddle",
	"ring handring fring",
	"pinky handpinky fpinky little",
}

// prefixes are what tools put before a part's name.
const prefixes = "mixamorig bip def j b c cc base bone"

func hasWord(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

// roleOf returns the part that a joint's name stands for, such as "left_thigh", or "".
func roleOf(name string) string {
	var side, part string
	for _, word := range words(name[strings.LastIndexAny(name, ":|")+1:]) {
		switch {
		case word == "l" || word == "left":
			side = "left_"
		case word == "r" || word == "right":
			side = "right_"
		case part != "" || !hasWord(prefixes, word):
			part += word
		}
	}
	for i, list := range spellings {
		if part != "" && hasWord(list, part) && (side == "") == (i == 0) {
			role, _, _ := strings.Cut(list, " ")
			return side + role
		}
	}
	return ""
}

// words splits a name at all that is not a letter, and where a capital starts a word.
func words(name string) (list []string) {
	isSmall := func(i int) bool { return i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	var word []byte
	for i, c := range []byte(name + " ") {
		capital := lower(c) != c
		starts := capital && i > 0 && (isSmall(i-1) || isSmall(i+1))
		if len(word) > 0 && (starts || !capital && !isSmall(i)) {
			list, word = append(list, string(word)), nil
		}
		if capital || isSmall(i) {
			word = append(word, lower(c))
		}
	}
	return list
}

// A role is a part of a body, with its joints from the root outward: a finger has several.
type role struct {
	name   string
	joints []int
}

// roles finds the parts of a body by the names of their joints. A bone wins over a mesh.
func (s *Skeleton) roles() (roles []role) {
	for _, mesh := range [...]bool{false, true} {
		bones := len(roles)
		for _, l := range s.links {
			name := roleOf(s.joints[l.joint].Name)
			switch i := indexOfRole(roles, name); {
			case name == "" || s.joints[l.joint].Mesh != mesh:
			case i < 0:
				roles = append(roles, role{name, []int{l.joint}})
			case i >= bones:
				roles[i].joints = append(roles[i].joints, l.joint)
			}
		}
	}
	return roles
}

func indexOfRole(roles []role, name string) int {
	return slices.IndexFunc(roles, func(r role) bool { return r.name == name })
}

// holds reports whether a joint is another, or one of its ancestors.
func (s *Skeleton) holds(ancestor, joint int) bool {
	for joint >= 0 && joint != ancestor {
		joint = s.joints[joint].Parent
	}
	return joint >= 0
}

// fork returns the last joint that holds both of two, or -1.
func (s *Skeleton) fork(a, b int) int {
	for a >= 0 && !s.holds(a, b) {
		a = s.joints[a].Parent
	}
	return a
}
