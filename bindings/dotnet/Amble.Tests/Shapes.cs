using System;
using System.Linq;
using System.Runtime.InteropServices;
using Amble.Engines;
using Amble.Interop;

namespace Amble.Tests
{
    internal static class Shapes
    {
        private static readonly Affine s_origin = Affine.Identity;

        public static void Run()
        {
            SolidsAreClosedAndFaceOutward();
            HullsOfAwkwardPoints();
            AGridHasHoles();
            UnityFacesForwardAndTurnsRight();
            UnityCollidersScaleAsUnitysDo();
        }

        /// <summary>Returns the volume within a level's triangles. It is negative if they face inward.</summary>
        private static double Volume(Action<LevelBuilder> add)
        {
            using var builder = new LevelBuilder();
            add(builder);
            (double[] numbers, uint[] indices) = (Array.Empty<double>(), Array.Empty<uint>());
            Vec3[] points = MemoryMarshal.Cast<double, Vec3>(Calls.MeshVertices(builder.Handle, ref numbers)).ToArray();
            // Far from the shape, so that a hole would show.
            Vec3[] corners = Calls.MeshIndices(builder.Handle, ref indices).ToArray().Select(i => points[i] - new Vec3(31, 47, 59)).ToArray();
            return Enumerable.Range(0, corners.Length / 3).Sum(i => corners[3 * i].Cross(corners[3 * i + 1]).Dot(corners[3 * i + 2])) / 6;
        }

        private static Vec3? FirstHit(Action<LevelBuilder> add, Vec3 from, Vec3 toward)
        {
            using var builder = new LevelBuilder();
            add(builder);
            return builder.Build().Raycast(from, toward - from, out Hit hit) ? hit.Point : (Vec3?)null;
        }

        private static void SolidsAreClosedAndFaceOutward()
        {
            var mirrored = new Affine(new Vec3(0, 0, 2), new Vec3(0, 1, 0), new Vec3(1, 0, 0), new Vec3(5, 6, 7));
            Vec3[] corner = { default, new(1, 0, 0), new(0, 1, 0), new(0, 0, 1) };
            foreach ((Action<LevelBuilder> add, double want) in new (Action<LevelBuilder>, double)[]
            {
                (b => b.AddBox(new Vec3(1, 2, 3), s_origin), 6),
                (b => b.AddBox(new Vec3(1, 2, 3), mirrored), 12),
                (b => b.AddSphere(2, s_origin), 32 * Math.PI / 3),
                (b => b.AddCapsule(1, 5, mirrored), 2 * (3 * Math.PI + 4 * Math.PI / 3)),
                (b => b.AddCylinder(1, 5, s_origin), 5 * Math.PI),
                (b => b.AddMesh(corner, new[] { 0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2 }, s_origin, clockwise: true), 1 / 6.0),
            })
            {
                Expect.That(Volume(add) / want is > 0.96 and < 1.000001, $"{Volume(add)} for {want}");
            }
        }

        private static void HullsOfAwkwardPoints()
        {
            var random = new Random(1);
            Vec3[] lattice = Enumerable.Range(0, 250).Select(i => new Vec3(i % 5, i / 5 % 5, i / 25 % 5) * 0.1).ToArray();
            for (int round = 0; round < 20; round++)
            {
                Vec3[] shuffled = lattice.OrderBy(_ => random.Next()).ToArray();
                Expect.That(Math.Abs(Volume(b => b.AddHull(shuffled, s_origin)) - 0.064) < 1e-6);
                Vec3[] sheet = shuffled.Select(p => new Vec3(p.X, 0, p.Z)).ToArray();
                Expect.That(FirstHit(b => b.AddHull(sheet, s_origin), new Vec3(0.39, 1, 0.01), new Vec3(0.39, -1, 0.01)) != null);
            }
            Expect.That(Volume(b => b.AddHull(new Vec3[5], s_origin)) == 0 && Volume(b => b.AddHull(lattice.AsSpan(0, 5), s_origin)) == 0);
        }

