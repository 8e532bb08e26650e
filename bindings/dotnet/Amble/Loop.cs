using System;
using Amble.Interop;

namespace Amble
{
    /// <summary>Runs a world for one player at any frame rate. Give the world commands at any time, but leave stepping to this.</summary>
    public sealed class Loop : Player
    {
        private WorldEvent[] _events = new WorldEvent[16];
        private int _eventCount;
        private uint[] _everyone = Array.Empty<uint>();

        public Loop(Character character) : base(Calls.LoopNew(character.Home, character.Id)) => World = character.World;

        /// <summary>Where the game's own work for each tick goes, such as other characters' input and moving platforms.</summary>
        public event Action? BeforeStep, AfterStep;

        public override World World { get; }

        public override ReadOnlySpan<WorldEvent> Events => _events.AsSpan(0, _eventCount);

        public override ReadOnlySpan<uint> Others
        {
            get
            {
                ReadOnlySpan<uint> all = Calls.WorldCharacters(World.Handle, ref _everyone);
                int self = all.IndexOf(Id);
                if (self < 0)
                {
                    return all;
                }
                all[(self + 1)..].CopyTo(_everyone.AsSpan(self));
                return all[..^1];
            }
        }

        /// <summary>Hands the controls to another character of the same world, as after a respawn.</summary>
        public void Control(Character character)
        {
            if (character.World != World)
            {
                throw new ArgumentException("The character is in another world.", nameof(character));
            }
            Calls.LoopControl(Handle, character.Id);
        }

        public override void Frame(double seconds, in Sample sample)
        {
            _eventCount = 0;
            // A handler may end the game, say on reaching the goal.
            for (uint due = Calls.LoopFrame(Handle, seconds, sample); due > 0 && !IsDisposed; due--)
            {
                BeforeStep?.Invoke();
                if (!IsDisposed)
                {
                    Calls.LoopStep(Handle);
                    Keep(World.Events);
                    AfterStep?.Invoke();
                }
            }
        }

        private void Keep(ReadOnlySpan<WorldEvent> events)
        {
            if (_eventCount + events.Length > _events.Length)
            {
                Array.Resize(ref _events, 2 * (_eventCount + events.Length));
            }
            events.CopyTo(_events.AsSpan(_eventCount));
            _eventCount += events.Length;
        }
    }
}
