package anim

import (
	"errors"
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// retargetRate is the keys a second of a retargeted clip.
const retargetRate = 60

// A pairing makes a joint turn in model space as a joint of another body does.
type pairing struct {
	joint, source int
	// From the source's rotation to the joint's. It takes up their different axes, and different rest poses such as a T and an A.
	offset geom.Quat
}

// Retarget returns another humanoid's clip as one of this one's, with its name and marks. Limbs point as the
// other's do, whatever the two rest poses, and the hips travel in proportion to the legs.
// Parts that either body lacks stay as it stands, and scales and morphs at rest.
func (h *Humanoid) Retarget(clip *Clip, from *Humanoid) (*Clip, error) {
	if from == nil {
		return nil, errors.New("retargeting needs the humanoid that the clip is for")
	}
	if err := from.owns(clip); err != nil {
		return nil, err
	}
	turn := h.facing.Mul(from.facing.Inverse())
	pairings := h.pair(from, turn)
	var channels []Channel
	for _, p := range pairings {
		channels = append(channels, Channel{Joint: p.joint, Property: PropertyRotation})
	}
	channels = append(channels, Channel{Joint: h.pelvis, Property: PropertyPosition})
	for joint, t := range h.standing.joints { // What is not paired would otherwise be as at rest.
		if rest := &h.skeleton.rest.joints[joint]; math.Abs(dot(t.Rotation, rest.Rotation)) < 1-1e-9 || t.Position.Distance(rest.Position) > 1e-6*t.Position.Len() {
			channels = append(channels, Channel{Joint: joint, Property: PropertyRotation}, Channel{Joint: joint, Property: PropertyPosition})
		}
	}
	for i := range h.legs {
		if !h.legs[i].attached {
			channels = append(channels, Channel{Joint: h.legs[i].End, Property: PropertyPosition})
		}
	}
	var source, pose Pose
	spans := int(math.Ceil(geom.Min(clip.duration, maxBakeDuration) * retargetRate))
	for key := range spans + 1 {
		time := float64(clip.duration * ratio(float64(key), float64(spans)))
		clip.Sample(time, &source)
		pose.Set(&h.standing)
		for _, p := range pairings {
			pose.Turn(p.joint, turn.Mul(source.rotation(p.source)).Mul(p.offset).Mul(pose.rotation(p.joint).Inverse()))
		}
		h.placeLegs(&pose, turn.Rotate(from.carriage(&source)))
		for i := range channels {
			channels[i].record(time, &pose)
		}
	}
	retargeted, err := NewClip(h.skeleton, clip.name, channels)
	if err == nil {
		retargeted.marks = clip.marks
	}
	return retargeted, err
}

func (c *Channel) record(time float64, pose *Pose) {
	c.Times = append(c.Times, time)
	if t := &pose.joints[c.Joint]; c.Property == PropertyRotation {
		c.Values = append(c.Values, t.Rotation.X, t.Rotation.Y, t.Rotation.Z, t.Rotation.W)
	} else {
		c.Values = append(c.Values, t.Position.X, t.Position.Y, t.Position.Z)
	}
}

// hipsAndAnkles returns the point between the hips in a pose, and the one between the ankles at rest.
func (h *Humanoid) hipsAndAnkles(pose *Pose) (hips, ankles geom.Vec3) {
	left, right, rest := &h.legs[0], &h.legs[1], &h.standing
	return pose.position(left.Root).Lerp(pose.position(right.Root), 0.5), rest.position(left.End).Lerp(rest.position(right.End), 0.5)
}

// carriage returns where a pose has the hips, from the ankles at rest and in lengths of a leg.
func (h *Humanoid) carriage(pose *Pose) geom.Vec3 {
	hips, ankles := h.hipsAndAnkles(pose)
	return hips.Sub(ankles).Scale(1 / h.size)
}

// placeLegs gives a pose a carriage, and brings along feet that are not attached.
func (h *Humanoid) placeLegs(pose *Pose, carriage geom.Vec3) {
	pose.Move(h.pelvis, carriage.Sub(h.carriage(pose)).Scale(h.size))
	for i := range h.legs {
		if l, rest := &h.legs[i], &h.standing; !l.attached {
			ankle := pose.toModel(l.Middle, rest.Place(l.Middle).inverse().Point(rest.position(l.End)))
			pose.Move(l.End, ankle.Sub(pose.position(l.End)))
		}
	}
}

// pair matches the joints of two bodies, with parents before their children.
func (h *Humanoid) pair(from *Humanoid, turn geom.Quat) (pairings []pairing) {
	add := func(joint, source int, align geom.Quat) {
		if joint >= 0 && source >= 0 && !slices.ContainsFunc(pairings, func(p pairing) bool { return p.joint == joint }) {
			offset := turn.Mul(from.standing.rotation(source)).Inverse().Mul(align).Mul(h.standing.rotation(joint))
			pairings = append(pairings, pairing{joint, source, offset})
		}
	}
	same := geom.Identity()
	add(h.pelvis, from.pelvis, same)
	if len(h.spine) > 0 && len(from.spine) > 0 {
		for i, joint := range h.spine {
			add(joint, from.spine[h.alongSpine(i, from)], same)
		}
	}
	for _, side := range sides {
		part := func(role string, align geom.Quat) { add(h.joint(side+role), from.joint(side+role), align) }
		limb := func(role, next string) geom.Quat {
			align, own, other := same, h.bone(side+role, side+next), turn.Rotate(from.bone(side+role, side+next))
			if own != (geom.Vec3{}) && other != (geom.Vec3{}) {
				align = geom.Between(own, other)
			}
			part(role, align)
			return align
		}
		limb("thigh", "shin")
		limb("shin", "foot")
		part("foot", same)
		part("toes", same)
		part("shoulder", same)
		limb("arm", "forearm")
		wrist := limb("forearm", "hand")
		if h.skeleton.holds(h.joint(side+"forearm"), h.joint(side+"hand")) && from.skeleton.holds(from.joint(side+"forearm"), from.joint(side+"hand")) {
			part("hand", wrist)
		}
		for _, finger := range [...]string{"thumb", "index", "middle", "ring", "pinky"} {
			own, other := h.chain(side+finger), from.chain(side+finger)
			for i := range min(len(own), len(other)) {
				add(own[i], other[i], wrist)
			}
		}
	}
	return pairings
}

// alongSpine returns the place in another's spine that answers to one in this body's: head to head, and chest to chest.
func (h *Humanoid) alongSpine(i int, other *Humanoid) int {
	chest, otherChest := h.chest(), other.chest()
	if i <= chest {
		return otherChest * (i + 1) / (chest + 1)
	}
	return max(otherChest, len(other.spine)-len(h.spine)+i)
}

// chest returns the place in the spine at which the arms part.
func (h *Humanoid) chest() int {
	fork := h.skeleton.fork(h.joint("left_arm"), h.joint("right_arm"))
	return max(0, slices.Index(h.spine, fork))
}

// bone returns the direction at rest from one part to the next or, failing that, to the joint's first child bone.
func (h *Humanoid) bone(role, next string) geom.Vec3 {
	s, joint, end := h.skeleton, h.joint(role), h.joint(next)
	if !s.holds(joint, end) && end != h.legs[0].End && end != h.legs[1].End {
		end = slices.IndexFunc(s.joints, func(j Joint) bool { return j.Parent == joint && !j.Mesh })
	}
	if joint < 0 || end < 0 {
		return geom.Vec3{}
	}
	return h.standing.position(end).Sub(h.standing.position(joint)).Unit()
}
