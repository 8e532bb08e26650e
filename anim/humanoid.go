package anim

import (
	"errors"
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// Humanoid is a skeleton whose legs, spine, head and arms are known. It never changes.
// The model stands on its origin with +Y up, and may face along X or Z, either way.
type Humanoid struct {
	skeleton *Skeleton
	standing Pose
	roles    []role
	pelvis   int       // where the legs meet
	root     int       // the pelvis's first ancestor
	spine    []int     // from above the pelvis to the head; empty without a head
	legs     [2]leg    // left and right
	facing   geom.Quat // from -Z to where the model faces
	size     float64   // the length of a leg, of which all tolerances are shares
}

// Part says which joint is a part of a body, where its name does not.
type Part struct {
	// Role is "head", or "left_" or "right_" and one of thigh, shin, foot, toes, shoulder,
	// arm, forearm, hand, thumb, index, middle, ring and pinky.
	Role  string
	Joint string // as for [Skeleton.Find]
}

var (
	sides = [2]string{"left_", "right_"}
	above = geom.Vec3{Y: 1}
)

// NewHumanoid finds a body's parts by the names that Mixamo, Unreal, Unity, VRoid, Blender
// and 3ds Max give them. Only thighs, shins and feet are required. standing is a pose in which it is upright
// on flat feet, such as [Skeleton.RestPose] or [Skin.BindPose]. outline is the model's vertices
// in that pose, which give the soles their size; without it they are estimated.
func NewHumanoid(standing *Pose, outline []geom.Vec3, parts ...Part) (*Humanoid, error) {
	if standing == nil || standing.skeleton == nil {
		return nil, errors.New("a humanoid needs a pose to stand in")
	}
	skeleton := standing.skeleton
	h := &Humanoid{skeleton: skeleton}
	h.standing.Set(standing)
	for _, part := range parts {
		joint, err := skeleton.Find(part.Joint)
		if part.Role == "" || roleOf(part.Role) != part.Role {
			err = errUnknown("role", part.Role)
		}
		if err != nil {
			return nil, err
		}
		h.roles = append(h.roles, role{part.Role, []int{joint}})
	}
	h.roles = append(h.roles, skeleton.roles()...)
	if err := h.findLegs(); err != nil {
		return nil, err
	}
	if head := h.joint("head"); head != h.pelvis && skeleton.holds(h.pelvis, head) {
		for joint := head; joint != h.pelvis; joint = skeleton.joints[joint].Parent {
			h.spine = append(h.spine, joint)
		}
		slices.Reverse(h.spine)
	}
	for i := range h.legs {
		h.legs[i].measure(h, outline, &h.legs[1-i])
	}
	h.standing.Move(h.root, above.Scale(-h.legs[0].center.Y)) // A mesh need not have been modelled on the floor.
	return h, nil
}

// Joint returns the index of the joint with a [Part.Role].
func (h *Humanoid) Joint(role string) (int, error) {
	chain := h.chain(role)
	if len(chain) == 0 {
		return -1, errors.New("no joint's name says that it is the " + role)
	}
	for _, other := range chain[1:] {
		if !h.skeleton.holds(chain[0], other) {
			return -1, errAmbiguous("joint", role, h.skeleton.path(chain[0]), h.skeleton.path(other))
		}
	}
	return chain[0], nil
}

// joint is [Humanoid.Joint] for a part that may be missing, and then is -1.
func (h *Humanoid) joint(role string) int {
	joint, _ := h.Joint(role)
	return joint
}

func (h *Humanoid) chain(role string) []int {
	if i := indexOfRole(h.roles, role); i >= 0 {
		return h.roles[i].joints
	}
	return nil
}

func (h *Humanoid) findLegs() (err error) {
	s := h.skeleton
	for i, side := range sides {
		l := &h.legs[i]
		for j, joint := range [...]*int{&l.Root, &l.Middle, &l.End} {
			if *joint, err = h.Joint(side + [...]string{"thigh", "shin", "foot"}[j]); err != nil {
				return err
			}
		}
		l.attached = s.holds(l.Middle, l.End)
		if l.toes = h.joint(side + "toes"); !s.holds(l.End, l.toes) {
			l.toes = -1
		}
		knee := h.standing.position(l.Middle)
		length := knee.Distance(h.standing.position(l.Root)) + knee.Distance(h.standing.position(l.End))
		if !s.holds(l.Root, l.Middle) || !(length > minDistance && length < maxPoint) {
			return errors.New("the " + side + "shin is not below the thigh, or the leg has no length")
		}
		h.size += float64(length / 2)
	}
	if h.pelvis = s.fork(h.legs[0].Root, h.legs[1].Root); h.pelvis < 0 {
		return errors.New("the thighs have no ancestor in common")
	}
	for h.root = h.pelvis; s.joints[h.root].Parent >= 0; {
		h.root = s.joints[h.root].Parent
	}
	right := h.standing.position(h.legs[1].Root).Sub(h.standing.position(h.legs[0].Root))
	h.facing = geom.Euler(0, 90*math.Round(geom.Heading(above, above.Cross(right))/90), 0)
	return nil
}
