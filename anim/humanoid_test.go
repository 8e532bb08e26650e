package anim_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/mannequin"
	"github.com/amble/amble/view"
)

// person is the rest pose of a small skeleton that faces +X, with arms in an A and every joint's axes askew.
// names are its head, and then the left side's thigh, shin, foot, arm, forearm and hand.
func person(names, left, right string) *anim.Pose {
	var joints []anim.Joint
	var places []geom.Pose
	add := func(name string, parent int, position geom.Vec3) int {
		n := float64(len(joints))
		place := geom.Pose{Position: position, Rotation: geom.Euler(20*n, 50*n, 70*n)}
		local := place
		if parent >= 0 {
			local = places[parent].Inverse().Mul(place)
		}
		places = append(places, place)
		joints = append(joints, anim.Joint{Name: name, Parent: parent, Rest: anim.Transform{Position: local.Position, Rotation: local.Rotation, Scale: xyz(1, 1, 1)}})
		return len(joints) - 1
	}
	parts := strings.Split(names, ",")
	pelvis := add("pelvis", -1, xyz(0, 0.6, 0))
	chest := add("chest", pelvis, xyz(0, 0.9, 0))
	add(parts[0], chest, xyz(0, 1.1, 0))
	for i, side := range []string{left, right} {
		z, name := float64(2*i-1), func(part int) string { return strings.ReplaceAll(parts[part], "*", side) }
		add(name(3), add(name(2), add(name(1), pelvis, xyz(0, 0.6, 0.07*z)), xyz(0.01, 0.32, 0.07*z)), xyz(0, 0.05, 0.07*z))
		add(name(6), add(name(5), add(name(4), chest, xyz(0, 1, 0.15*z)), xyz(0, 0.85, 0.3*z)), xyz(0.05, 0.7, 0.42*z))
	}
	return expect.Must(anim.NewSkeleton(joints)).RestPose()
}

const unreal = "head,thigh_*,calf_*,foot_*,upperarm_*,lowerarm_*,hand_*"

func TestPartsAreFoundByTheUsualNames(t *testing.T) {
	for _, c := range [][3]string{
		{unreal, "l", "r"},
		{"mixamorig1:Head,mixamorig1:*UpLeg,mixamorig1:*Leg,mixamorig1:*Foot,mixamorig1:*Arm,mixamorig1:*ForeArm,mixamorig1:*Hand", "Left", "Right"},
		{"mixamorigHead,mixamorig*UpLeg,mixamorig*Leg,mixamorig*Foot,mixamorig*Arm,mixamorig*ForeArm,mixamorig*Hand", "Left", "Right"},
		{"Head,UpperLeg*,LowerLeg*,Foot*,UpperArm*,LowerArm*,Hand*", "L", "R"},
		{"J_Bip_C_Head,J_Bip_*_UpperLeg,J_Bip_*_LowerLeg,J_Bip_*_Foot,J_Bip_*_UpperArm,J_Bip_*_LowerArm,J_Bip_*_Hand", "L", "R"},
		{"Bip001 Head,Bip001 * Thigh,Bip001 * Calf,Bip001 * Foot,Bip001 * UpperArm,Bip001 * Forearm,Bip001 * Hand", "L", "R"},
		{"DEF-head,DEF-thigh.*,DEF-shin.*,DEF-foot.*,DEF-upper_arm.*,DEF-forearm.*,DEF-hand.*", "L", "R"},
	} {
		body := expect.Must(anim.NewHumanoid(person(c[0], c[1], c[2]), nil))
		for role, want := range map[string]int{"head": 2, "left_thigh": 3, "left_shin": 4, "left_foot": 5, "right_arm": 12, "right_forearm": 13, "right_hand": 14} {
			got, _ := body.Joint(role)
			expect.Equal(t, role+" among "+c[0], got, want)
		}
	}
}

func TestPartsThatNamesDoNotGive(t *testing.T) {
	standing := person(strings.Replace(unreal, "calf", "pierna", 1), "l", "r")
	_, err := anim.NewHumanoid(standing, nil)
	expect.Error(t, err, "left_shin")
	expect.Must(anim.NewHumanoid(standing, nil, anim.Part{Role: "left_shin", Joint: "pierna_l"}, anim.Part{Role: "right_shin", Joint: "pierna_r"}))
	_, err = anim.NewHumanoid(standing, nil, anim.Part{Role: "tail", Joint: "head"})
	expect.Error(t, err, `no role named "tail"`)
	_, err = anim.NewHumanoid(person(unreal, "l", "l"), nil)
	expect.Error(t, err, `more than one joint is named "left_thigh"`)
}

