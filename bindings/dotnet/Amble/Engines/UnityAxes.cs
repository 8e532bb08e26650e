using System;

namespace Amble.Engines
{
    /// <summary>
    /// Unity's axes are left-handed and face +Z, where amble's face -Z, so each is the other with Z mirrored. A yaw is
    /// the same in both. Godot's axes are amble's.
    /// </summary>
    public static class UnityAxes
    {
        /// <summary>Converts a point, a velocity or a direction, either way.</summary>
        public static Vec3 Convert(Vec3 v) => new(v.X, v.Y, -v.Z);

        /// <summary>Converts a rotation, either way.</summary>
        public static Quat Convert(Quat q) => new(-q.X, -q.Y, q.Z, q.W);

        public static Pose3 Convert(Pose3 pose) => new(Convert(pose.Position), Convert(pose.Rotation));

        /// <summary>Turns Unity's local-to-world matrix into what places that object's own points in amble's world.</summary>
        public static Affine Place(in Affine toWorld) => new(Convert(toWorld.X), Convert(toWorld.Y), Convert(toWorld.Z), Convert(toWorld.Origin));

        /// <summary>Adds a SphereCollider, which stays round and grows with the largest of its scales.</summary>
        public static void AddSphereCollider(this LevelBuilder builder, in Affine toWorld, Vec3 center, double radius)
        {
            double scale = Math.Max(toWorld.X.Length, Math.Max(toWorld.Y.Length, toWorld.Z.Length));
            builder.AddSphere(radius * scale, Affine.At(Convert(toWorld.Apply(center))));
        }

        /// <summary>Adds a CapsuleCollider along its X, Y or Z (0, 1 or 2). It stays round, with the larger scale across it.</summary>
        public static void AddCapsuleCollider(this LevelBuilder builder, in Affine toWorld, Vec3 center, double radius, double height, int direction)
        {
            Vec3[] axes = { toWorld.X, toWorld.Y, toWorld.Z };
            Vec3 along = Convert(axes[direction]);
            double across = Math.Max(axes[(direction + 1) % 3].Length, axes[(direction + 2) % 3].Length);
            Vec3 y = along.Length > 0 ? Unit(along) : new Vec3(0, 1, 0);
            Vec3 x = Unit(y.Cross(Math.Abs(y.Z) < 0.9 ? new Vec3(0, 0, 1) : new Vec3(1, 0, 0)));
            builder.AddCapsule(radius * across, height * along.Length, new Affine(x, y, x.Cross(y), Convert(toWorld.Apply(center))));
        }

        /// <summary>Adds a terrain from TerrainData's size, GetHeights and GetHoles. It is never turned or scaled.</summary>
        public static void AddTerrainCollider(this LevelBuilder builder, Vec3 position, Vec3 size, float[,] heights, bool[,] solid)
        {
            (int rows, int columns) = (heights.GetLength(0), heights.GetLength(1));
            var mirrored = new double[rows * columns];
            var holes = new byte[(rows - 1) * (columns - 1)];
            for (int i = 0; i < mirrored.Length; i++)
            {
                mirrored[i] = heights[rows - 1 - i / columns, i % columns];
            }
            for (int i = 0; i < holes.Length; i++)
            {
                holes[i] = solid[rows - 2 - i / (columns - 1), i % (columns - 1)] ? (byte)0 : (byte)1;
            }
            builder.AddHeightfield(columns, mirrored, Convert(position + new Vec3(0, 0, size.Z)), size, holes);
        }

        private static Vec3 Unit(Vec3 v) => v * (1 / v.Length);
    }
}
