using System;
using Amble.Interop;

namespace Amble
{
    /// <summary>What answers questions about what is where: a level, or a world with its platforms and characters.</summary>
    public class Querier : NativeObject
    {
        private Hit[] _hits = Array.Empty<Hit>();

        internal Querier(Handle handle) : base(handle) { }

        /// <summary>Finds the first thing on the way from origin to origin + travel.</summary>
        public bool Raycast(Vec3 origin, Vec3 travel, out Hit hit, in Filter filter = default) =>
            Calls.Raycast(Handle, origin, travel, filter, out hit);

        /// <summary>Moves a shape by travel, and finds the first thing that it touches.</summary>
        public bool Cast(in Shape shape, Vec3 travel, out Hit hit, in Filter filter = default) =>
            Calls.Cast(Handle, shape, travel, filter, out hit);

        /// <summary>Returns everything that a shape overlaps. The span is good until the next call of this.</summary>
        public ReadOnlySpan<Hit> Overlap(in Shape shape, in Filter filter = default) => Calls.Overlap(Handle, shape, filter, ref _hits);
    }
}
