using System;
using System.Collections.Generic;
using System.Linq;

namespace Amble
{
    /// <summary>Wraps points in triangles, taking in one point at a time.</summary>
    internal static class Hull
    {
        /// <summary>Returns three indices for each face, anticlockwise from outside. Points in one plane give a sheet.</summary>
        public static int[] Of(Vec3[] points)
        {
            if (points.Length < 3)
            {
                return Array.Empty<int>();
            }
            int Furthest(Func<Vec3, double> distance) => Enumerable.Range(0, points.Length).OrderBy(i => -distance(points[i])).First();
            Vec3 NormalOf((int A, int B, int C) face) => (points[face.B] - points[face.A]).Cross(points[face.C] - points[face.A]);

            int a = Furthest(p => (p - points[0]).Length), b = Furthest(p => (p - points[a]).Length);
            int c = Furthest(p => (p - points[a]).Cross(points[b] - points[a]).Length);
            Vec3 across = NormalOf((a, b, c));
            int d = Furthest(p => Math.Abs(across.Dot(p - points[a])));
            double rounding = 1e-9 * (points[b] - points[a]).Length;
            bool Sees(Vec3 point, (int A, int B, int C) face) => NormalOf(face).Dot(point - points[face.A]) > rounding * NormalOf(face).Length;

            var faces = new List<(int A, int B, int C)> { (a, b, c), (a, c, b) };
            if (!faces.Any(face => Sees(points[d], face)))
            {
                return Sheet(points, a, across);
            }
            // The outermost first, so that those on a flat side add nothing.
            Vec3 middle = (points[a] + points[b]) * 0.5;
            foreach (int i in Enumerable.Range(0, points.Length).OrderBy(i => -(points[i] - middle).Length).Prepend(d))
            {
                var edges = faces.Where(face => Sees(points[i], face)).SelectMany(f => new[] { (f.A, f.B), (f.B, f.C), (f.C, f.A) }).ToList();
                var inner = edges.ToHashSet();
                faces.RemoveAll(face => inner.Contains((face.A, face.B)) && Sees(points[i], face));
                faces.AddRange(edges.Where(e => !inner.Contains((e.Item2, e.Item1))).Select(e => (e.Item1, e.Item2, i)));
            }
            return faces.SelectMany(face => new[] { face.A, face.B, face.C }).ToArray();
        }

        /// <summary>Fans out from a corner, by walking round the rim of points that lie in one plane.</summary>
        private static int[] Sheet(Vec3[] points, int corner, Vec3 normal)
        {
            var rim = new List<int>();
            for (int at = corner; !rim.Exists(i => (points[i] - points[at]).Length == 0);)
            {
                rim.Add(at);
                Vec3 from = points[at];
                for (int i = 0; i < points.Length; i++)
                {
                    double turn = (points[at] - from).Cross(points[i] - from).Dot(normal);
                    if (turn < 0 || (turn == 0 && (points[i] - from).Length > (points[at] - from).Length))
                    {
                        at = i;
                    }
                }
            }
            return Enumerable.Range(2, Math.Max(rim.Count - 2, 0)).SelectMany(i => new[] { rim[0], rim[i - 1], rim[i] }).ToArray();
        }
    }
}