func TestReach(t *testing.T) {
	arm := anim.Limb{Root: 6, Middle: 7, End: 8}
	coordinate := rapid.Float64Range(-0.6, 0.6)
	rapid.Check(t, func(t *rapid.T) {
		pose := person(unreal, "l", "r")
		pose.Joints()[0].Scale = xyz(rapid.SampledFrom([]float64{2, -2}).Draw(t, "mirror"), 2, 2)
		at := func(joint int) geom.Vec3 { return pose.Place(joint).Origin }
		root, upper, lower := at(6), at(6).Distance(at(7)), at(7).Distance(at(8))
		toTarget := xyz(coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), coordinate.Draw(t, "z"))
		if toTarget.Len() < 0.05 {
			return
		}
		pose.Reach(arm, root.Add(toTarget), xyz(-1, 0, 0))
		expect.NearVec(t, "the hand", at(8), root.Add(toTarget.Limit(upper+lower)), 1e-6)
		expect.Near(t, "the upper arm", at(7).Distance(root), upper, 1e-9)

		pose.Move(7, toTarget)
		expect.NearVec(t, "the hand, moved", at(8), root.Add(toTarget.Limit(upper+lower)).Add(toTarget), 1e-6)
	})
}

func TestWalksAreMeasured(t *testing.T) {
	model := loadMannequin()
	body := expect.Must(model.Humanoid())
	for name, speed := range map[string]float64{"walk": mannequin.WalkSpeed, "run": mannequin.RunSpeed} {
		clip := expect.Must(body.MeasureWalk(expect.Must(model.Clip(name))))
		expect.Near(t, name+"'s speed", clip.Speed(), speed, 0.03*speed)
		expect.Equal(t, name+"'s footfalls", len(clip.Marks()), 2)
		for _, mark := range clip.Marks() {
			want := map[string]float64{"left_foot": 0, "right_foot": 180}[mark.Name]
			expect.NearAngle(t, name+"'s "+mark.Name, 360*mark.Time/clip.Duration(), want, 12)
		}

		a := expect.Must(anim.NewAnimator(model.Skeleton, anim.Layer{States: []anim.State{{Motion: anim.Motion{Clip: clip}, Pace: "speed"}}}))
		expect.OK(t, a.SetInput("speed", xy(2*speed, 0)))
		expect.Equal(t, "footfalls in 2.2 passes at twice the speed", strings.Count(heard(a, 100, 0.022*clip.Duration()), "foot"), 9)
	}
	_, err := body.MeasureWalk(expect.Must(model.Clip("idle")))
	expect.Error(t, err, `clip "idle"`, "no walk")
}

func TestAWalkThatTravelsIsPutInPlace(t *testing.T) {
	model := loadMannequin()
	body, walk := expect.Must(model.Humanoid()), expect.Must(model.Clip("walk"))
	var channels []anim.Channel
	var pose anim.Pose
	for joint := range model.Skeleton.Len() {
		var positions []geom.Vec3
		var rotations []geom.Quat
		for _, time := range evenly(1, 61) {
			walk.Sample(time, &pose)
			pose.Move(expect.Must(model.Skeleton.Find("mixamorig:Hips")), xyz(0, 0, time*mannequin.WalkSpeed))
			positions, rotations = append(positions, pose.Joints()[joint].Position), append(rotations, pose.Joints()[joint].Rotation)
		}
		channels = append(channels, moves(joint, 1, positions...), turns(joint, 1, rotations...))
	}
	measured := expect.Must(body.MeasureWalk(expect.Must(anim.NewClip(model.Skeleton, "", channels))))
	expect.Near(t, "speed", measured.Speed(), mannequin.WalkSpeed, 0.04)
	measured.Sample(0.9, &pose)
	expect.Near(t, "the hips' travel", pose.Place(expect.Must(body.Joint("left_thigh"))).Origin.Z, 0, 1e-6)
}

func TestRetargetedLimbsPointAlike(t *testing.T) {
	source := loadMannequin()
	from, to := expect.Must(source.Humanoid()), expect.Must(anim.NewHumanoid(person(unreal, "l", "r"), nil))
	run := expect.Must(source.Clip("run"))
	borrowed := expect.Must(to.Retarget(run, from))
	var original, pose anim.Pose
	for _, time := range []float64{0, 0.2, 0.45} {
		run.Sample(time, &original)
		borrowed.Sample(time, &pose)
		for _, bone := range [][2]string{{"left_thigh", "left_shin"}, {"right_shin", "right_foot"}, {"left_arm", "left_forearm"}, {"right_forearm", "right_hand"}} {
			direction := func(body *anim.Humanoid, p *anim.Pose) geom.Vec3 {
				return p.Place(expect.Must(body.Joint(bone[1]))).Origin.Sub(p.Place(expect.Must(body.Joint(bone[0]))).Origin).Unit()
			}
			expect.NearVec(t, bone[0], direction(to, &pose), yaw(-90).Rotate(direction(from, &original)), 1e-3)
		}
	}
	expect.Near(t, "the speed of shorter legs", expect.Must(to.MeasureWalk(borrowed)).Speed(), mannequin.RunSpeed*0.55/0.85, 0.15)
	_, err := from.Retarget(run, to)
	expect.Error(t, err, "another skeleton")
}

