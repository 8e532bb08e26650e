using System;
using System.Runtime.InteropServices;

// Units are metres, seconds and degrees. The axes are right-handed with +Y up; a yaw of 0 faces -Z, and 90 faces +X.
namespace Amble
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        public double X, Y;

        public Vec2(double x, double y) => (X, Y) = (x, y);

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public readonly double Length => Math.Sqrt(Dot(this));

        public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 v, double scale) => new(v.X * scale, v.Y * scale, v.Z * scale);

        public readonly double Dot(Vec3 v) => X * v.X + Y * v.Y + Z * v.Z;
        public readonly Vec3 Cross(Vec3 v) => new(Y * v.Z - Z * v.Y, Z * v.X - X * v.Z, X * v.Y - Y * v.X);

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Quat
    {
        public double X, Y, Z, W;

        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        public static Quat Identity => new(0, 0, 0, 1);

        /// <summary>The yaw in degrees of what has this rotation.</summary>
        public readonly double Heading
        {
            get
            {
                Vec3 forward = Rotate(new Vec3(0, 0, -1));
                return Math.Atan2(forward.X, -forward.Z) * 180 / Math.PI;
            }
        }

        public readonly Vec3 Rotate(Vec3 v)
        {
            var axis = new Vec3(X, Y, Z);
            Vec3 twice = axis.Cross(v) * 2;
            return v + twice * W + axis.Cross(twice);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Pose3
    {
        public Vec3 Position;
        public Quat Rotation;

        public Pose3(Vec3 position, Quat rotation) => (Position, Rotation) = (position, rotation);
    }

    /// <summary>Where a shape's own axes and origin are. They may be scaled, sheared or mirrored.</summary>
    public readonly struct Affine
    {
        public readonly Vec3 X, Y, Z, Origin;

        public Affine(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) => (X, Y, Z, Origin) = (x, y, z, origin);

        public static Affine Identity => At(default);

        public bool Mirrors => X.Cross(Y).Dot(Z) < 0;

        public static Affine At(Vec3 origin) => new(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1), origin);

        public Vec3 Apply(Vec3 point) => Origin + X * point.X + Y * point.Y + Z * point.Z;

        /// <summary>Returns the same axes at a point that is given in them.</summary>
        public Affine MovedTo(Vec3 point) => new(X, Y, Z, Apply(point));
    }
}
