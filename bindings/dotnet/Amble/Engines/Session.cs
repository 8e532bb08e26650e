using System;
using System.Diagnostics;

namespace Amble.Engines
{
    /// <summary>All that a game engine's player component does but read devices and move things: local or on a server.</summary>
    public sealed class Session : IDisposable
    {
        /// <summary>Seconds by which frames' lengths, which are smoother than the clock, may stray from it.</summary>
        private const double MaxDrift = 0.03;

        private readonly Arm? _arm;
        private readonly Stopwatch _clock = new();
        private double _advancedTo;

        /// <summary>Takes over a player. The camera is some metres behind its eyes, or with 0 at them.</summary>
        public Session(Player player, double cameraDistance = 0)
        {
            Player = player;
            _arm = cameraDistance > 0 ? new Arm(player, new Settings { ["offset"] = new Vec3(0, 0, cameraDistance) }) : null;
        }

        public Player Player { get; }

        /// <summary>Where the camera goes on this frame, once there is a character.</summary>
        public Pose3 Camera { get; private set; }

        /// <summary>Where the feet go on this frame, once there is a character.</summary>
        public Pose3 Body { get; private set; }

        /// <summary>
        /// Returns a client of the room at an address. If that is blank it returns a loop, in a world of its own with
        /// one character, of some settings in JSON, at a pose.
        /// </summary>
        public static Player Open(string server, string token, Func<Level> build, Pose3 start, string settings)
        {
            if (!string.IsNullOrWhiteSpace(server))
            {
                if (!Uri.TryCreate(server.Trim(), UriKind.Absolute, out Uri? room) || room.Scheme is not ("ws" or "wss"))
                {
                    throw new ArgumentException($"The server is \"{server}\"; want an address such as ws://127.0.0.1:7777/rooms/lobby.");
                }
                return new Client(room, new ClientOptions { Token = token });
            }
            using Level level = build();
            return new Loop(new World(level).Spawn(start.Position, start.Rotation.Heading, Settings.FromJson(settings)));
        }

        /// <summary>Plays a frame of the engine's seconds, and reports whether there is a character to draw.</summary>
        public bool Frame(double seconds, in Sample sample)
        {
            Player.Frame(Player is Client ? RealSeconds(seconds) : seconds, sample);
            if (Player.IsDisposed || !Player.TryGetFigure(Player.Id, out Figure self))
            {
                return false;
            }
            (Body, Camera) = (self.Body, _arm?.Place(seconds) ?? Player.Eyes);
            return true;
        }

        public void Dispose()
        {
            _arm?.Dispose();
            Player.Dispose();
            Player.World.Dispose();
        }

        /// <summary>An engine scales its frames' lengths and caps them, but a server's clock runs on.</summary>
        private double RealSeconds(double seconds)
        {
            _clock.Start();
            double behind = _clock.Elapsed.TotalSeconds - _advancedTo;
            double step = Math.Max(Math.Abs(behind - seconds) < MaxDrift ? seconds : behind, 0);
            _advancedTo += step;
            return step;
        }
    }
}
