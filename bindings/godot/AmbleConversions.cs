#nullable enable
using Godot;

namespace Amble.ForGodot
{
    /// <summary>Between Godot's types and amble's, which have the same axes.</summary>
    public static class AmbleConversions
    {
        public static Vec3 ToAmble(this Vector3 v) => new(v.X, v.Y, v.Z);

        public static Quat ToAmble(this Quaternion q) => new(q.X, q.Y, q.Z, q.W);

        public static Affine ToAmble(this Transform3D t) => new(t.Basis.X.ToAmble(), t.Basis.Y.ToAmble(), t.Basis.Z.ToAmble(), t.Origin.ToAmble());

        public static Vector3 ToGodot(this Vec3 v) => new((float)v.X, (float)v.Y, (float)v.Z);

        public static Quaternion ToGodot(this Quat q) => new((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);

        public static Pose3 GetPose(this Node3D node) => new(node.GlobalPosition.ToAmble(), node.GlobalTransform.Basis.GetRotationQuaternion().ToAmble());

        public static void SetPose(this Node3D node, Pose3 pose) =>
            node.GlobalTransform = new Transform3D(new Basis(pose.Rotation.ToGodot()) * Basis.FromScale(node.Scale), pose.Position.ToGodot());
    }
}
