using System;
using Amble.Interop;

namespace Amble
{
    /// <summary>A world at one moment, without its level. <see cref="World.Save"/> makes one.</summary>
    public sealed class Snapshot : NativeObject
    {
        internal Snapshot(Handle handle) : base(handle) { }

        public uint Tick => Calls.SnapshotTick(Handle);

        /// <summary>Reads what <see cref="ToBytes"/>, or Go's Snapshot.MarshalBinary, wrote.</summary>
        public static Snapshot FromBytes(ReadOnlySpan<byte> data, AmbleEngine? engine = null) =>
            new(Calls.SnapshotDecode(engine ?? AmbleEngine.Shared, data));

        /// <summary>Returns a versioned, checksummed form that later versions can read.</summary>
        public byte[] ToBytes()
        {
            byte[] buffer = Array.Empty<byte>();
            return Calls.SnapshotEncode(Handle, ref buffer).ToArray();
        }

        /// <summary>Names the first character and field that differ, if any do.</summary>
        public string? Diff(Snapshot other) =>
            Calls.SnapshotDiff(Handle, HandleOf(other, nameof(other))) is { Length: > 0 } difference ? difference : null;
    }

    /// <summary>Notes everything that is done to a world, until it is disposed.</summary>
    public sealed class Journal : NativeObject
    {
        private byte[] _taken = Array.Empty<byte>();

        public Journal(World world) : base(Calls.JournalNew(HandleOf(world, nameof(world)))) { }

        /// <summary>Returns what has been noted since the last take, for <see cref="World.Play"/>. It is good until the next.</summary>
        public ReadOnlySpan<byte> Take()
        {
            Calls.JournalTake(Handle);
            return Calls.JournalTaken(Handle, ref _taken);
        }
    }
}
