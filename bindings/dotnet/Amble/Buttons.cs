using System;

namespace Amble
{
    [Flags]
    public enum Buttons : uint
    {
        None = 0,
        Jump = 1,
        Crouch = 2,
        Run = 4,
        /// <summary>The first of the game's own 24, which settings name "game0" to "game23". Each next is one bit up.</summary>
        Game = 1 << 8,
    }

    public partial struct Sample
    {
        /// <summary>Adds four keys to the move.</summary>
        public void Steer(bool forward, bool back, bool left, bool right) =>
            Move = new Vec2(Move.X + (right ? 1 : 0) - (left ? 1 : 0), Move.Y + (forward ? 1 : 0) - (back ? 1 : 0));

        /// <summary>Adds a button, given whether it is down and whether it went down since the last frame.</summary>
        public void Press(Buttons button, bool down, bool wentDown = false)
        {
            if (down)
            {
                Held |= button;
            }
            else if (wentDown)
            {
                Pressed |= button;
            }
        }
    }
}
