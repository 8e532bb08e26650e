using Amble.Interop;

namespace Amble
{
    /// <summary>A piece of geometry in a world, that moves and carries its riders. It holds no memory of its own.</summary>
    public readonly struct Platform
    {
        public Platform(World world, uint id) => (World, Id) = (world, id);

        public World World { get; }
        public uint Id { get; }

        /// <summary>At the end of the last tick. To draw it, see <see cref="Player.TryGetPlatform"/>.</summary>
        public PlatformState State => Calls.PlatformRead(Home, Id);

        private Handle Home => NativeObject.HandleOf(World, nameof(World));

        /// <summary>Sends it to a pose during the next tick. From then on it moves only when told to.</summary>
        public void MoveTo(Pose3 pose) => Calls.PlatformMove(Home, Id, pose);

        /// <summary>One that is not enabled touches nothing, but still moves.</summary>
        public void SetEnabled(bool enabled) => Calls.PlatformEnable(Home, Id, enabled);

        /// <summary>Returns its triangles, in its own axes.</summary>
        public Level GetShape() => new(Calls.PlatformShape(Home, Id));
    }
}