func TestTheRobotAndTheMannequinWalkWithEachOthersClips(t *testing.T) {
	robot, dummy := loadRobot(t), loadMannequin()
	for _, pair := range [][2]*asset.Model{{robot, dummy}, {dummy, robot}} {
		model := *pair[0]
		model.Clips = nil
		for _, clip := range pair[1].Clips {
			model.Clips = append(model.Clips, expect.Must(expect.Must(model.Humanoid()).Retarget(clip, expect.Must(pair[1].Humanoid()))))
		}
		crossing(&model, stairs(0.18), 2.5, 60, nil).judge(t, "upstairs")
	}
}

func TestAHeroLooksWhileItWavesAndWalksSideways(t *testing.T) {
	onEveryModel(t, func(t *testing.T, model *asset.Model) {
		r, body := newTrial(model, flat, amble.DefaultCharacter(), nil), expect.Must(model.Humanoid())
		head, forearm := expect.Must(body.Joint("head")), expect.Must(body.Joint("right_forearm"))
		standing := model.Skeleton.RestPose()
		for _, part := range model.Parts {
			if part.Skin != nil {
				standing = part.Skin.BindPose(model.Skeleton)
			}
		}
		face := standing.Place(head).Transform().Rotation.Inverse().Rotate(xyz(0, 0, 1))
		gaze := func() geom.Vec3 { return r.pose.Place(head).Direction(face).Unit() }
		hanging := r.pose.Place(forearm).Origin.Y

		far := xyz(-1, 0.5, -2).Unit()
		r.hero.Look = new(far.Scale(1e4))
		expect.OK(t, r.hero.Gesture("wave"))
		r.play(0.9, 60, view.Sample{Move: xy(0.3, 0)})
		expect.NearVec(t, "the gaze", gaze(), far, 0.01)
		if raised := r.pose.Place(forearm).Origin.Y; raised < hanging+0.1 {
			t.Errorf("the elbow went from %.2f to %.2f m", hanging, raised)
		}
		r.judge(t, "sideways")

		r.hero.Look = new(xyz(0, 1, 1e4))
		r.play(2, 60, view.Sample{})
		expect.Near(t, "the gaze ahead, with the point behind", -gaze().Z, 1, 0.05)
		expect.Error(t, r.hero.Gesture("bow"), `no clip named "bow"`)
	})
}

func TestAHeroPlaysEachWayOfMoving(t *testing.T) {
	model := loadMannequin()
	body, wave := expect.Must(model.Humanoid()), expect.Must(model.Clip("wave"))
	var pose, want anim.Pose
	arm := expect.Must(body.Joint("right_arm"))
	wave.Sample(0, &want)
	for way, name := range map[string]string{"climb": "Climbing", "swim": "Armature|Swim", "mantle": "mantle", "slide": "Slide", "fly": "Flying", "crouch": "Crouch Idle"} {
		for _, clips := range [][]*anim.Clip{model.Clips, append([]*anim.Clip{wave.Named(name)}, model.Clips...)} {
			hero := expect.Must(anim.NewHero(body, clips))
			hero.Update(anim.Stance{Body: standing(ups[0], 0), Way: way}, 1, &pose)
			state, _, _ := hero.Animator().Playing("body")
			expect.Equal(t, "the state", state, way)
			own := math.Abs(pose.Joints()[arm].Rotation.Dot(want.Joints()[arm].Rotation)) > 0.999
			expect.Equal(t, fmt.Sprint("whether ", way, " has its own clip"), own, len(clips) > len(model.Clips))
		}
	}
	_, err := anim.NewHero(body, model.Clips[:1])
	expect.Error(t, err, "walk or run")
}

func TestABindPoseUndoesARestPoseInMidStride(t *testing.T) {
	model := loadMannequin()
	upright := model.Skeleton.RestPose().ToModel(nil)
	var stride anim.Pose
	expect.Must(model.Clip("run")).Sample(0.3, &stride)
	var skin anim.Skin
	var joints []anim.Joint
	for i, rest := range stride.Joints() {
		joints = append(joints, model.Skeleton.Joint(i))
		joints[i].Rest = rest
		// The mesh is in centimetres, with Z up.
		place := upright[i].Transform()
		toJoint := geom.Pose{Position: place.Position, Rotation: place.Rotation}.Inverse().Mul(geom.Pose{Rotation: geom.Euler(-90, 0, 0)})
		inverse := anim.Transform{Position: toJoint.Position, Rotation: toJoint.Rotation, Scale: xyz(0.01, 0.01, 0.01)}
		skin.Bones = append(skin.Bones, anim.Bone{Joint: i, InverseBind: inverse.Matrix()})
	}
	for i, m := range skin.BindPose(expect.Must(anim.NewSkeleton(joints))).ToModel(nil) {
		near(t, joints[i].Name, m.Point(xyz(1, 2, 3)), upright[i].Point(xyz(1, 2, 3)))
	}
}
