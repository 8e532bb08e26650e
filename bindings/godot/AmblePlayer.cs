#nullable enable
using System;
using Amble.Engines;
using Godot;

namespace Amble.ForGodot
{
    /// <summary>
    /// Drives a player, whose feet this node follows: in a world of its own, or predicted on a server. W, A, S and D
    /// move, Space jumps, C crouches, Shift runs and E is game0. A click captures the mouse, and Escape frees it.
    /// </summary>
    [GlobalClass]
    public partial class AmblePlayer : Node3D
    {
        private Session? _session;
        private Puppets<Node3D>? _others;
        private Vector2 _mouseMoved;

        /// <summary>A room, such as ws://127.0.0.1:7777/rooms/lobby. Leave it empty to play alone.</summary>
        [Export] public string Server { get; set; } = "";

        /// <summary>For the server's join hook.</summary>
        [Export] public string Token { get; set; } = "";

        /// <summary>To play alone. A server sends its own.</summary>
        [Export] public AmbleLevel? Level { get; set; }

        /// <summary>To play alone: the keys of a scenario file, as JSON. A server sends its own.</summary>
        [Export(PropertyHint.MultilineText)] public string Settings { get; set; } = "{\"walk_speed\": 5}";

        /// <summary>The camera to move, and how many metres it is behind the eyes.</summary>
        [Export] public Node3D? View { get; set; }
        [Export] public float ViewDistance { get; set; } = 4;

        /// <summary>Drawn for each other character, with its origin at the feet.</summary>
        [Export] public PackedScene? OtherScene { get; set; }

        /// <summary>Degrees for each pixel that the mouse moves.</summary>
        [Export] public float MouseSensitivity { get; set; } = 0.1f;

        /// <summary>Set it before the first frame to play another way, as through Nakama.</summary>
        public Func<Player>? Open { get; set; }

        /// <summary>Set it to read devices of your own, in place of the keyboard and mouse.</summary>
        public Func<Sample>? ReadDevices { get; set; }

        /// <summary>From the first frame on.</summary>
        public Player? Player => _session?.Player;

        public override void _Process(double delta)
        {
            _session ??= Start();
            if (_session.Frame(delta, ReadDevices?.Invoke() ?? ReadKeys()))
            {
                this.SetPose(_session.Body);
                View?.SetPose(_session.Camera);
                _others?.Follow(_session.Player);
            }
        }

        public override void _UnhandledInput(InputEvent happened)
        {
            switch (happened)
            {
                case InputEventMouseMotion motion when Input.MouseMode == Input.MouseModeEnum.Captured:
                    _mouseMoved += motion.ScreenRelative; // Relative would change with the window's size
                    break;
                case InputEventMouseButton { Pressed: true } when ReadDevices == null:
                    Input.MouseMode = Input.MouseModeEnum.Captured;
                    break;
                case InputEventKey { Keycode: Key.Escape } when ReadDevices == null:
                    Input.MouseMode = Input.MouseModeEnum.Visible;
                    break;
            }
        }

        public override void _ExitTree()
        {
            _others?.Dispose();
            _session?.Dispose();
            _session = null;
        }

        // Not in _Ready, when CSG shapes have yet to build their meshes.
        private Session Start()
        {
            SetProcess(false); // so that an error is reported once
            Player player = Open?.Invoke() ?? Session.Open(Server, Token, BuildLevel, this.GetPose(), Settings);
            SetProcess(true);
            _others = OtherScene is { } scene ? new Puppets<Node3D>(_ => Adopt(scene), AmbleConversions.SetPose, puppet => puppet.QueueFree()) : null;
            if (player is Client client)
            {
                client.StatusChanged += status => GD.Print($"amble: {status} {client.Error}");
            }
            return new Session(player, ViewDistance);
        }

        private Level BuildLevel() => Level?.Build() ?? throw new InvalidOperationException($"{Name} needs a level or a server.");

        private Node3D Adopt(PackedScene scene)
        {
            Node3D puppet = scene.Instantiate<Node3D>();
            puppet.TopLevel = true;
            AddChild(puppet);
            return puppet;
        }

        private Sample ReadKeys()
        {
            static bool Down(Key key) => Input.IsPhysicalKeyPressed(key);
            var sample = new Sample { Turn = new Vec2(_mouseMoved.X * MouseSensitivity, -_mouseMoved.Y * MouseSensitivity) };
            _mouseMoved = Vector2.Zero;
            sample.Steer(Down(Key.W), Down(Key.S), Down(Key.A), Down(Key.D));
            sample.Press(Buttons.Jump, Down(Key.Space));
            sample.Press(Buttons.Crouch, Down(Key.C));
            sample.Press(Buttons.Run, Down(Key.Shift));
            sample.Press(Buttons.Game, Down(Key.E));
            return sample;
        }
    }
}
