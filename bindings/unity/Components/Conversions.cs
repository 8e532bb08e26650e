using Amble.Engines;
using UnityEngine;

namespace Amble.ForUnity
{
    /// <summary>Between Unity's types and amble's. <see cref="UnityAxes"/> changes the axes.</summary>
    public static class Conversions
    {
        public static Vec3 ToAmble(this Vector3 v) => UnityAxes.Convert(Numbers(v));

        public static Quat ToAmble(this Quaternion q) => UnityAxes.Convert(new Quat(q.x, q.y, q.z, q.w));

        public static Pose3 ToAmble(this Transform transform) => new(transform.position.ToAmble(), transform.rotation.ToAmble());

        public static Vector3 ToUnity(this Vec3 inAmble)
        {
            Vec3 v = UnityAxes.Convert(inAmble);
            return new Vector3((float)v.X, (float)v.Y, (float)v.Z);
        }

        public static Quaternion ToUnity(this Quat inAmble)
        {
            Quat q = UnityAxes.Convert(inAmble);
            return new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
        }

        public static void SetPose(this Transform transform, Pose3 pose) =>
            transform.SetPositionAndRotation(pose.Position.ToUnity(), pose.Rotation.ToUnity());

        /// <summary>Still in Unity's axes.</summary>
        internal static Vec3 Numbers(Vector3 v) => new(v.x, v.y, v.z);

        internal static Affine Numbers(Matrix4x4 m) =>
            new(Numbers(m.GetColumn(0)), Numbers(m.GetColumn(1)), Numbers(m.GetColumn(2)), Numbers(m.GetColumn(3)));
    }
}
