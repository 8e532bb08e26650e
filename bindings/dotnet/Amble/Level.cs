using System;
using System.IO;
using Amble.Interop;

namespace Amble
{
    /// <summary>
    /// Triangles made ready for collision: a world's level, or a platform's shape. It never changes, so worlds can
    /// share it. A <see cref="LevelBuilder"/> makes one.
    /// </summary>
    public sealed class Level : Querier
    {
        internal Level(Handle handle) : base(handle) { }

        public LevelExtent Extent => Calls.LevelMeasure(Handle);

        /// <summary>Identifies the triangles, on every platform and in every release.</summary>
        public ulong Hash => Calls.LevelHash(Handle);

        /// <summary>Builds a level from what <see cref="ToBytes"/>, or Go's Level.AppendBinary, wrote.</summary>
        public static Level FromBytes(ReadOnlySpan<byte> data, AmbleEngine? engine = null) =>
            new(Calls.LevelDecode(engine ?? AmbleEngine.Shared, data));

        /// <summary>Returns the level's file, for a server.</summary>
        public byte[] ToBytes()
        {
            byte[] buffer = Array.Empty<byte>();
            return Calls.LevelEncode(Handle, ref buffer).ToArray();
        }

        /// <summary>Writes the level's file. It replaces nothing but another level, and that only once the new one is whole.</summary>
        public void WriteTo(string path)
        {
            const int MagicBytes = 8;
            byte[] data = ToBytes();
            bool replaces = File.Exists(path);
            if (replaces && !File.ReadAllBytes(path).AsSpan().StartsWith(data.AsSpan(0, MagicBytes)))
            {
                throw new IOException($"{path} is not a level, so it is not overwritten.");
            }
            string beside = path + "." + Path.GetRandomFileName();
            File.WriteAllBytes(beside, data);
            if (replaces)
            {
                File.Replace(beside, path, null);
            }
            else
            {
                File.Move(beside, path);
            }
        }

        /// <summary>Returns the same level in another engine, with no copy.</summary>
        public unsafe Level ShareWith(AmbleEngine engine)
        {
            ulong number;
            Border.Check(Border.amble_level_share(Handle.Engine.Number, Handle.Number, Border.NotNull(engine, nameof(engine)).Number, &number));
            GC.KeepAlive(this);
            return new Level(new Handle(engine, number));
        }
    }
}