        private static void AGridHasHoles()
        {
            Action<LevelBuilder> grid = b => b.AddGrid(3, 2, (x, z) => x == 2 ? double.NaN : z, Affine.At(new Vec3(10, 0, 0)));
            Expect.Near(FirstHit(grid, new Vec3(10.5, 9, 0.25), new Vec3(10.5, -9, 0.25)) ?? default, new Vec3(10.5, 0.25, 0.25));
            Expect.That(FirstHit(grid, new Vec3(11.5, 9, 0.25), new Vec3(11.5, -9, 0.25)) == null);

            Action<LevelBuilder> oneCornerUp = b => b.AddGrid(2, 2, (x, z) => x * z, Affine.At(default));
            Expect.Near(FirstHit(oneCornerUp, new Vec3(0.4, 9, 0.4), new Vec3(0.4, -9, 0.4)) ?? default, new Vec3(0.4, 0, 0.4));
            Expect.Near(FirstHit(oneCornerUp, new Vec3(0.8, 9, 0.8), new Vec3(0.8, -9, 0.8)) ?? default, new Vec3(0.8, 0.6, 0.8));
        }

        /// <summary>In Unity forward is +Z and right +X, and Euler(0, 90, 0), which is (0, √½, 0, √½), faces right.</summary>
        private static void UnityFacesForwardAndTurnsRight()
        {
            var right = new Quat(0, Math.Sqrt(0.5), 0, Math.Sqrt(0.5));
            Level Build() => new LevelBuilder().AddBox(new Vec3(-50, -1, -50), new Vec3(50, 0, 50)).Build();
            using var session = new Session(Session.Open("", "", Build, UnityAxes.Convert(new Pose3(new Vec3(1, 0, 2), right)), "{\"acceleration\": 1e999}"));
            for (int frame = 0; frame < 60; frame++)
            {
                session.Frame(1 / 60.0, new Sample { Move = new Vec2(-1, 0), Turn = new Vec2(0, 0.5) });
            }
            Pose3 body = UnityAxes.Convert(session.Body), camera = UnityAxes.Convert(session.Camera);
            Expect.That(Math.Abs(body.Position.X - 1) < 1e-3 && body.Position.Z > 4, body.Position);
            Expect.Near(body.Rotation.Rotate(new Vec3(0, 0, 1)), new Vec3(1, 0, 0));
            Expect.Near(camera.Rotation.Rotate(new Vec3(0, 0, 1)), new Vec3(Math.Sqrt(0.75), 0.5, 0));

            (var any, var point) = (new Quat(0.1, 0.5, -0.7, 0.5), new Vec3(1, 2, 3));
            Expect.Near(UnityAxes.Convert(any).Rotate(UnityAxes.Convert(point)), UnityAxes.Convert(any.Rotate(point)));
        }

        private static void UnityCollidersScaleAsUnitysDo()
        {
            var toWorld = new Affine(new Vec3(2, 0, 0), new Vec3(0, -3, 0), new Vec3(0, 0, 4), new Vec3(0, 0, 10));
            var center = new Vec3(0, 0, 1);
            Vec3 middle = new(0, 0, -14), above = new(0, 50, -14), beside = new(50, 0, -14);
            Expect.That(Math.Abs(Volume(b => b.AddBox(new Vec3(1, 1, 1), UnityAxes.Place(toWorld.MovedTo(center)))) - 24) < 1e-6);
            Expect.Near(FirstHit(b => b.AddSphereCollider(toWorld, center, 0.5), above, middle) ?? default, new Vec3(0, 2, -14), 0.04);
            Expect.Near(FirstHit(b => b.AddCapsuleCollider(toWorld, center, 0.5, 5, 0), above, middle) ?? default, new Vec3(0, 2, -14), 0.04);
            Expect.Near(FirstHit(b => b.AddCapsuleCollider(toWorld, center, 0.5, 5, 0), beside, middle) ?? default, new Vec3(5, 0, -14), 0.04);

            float[,] heights = { { 0, 0, 0 }, { 0, 0, 0 }, { 0.5f, 0.5f, 0.5f } };
            bool[,] solid = { { true, false }, { true, true } };
            Action<LevelBuilder> terrain = b =>
            {
                b.Surface = "moss";
                b.AddTerrainCollider(new Vec3(100, 1, 0), new Vec3(20, 8, 40), heights, solid);
            };
            Expect.Near(FirstHit(terrain, new Vec3(115, 9, -30), new Vec3(115, -9, -30)) ?? default, new Vec3(115, 3, -30));
            Expect.That(FirstHit(terrain, new Vec3(115, 9, -10), new Vec3(115, -9, -10)) == null);
        }
    }
}
