using System;
using System.Collections.Generic;

namespace Amble.Engines
{
    /// <summary>Keeps one of an engine's objects for each other character that a player sees.</summary>
    public sealed class Puppets<T> : IDisposable
    {
        private readonly Func<uint, T> _make;
        private readonly Action<T, Pose3> _place;
        private readonly Action<T> _destroy;
        private readonly List<uint> _ids = new();
        private readonly List<T> _puppets = new();

        public Puppets(Func<uint, T> make, Action<T, Pose3> place, Action<T> destroy) => (_make, _place, _destroy) = (make, place, destroy);

        /// <summary>Makes, places and destroys them to match a frame.</summary>
        public void Follow(Player player)
        {
            int i = 0;
            foreach (uint id in player.Others)
            {
                while (i < _ids.Count && _ids[i] < id)
                {
                    Destroy(i);
                }
                if (!player.TryGetFigure(id, out Figure figure))
                {
                    continue;
                }
                if (i == _ids.Count || _ids[i] != id)
                {
                    _puppets.Insert(i, _make(id));
                    _ids.Insert(i, id);
                }
                _place(_puppets[i++], figure.Body);
            }
            DestroyFrom(i);
        }

        public void Dispose() => DestroyFrom(0);

        private void DestroyFrom(int first)
        {
            while (_ids.Count > first)
            {
                Destroy(_ids.Count - 1);
            }
        }

        private void Destroy(int i)
        {
            T puppet = _puppets[i];
            _ids.RemoveAt(i);
            _puppets.RemoveAt(i);
            _destroy(puppet);
        }
    }
}
