using System;
using Amble.Interop;

namespace Amble
{
    /// <summary>
    /// Characters and platforms in a level, advanced one fixed tick at a time. Each span that it returns is good until
    /// the same member is used again.
    /// </summary>
    public sealed class World : Querier
    {
        private WorldEvent[] _events = new WorldEvent[16];
        private Placement[] _placements = Array.Empty<Placement>();
        private uint[] _characters = Array.Empty<uint>(), _platforms = Array.Empty<uint>();

        /// <summary>Makes an empty world in the level's engine. Its settings are "rate" and "gravity".</summary>
        public World(Level level, Settings? settings = null) : base(Calls.WorldNew(HandleOf(level, nameof(level)), settings)) { }

        internal World(Handle handle) : base(handle) { }

        /// <summary>How many steps have been made.</summary>
        public uint Tick => Calls.WorldTick(Handle);

        /// <summary>A hash of everything that can affect a later tick. It is the same as Go's.</summary>
        public ulong Hash => Calls.WorldHash(Handle);

        /// <summary>What happened in the last step.</summary>
        public ReadOnlySpan<WorldEvent> Events => Calls.WorldEvents(Handle, ref _events);

        /// <summary>The characters' IDs, in order.</summary>
        public ReadOnlySpan<uint> CharacterIds => Calls.WorldCharacters(Handle, ref _characters);

        /// <summary>The platforms' IDs, in order.</summary>
        public ReadOnlySpan<uint> PlatformIds => Calls.WorldPlatforms(Handle, ref _platforms);

        /// <summary>Where every character is, in order of ID. For a crowd that is quicker than each one's state.</summary>
        public ReadOnlySpan<Placement> Placements => Calls.WorldPlacements(Handle, ref _placements);

        /// <summary>Returns the level, which for a client is the server's.</summary>
        public Level GetLevel() => new(Calls.WorldLevel(Handle));

        /// <summary>Simulates one tick with the inputs that were set since the last. A <see cref="Loop"/> does this for you.</summary>
        public void Step() => Calls.WorldStep(Handle);

        /// <summary>Says how many threads a step may use. The result is the same with any number.</summary>
        public void SetThreads(int threads) => Calls.WorldSetThreads(Handle, checked((byte)threads));

        /// <summary>Gives each of a crowd the input at its index, in one call.</summary>
        public void SetInputs(ReadOnlySpan<uint> ids, ReadOnlySpan<CharacterInput> inputs) => Calls.WorldSetInputs(Handle, ids, inputs);

        /// <summary>Adds a character with its feet at a position. If that is inside geometry, it is moved out.</summary>
        public Character Spawn(Vec3 position, double yaw = 0, Settings? settings = null) =>
            new(this, Calls.CharacterSpawn(Handle, position, yaw, settings));

        /// <summary>Adds a platform. Any number can share one shape.</summary>
        public Platform AddPlatform(Level shape, Settings? settings = null) =>
            new(this, Calls.WorldAddPlatform(Handle, HandleOf(shape, nameof(shape)), settings));

        /// <summary>Adds a volume that reports who enters and leaves it, and returns its ID.</summary>
        public uint AddTrigger(Settings settings) => Calls.WorldAddTrigger(Handle, settings);

        /// <summary>Adds a place with gravity of its own, and returns its ID.</summary>
        public uint AddGravityField(Settings settings) => Calls.WorldAddGravityField(Handle, settings);

        /// <summary>Adds a ladder, and returns its ID.</summary>
        public uint AddLadder(Settings settings) => Calls.WorldAddLadder(Handle, settings);

        /// <summary>Adds water, and returns its ID.</summary>
        public uint AddWater(Settings settings) => Calls.WorldAddWater(Handle, settings);

        /// <summary>Says how the surfaces of some name behave, such as ice, and returns an ID.</summary>
        public uint AddSurface(Settings settings) => Calls.WorldAddSurface(Handle, settings);

        /// <summary>Adds a volume that characters claim by touching it, and returns its ID.</summary>
        public uint AddPickup(Settings settings) => Calls.WorldAddPickup(Handle, settings);

        /// <summary>Takes out a character, a platform, or whatever else has an ID.</summary>
        public void Remove(uint id) => Calls.WorldRemove(Handle, id);

        public Vec3 GravityAt(Vec3 point) => Calls.WorldGravityAt(Handle, point);

        /// <summary>Copies the world into a new snapshot, or without garbage into one that is given.</summary>
        public Snapshot Save(Snapshot? target = null)
        {
            target ??= new Snapshot(Calls.SnapshotNew(Handle.Engine));
            Calls.WorldSave(Handle, target.Handle);
            return target;
        }

        /// <summary>Puts the world back as it was saved, from this world or another with the same level and settings.</summary>
        public void Restore(Snapshot snapshot) => Calls.WorldRestore(Handle, HandleOf(snapshot, nameof(snapshot)));

        /// <summary>Does what a journal, from here or from Go, says was done to another world.</summary>
        public void Play(ReadOnlySpan<byte> journal) => Calls.WorldPlay(Handle, journal);
    }
}
