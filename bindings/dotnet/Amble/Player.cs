using System;
using Amble.Interop;

namespace Amble
{
    /// <summary>
    /// One person's view of a world: a <see cref="Loop"/> on one machine, or a network <see cref="Client"/>. Call
    /// <see cref="Frame"/> once a frame, and then draw. That makes no garbage. Use a player on one thread at a time.
    /// </summary>
    public abstract class Player : NativeObject
    {
        private protected Player(Handle handle) : base(handle) { }

        public abstract World World { get; }

        /// <summary>What happened in the last frame. A client hears of its own character alone.</summary>
        public abstract ReadOnlySpan<WorldEvent> Events { get; }

        /// <summary>The IDs of the other characters to draw on this frame, in order.</summary>
        public abstract ReadOnlySpan<uint> Others { get; }

        /// <summary>The ID of the player's character; 0 while a client has none.</summary>
        public uint Id => Calls.PlayerCharacter(Handle);

        /// <summary>The first-person camera. Its look is this frame's, not the last tick's.</summary>
        public Pose3 Eyes => Calls.PlayerEyes(Handle);

        /// <summary>Where a headset's play space is in the world: the pose for the parent of an XR camera.</summary>
        public Pose3 PlaySpace => Calls.PlayerPlaySpace(Handle);

        /// <summary>How far the head is into a wall, in metres. Fade the view by it.</summary>
        public double HeadDepth => Calls.PlayerHeadDepth(Handle);

        /// <summary>Set it to point the look as the player would, for a camera that the game aims.</summary>
        public Angles Look
        {
            get => Calls.PlayerLook(Handle);
            set => Calls.PlayerSetLook(Handle, value.Yaw, value.Pitch);
        }

        /// <summary>Takes what the player did, and steps as many ticks as are due after a frame of some seconds.</summary>
        public abstract void Frame(double seconds, in Sample sample);

        /// <summary>Queues a move or an action for the next tick.</summary>
        public void QueueLocomotion(Settings locomotion) => Calls.PlayerQueueLocomotion(Handle, locomotion);

        /// <summary>Finds a character as it is to be drawn on this frame.</summary>
        public bool TryGetFigure(uint id, out Figure figure) => Calls.PlayerFigure(Handle, id, out figure);

        /// <summary>Finds a platform's pose as it is to be drawn on this frame.</summary>
        public bool TryGetPlatform(uint id, out Pose3 pose) => Calls.PlayerPlatform(Handle, id, out pose);

        /// <summary>Reports whether a character, as it is drawn, has an active ability of some name.</summary>
        public bool IsAbilityActive(uint id, string name) => Calls.PlayerAbilityActive(Handle, id, name);
    }

    /// <summary>Holds a third-person camera away from the eyes. It shortens at once for a wall, and eases out again.</summary>
    public sealed class Arm : NativeObject
    {
        private readonly Player _player;

        /// <summary>Its settings are "offset", "radius", "half_life" and "filter".</summary>
        public Arm(Player player, Settings? settings = null)
            : base(Calls.ArmNew(HandleOf(player, nameof(player)).Engine, settings)) => _player = player;

        public void Configure(Settings changes) => Calls.Configure(Handle, changes);

        /// <summary>Returns the camera for a frame of some seconds.</summary>
        public Pose3 Place(double seconds) => Calls.ArmPlace(Handle, _player.Handle, _player.Eyes, seconds);
    }
}
