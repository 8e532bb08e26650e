using System;
using Amble.Interop;

namespace Amble
{
    /// <summary>Where characters with the settings of one can go in its world.</summary>
    public sealed class NavMesh : NativeObject
    {
        private PathPoint[] _path = new PathPoint[16];

        /// <summary>Maps the character's world. The settings are "cell", "max_drop", "bounds" and "costs".</summary>
        public NavMesh(Character character, Settings? settings = null) : base(Calls.NavMeshBuild(character.Home, character.Id, settings)) { }

        private NavMesh(Handle handle) : base(handle) { }

        /// <summary>Reads what <see cref="ToBytes"/>, or Go, wrote for the same level and settings.</summary>
        public static NavMesh FromBytes(Character character, ReadOnlySpan<byte> data) =>
            new(Calls.NavMeshDecode(character.Home, character.Id, data));

        /// <summary>Returns a versioned, checksummed form that later versions can read.</summary>
        public byte[] ToBytes()
        {
            byte[] buffer = Array.Empty<byte>();
            return Calls.NavMeshEncode(Handle, ref buffer).ToArray();
        }

        /// <summary>Maps again the tiles in which a door or other scenery has changed, and returns how many.</summary>
        public int Update() => (int)Calls.NavMeshUpdate(Handle);

        /// <summary>Finds the place that is nearest to a point, if one is within reach.</summary>
        public bool TryGetNearest(Vec3 point, double reach, out Vec3 place) => Calls.NavMeshNearest(Handle, point, reach, out place);

        /// <summary>Reports whether a character can walk straight from one point to another.</summary>
        public bool IsClear(Vec3 from, Vec3 to) => Calls.NavMeshClear(Handle, from, to);

        /// <summary>Finds a place within a radius of a point that can be reached from it. One seed always gives the same.</summary>
        public bool TryGetRandom(Vec3 from, double radius, uint seed, out Vec3 place) =>
            Calls.NavMeshRandom(Handle, from, radius, seed, out place);

        /// <summary>Returns a short way, both ends included, or nothing if there is none. The span is good until the next call of this.</summary>
        public ReadOnlySpan<PathPoint> FindPath(Vec3 from, Vec3 to) => Calls.NavMeshPath(Handle, from, to, ref _path);
    }

    /// <summary>Steers a character by its input alone.</summary>
    public sealed class Agent : NativeObject
    {
        public Agent(NavMesh mesh, Character character) : base(Calls.AgentNew(HandleOf(mesh, nameof(mesh)), character.Id)) { }

        /// <summary>Sets a goal, to be reached within some metres.</summary>
        public void GoTo(Vec3 goal, double within = 0, bool run = false) => Calls.AgentGoTo(Handle, goal, within, run);

        /// <summary>Makes another character the goal. The agent arrives beside it, and sets off again when it leaves.</summary>
        public void Follow(Character other, double within = 0, bool run = false) => Calls.AgentFollow(Handle, other.Id, within, run);

        public void Stop() => Calls.AgentStop(Handle);

        /// <summary>Gives the character its input. Call it before every step.</summary>
        public AgentStatus Steer() => Calls.AgentSteer(Handle);
    }
}
