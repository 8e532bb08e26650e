using System;

namespace Amble.Interop
{
    /// <summary>
    /// Gathers a run of inputs for one world, since a call costs more than a character's tick. Any other call on the
    /// engine sends them first, and only an input that cannot be refused waits. So nothing shows but the speed.
    /// </summary>
    internal sealed class InputQueue
    {
        private const int Capacity = 64, ShortestRun = 8, IdsForACall = 32;

        private readonly object _gate = new();
        private readonly uint[] _ids = new uint[Capacity];
        private readonly CharacterInput[] _inputs = new CharacterInput[Capacity];
        private int _count;
        private bool _calling;

        private volatile Handle? _world; // of the run, if there is one
        private int _run;

        // The world's characters, once the run is long enough to pay for asking. Only another call can change them.
        private uint[] _known = Array.Empty<uint>();
        private int _knownCount, _next;
        private bool _knows;

        public void Give(Handle world, uint id, in CharacterInput input)
        {
            lock (_gate)
            {
                if (!(_knows && world == _world && input.IsPlain && Knows(id)))
                {
                    GiveNow(world, id, input);
                    return;
                }
                _ids[_count] = id;
                _inputs[_count] = input;
                if (++_count == Capacity)
                {
                    Send();
                }
            }
        }

        /// <summary>Comes before each call on the engine.</summary>
        public void EndRun()
        {
            if (_world == null)
            {
                return;
            }
            lock (_gate)
            {
                if (!_calling)
                {
                    Send();
                    (_run, _knows, _world) = (0, false, null);
                }
            }
        }

        private void GiveNow(Handle world, uint id, in CharacterInput input)
        {
            int run = world == _world ? _run + 1 : 1;
            Calls.CharacterSetInput(world, id, input);
            if (run >= ShortestRun + _known.Length / IdsForACall)
            {
                _knownCount = Calls.WorldCharacters(world, ref _known).Length;
                (_knows, run) = (true, 0);
            }
            (_run, _world) = (run, world);
        }

        private void Send()
        {
            try
            {
                _calling = true;
                if (_count > 0)
                {
                    Calls.WorldSetInputs(_world!, _ids.AsSpan(0, _count), _inputs.AsSpan(0, _count));
                }
            }
            finally
            {
                (_calling, _count) = (false, 0);
            }
        }

        private bool Knows(uint id)
        {
            int at = _next < _knownCount && _known[_next] == id ? _next : Array.BinarySearch(_known, 0, _knownCount, id);
            _next = Math.Max(at + 1, 0);
            return at >= 0;
        }
    }
}
