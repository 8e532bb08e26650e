// Package anim turns a character's movement into a pose. It takes plain
// vectors, and knows neither characters nor renderers.
//
//   - Parameters: [Dots] and [SpriteDots] compare facing with input; a [Tracker]
//     adds damping, local velocity, turn rate and [Gait].
//   - Weights: a [BlendSpace] turns parameters into weights.
//   - Poses: [Clip.Sample] poses a [Skeleton]; an [Animator] plays blend trees,
//     cross-fades and layers; [SquashStretch] is a ready-made one.
//   - Timing: [Mark]s give events and keep clips in step; [Transition]s change
//     state; a [Playback] saves an animator.
//   - People: a [Hero] animates a [Humanoid] unaided. Its parts are
//     [Humanoid.MeasureWalk], [Feet] and [Gaze]. [Humanoid.Retarget] borrows clips.
//   - Edits: [Pose.Move], [Pose.Turn] and [Pose.Reach] work in model space.
//   - Drawing: [Pose.ToModel] and [Skin.Matrices] fill the caller's buffers.
//   - Root motion: [Clip.BakeRoot] splits a clip into a [RootTrack] for the
//     simulation and a clip that plays in place.
//
// Skeletons, humanoids, clips and blend spaces never change, so any number of goroutines
// may share them. What runs each frame does not allocate once its buffers have
// their size, and gives the same bits on every platform.
//
//amble:simulation
package anim
