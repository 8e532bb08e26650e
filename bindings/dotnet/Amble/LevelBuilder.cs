using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Amble.Interop;

namespace Amble
{
    /// <summary>
    /// Gathers triangles for a <see cref="Level"/>. They collide on both sides. Each shape is centred on the origin of
    /// the axes that it is placed in, and a round one stands along their Y.
    /// </summary>
    public sealed class LevelBuilder : NativeObject
    {
        // Of a round shape. Its faces are at most 1.7% of the radius within the true surface.
        private const int Sides = 24, RingsInAQuarter = 6;

        public LevelBuilder(AmbleEngine? engine = null) : base(Calls.MeshNew(engine ?? AmbleEngine.Shared)) { }

        /// <summary>The collision layer, from 0 to 31, of what is added from now on.</summary>
        public int Layer { get; set; }

        /// <summary>The name of the surface of what is added from now on, say to choose a footstep sound.</summary>
        public string Surface { get; set; } = "";

        public Level Build() => new(Calls.LevelNew(Handle));

        /// <summary>Adds a triangle for each three indices. Seen from the front they run anticlockwise, unless told.</summary>
        public LevelBuilder AddMesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, in Affine place, bool clockwise = false)
        {
            var placed = new Vec3[vertices.Length];
            for (int i = 0; i < placed.Length; i++)
            {
                placed[i] = place.Apply(vertices[i]);
            }
            uint[] corners = MemoryMarshal.Cast<int, uint>(indices).ToArray();
            for (int i = 0; clockwise != place.Mirrors && i + 2 < corners.Length; i += 3)
            {
                (corners[i + 1], corners[i + 2]) = (corners[i + 2], corners[i + 1]);
            }
            var layers = new byte[corners.Length / 3];
            Array.Fill(layers, checked((byte)Layer));
            Calls.MeshAddTriangles(Handle, MemoryMarshal.Cast<Vec3, double>(placed), corners, layers, Surfaces(layers.Length), SurfaceNames);
            return this;
        }

        /// <summary>Adds a box whose edges run along the world's axes.</summary>
        public LevelBuilder AddBox(Vec3 min, Vec3 max)
        {
            Calls.MeshAddBox(Handle, min, max, checked((byte)Layer), Surface);
            return this;
        }

        public LevelBuilder AddBox(Vec3 size, in Affine place)
        {
            var corners = new Vec3[8];
            for (int i = 0; i < corners.Length; i++)
            {
                corners[i] = new Vec3(size.X * ((i & 1) - 0.5), size.Y * ((i >> 1 & 1) - 0.5), size.Z * ((i >> 2) - 0.5));
            }
            return AddHull(corners, place);
        }

        /// <summary>Adds the least convex shape that holds some points.</summary>
        public LevelBuilder AddHull(ReadOnlySpan<Vec3> points, in Affine place) => AddMesh(points, Hull.Of(points.ToArray()), place);

        public LevelBuilder AddSphere(double radius, in Affine place) => AddCapsule(radius, 0, place);

        /// <summary>The height is from end to end. Under two radii, the capsule is a sphere.</summary>
        public LevelBuilder AddCapsule(double radius, double height, in Affine place)
        {
            double half = Math.Max(height / 2 - radius, 0);
            var outline = new List<Vec2>();
            for (int i = 0; i <= 2 * RingsInAQuarter; i++)
            {
                double angle = Math.PI / 2 * i / RingsInAQuarter;
                double across = i == 2 * RingsInAQuarter ? 0 : radius * Math.Sin(angle), up = -radius * Math.Cos(angle);
                if (i <= RingsInAQuarter)
                {
                    outline.Add(new Vec2(across, up - half));
                }
                if (i > RingsInAQuarter || (i == RingsInAQuarter && half > 0))
                {
                    outline.Add(new Vec2(across, up + half));
                }
            }
            return AddTurned(outline, place);
        }

        public LevelBuilder AddCylinder(double radius, double height, in Affine place) =>
            AddTurned(new Vec2[] { new(0, -height / 2), new(radius, -height / 2), new(radius, height / 2), new(0, height / 2) }, place);

        /// <summary>
        /// Adds terrain, in a thirtieth of the memory of its triangles. Its rows run along +Z from an origin, and the
        /// size is from its first sample to its last, with a Y for a height of 1. Holes are 0 or 1 for each cell, or none.
        /// </summary>
        public LevelBuilder AddHeightfield(int columns, ReadOnlySpan<double> heights, Vec3 origin, Vec3 size, ReadOnlySpan<byte> holes = default)
        {
            int cells = columns > 0 ? (columns - 1) * Math.Max(heights.Length / columns - 1, 0) : 0;
            Calls.MeshAddHeights(Handle, checked((uint)columns), default, heights, origin, size, holes, checked((byte)Layer), Surfaces(cells), SurfaceNames);
            return this;
        }

        /// <summary>Adds triangles through the points (x, height(x, z), z), from x and z of 0, with a hole round each NaN.</summary>
        public LevelBuilder AddGrid(int width, int depth, Func<int, int, double> height, in Affine place)
        {
            var points = new Vec3[width * depth];
            var missing = new bool[points.Length];
            var indices = new List<int>();
            for (int i = 0; i < points.Length; i++)
            {
                (int x, int z) = (i % width, i / width);
                double y = height(x, z);
                missing[i] = double.IsNaN(y);
                points[i] = new Vec3(x, missing[i] ? 0 : y, z);
                int first = i - width - 1;
                if (x > 0 && z > 0 && !(missing[first] || missing[first + 1] || missing[i - 1] || missing[i]))
                {
                    indices.AddRange(new[] { first, i - 1, first + 1, first + 1, i - 1, i }); // split as Godot splits a height map
                }
            }
            return AddMesh(points, indices.ToArray(), place);
        }

        private Settings? SurfaceNames => Surface == "" ? null : Settings.ListOf(new[] { "", Surface });

        private ushort[] Surfaces(int count) => Enumerable.Repeat((ushort)1, Surface == "" ? 0 : count).ToArray();

        /// <summary>Turns an outline about Y. It runs upward, and starts and ends on the axis.</summary>
        private LevelBuilder AddTurned(IReadOnlyList<Vec2> outline, in Affine place)
        {
            var points = new Vec3[outline.Count * Sides];
            var indices = new List<int>();
            for (int i = 0; i < points.Length; i++)
            {
                (int ring, int side) = (i / Sides, i % Sides);
                double angle = 2 * Math.PI * side / Sides;
                points[i] = new Vec3(outline[ring].X * Math.Sin(angle), outline[ring].Y, outline[ring].X * Math.Cos(angle));
                int next = ring * Sides + (side + 1) % Sides;
                if (ring > 1)
                {
                    indices.AddRange(new[] { i - Sides, next - Sides, i });
                }
                if (ring > 0 && ring < outline.Count - 1)
                {
                    indices.AddRange(new[] { i, next - Sides, next });
                }
            }
            return AddMesh(points, indices.ToArray(), place);
        }
    }
}
