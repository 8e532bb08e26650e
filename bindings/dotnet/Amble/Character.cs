using System;
using Amble.Interop;

namespace Amble
{
    /// <summary>A character in a world. It holds no memory of its own.</summary>
    public readonly struct Character
    {
        /// <summary>Names the character with an ID, such as an event's.</summary>
        public Character(World world, uint id) => (World, Id) = (world, id);

        public World World { get; }
        public uint Id { get; }

        /// <summary>False once it is removed. All else then throws.</summary>
        public bool Exists => Calls.CharacterExists(Home, Id);

        /// <summary>At the end of the last tick. To draw it, see <see cref="Player.TryGetFigure"/>.</summary>
        public CharacterState State => Calls.CharacterRead(Home, Id);

        internal Handle Home => NativeObject.HandleOf(World, nameof(World));

        /// <summary>Gives it its input for the next step alone. Without one it lets go of the stick and buttons.</summary>
        public void SetInput(in CharacterInput input) => Home.Engine.Inputs.Give(Home, Id, input);

        /// <summary>Gives it an input with locomotion events, which apply in order.</summary>
        public unsafe void SetInput(CharacterInput input, params Settings[] events)
        {
            fixed (byte* json = Settings.ListOf(events).Encoded)
            {
                input.Events = (IntPtr)json;
                Calls.CharacterSetInput(Home, Id, input);
            }
        }

        /// <summary>Returns its settings, without presets applied.</summary>
        public Settings GetSettings() => Calls.CharacterSettings(Home, Id);

        /// <summary>Changes the settings that are named. Abilities and presets that keep their names carry on.</summary>
        public void Configure(Settings changes) => Calls.CharacterConfigure(Home, Id, changes);

        /// <summary>Puts its feet at a position, at rest. If that is inside geometry, it is moved out.</summary>
        public void Teleport(Vec3 position) => Calls.CharacterTeleport(Home, Id, position);

        /// <summary>Starts it afresh at a position, as a new character with the same ID.</summary>
        public void Respawn(Vec3 position, double yaw = 0) => Calls.CharacterRespawn(Home, Id, position, yaw);

        /// <summary>Adds to its velocity. With any part along up it leaves the ground.</summary>
        public void Impulse(Vec3 velocity) => Calls.CharacterImpulse(Home, Id, velocity);

        /// <summary>Overrides its look with a heading in the world, which input that was made before cannot undo.</summary>
        public void ForceLook(double yaw, double pitch = 0) => Calls.CharacterForceLook(Home, Id, yaw, pitch);

        /// <summary>Switches one of the presets in its "state" list on or off.</summary>
        public void SetPreset(string name, bool active) => Calls.CharacterSetPreset(Home, Id, name, active);

        public bool IsPresetActive(string name) => Calls.CharacterPresetActive(Home, Id, name);

        /// <summary>Tries to start an ability, whatever its cue, and reports whether it did.</summary>
        public bool StartAbility(string name) => Calls.CharacterStartAbility(Home, Id, name);

        /// <summary>Tries to stop an ability, and reports whether it is now inactive.</summary>
        public bool StopAbility(string name) => Calls.CharacterStopAbility(Home, Id, name);

        public bool IsAbilityActive(string name) => Calls.CharacterAbilityActive(Home, Id, name);
    }

    public partial struct CharacterInput
    {
        /// <summary>Whether any character is sure to take it.</summary>
        internal readonly bool IsPlain => _hasTracking == 0 && double.IsFinite(Move.X + Move.Y + Aim.X + Aim.Y + _yaw + _pitch + _roll);
    }
}
