using System;
using System.Diagnostics;
using System.IO;
using Amble.Engines;

namespace Amble.Tests
{
    /// <summary>The jobs that Go feeds through standard input, as in bindings/c/test/jobs.c.</summary>
    internal static class Jobs
    {
        private static readonly BinaryReader s_input = new(new BufferedStream(Console.OpenStandardInput()));

        private static byte[]? ReadPart() => s_input.ReadBytes(4) is { Length: 4 } size ? s_input.ReadBytes(BitConverter.ToInt32(size)) : null;

        public static void Golden()
        {
            var world = new World(Level.FromBytes(ReadPart()));
            world.Restore(Snapshot.FromBytes(ReadPart()));
            while (ReadPart() is byte[] journal)
            {
                world.Play(journal);
                Console.WriteLine(world.Hash.ToString("x16"));
            }
        }

        private sealed class Pipe : ITransport
        {
            public readonly PacketQueue Arrived = new(), Leaving = new();

            public bool IsOpen => true;
            public string? Failure => null;

            public void Send(ReadOnlySpan<byte> packet) => Leaving.Enqueue(packet);
            public bool TryReceive(out ReadOnlyMemory<byte> packet) => Arrived.TryDequeue(out packet);
            public void Dispose() { }
        }

        /// <summary>Also holds that a client's frame makes no garbage, once it has seen each kind of event.</summary>
        public static void Lockstep()
        {
            const int WarmFrames = 3600;
            var output = new BinaryWriter(new BufferedStream(Console.OpenStandardOutput()));
            var pipe = new Pipe();
            var client = new Client(() => pipe, new ClientOptions { Token = "sesame" });
            var puppets = new Puppets<uint>(id => id, (_, _) => { }, _ => { });
            long garbage = 0, dashes = 0;
            for (int frame = 0; ReadPart() is byte[] arrived;)
            {
                if (arrived.Length > 0)
                {
                    pipe.Arrived.Enqueue(arrived);
                    continue;
                }
                long before = GC.GetAllocatedBytesForCurrentThread();
                var sample = new Sample { Move = new Vec2(Math.Sin(frame / 50.0), 0.8), Turn = new Vec2(2 * Math.Cos(frame / 170.0), 0) };
                sample.Press(Buttons.Jump, frame % 97 < 20);
                sample.Press(Buttons.Run, frame % 600 < 300);
                sample.Press(Buttons.Game, down: false, wentDown: frame % 211 == 0);
                client.Frame(1 / 60.0, sample);
                puppets.Follow(client);
                foreach (ref readonly WorldEvent happened in client.Events)
                {
                    dashes += happened.Kind == EventKind.Start && happened.Name == "dash" ? 1 : 0;
                }
                garbage += frame++ < WarmFrames ? 0 : GC.GetAllocatedBytesForCurrentThread() - before;

                while (pipe.Leaving.TryDequeue(out ReadOnlyMemory<byte> packet))
                {
                    output.Write(packet.Length);
                    output.Write(packet.Span);
                }
                output.Write(0);
                output.Flush();
            }
            Expect.That(garbage == 0 && dashes > 100, $"{garbage} bytes of garbage, {dashes} dashes");
            Console.WriteLine($"{client.Stats.Corrections} corrections");
        }

        /// <summary>The workload of crowd_test.go, after a run that is not timed, so that it is compiled.</summary>
        public static void Crowd(bool batched)
        {
            var world = new World(Level.FromBytes(ReadPart()));
            Snapshot start = Snapshot.FromBytes(ReadPart());
            world.Restore(start);
            Walk(world, 300, batched);
            world.Restore(start);
            TimeSpan began = Process.GetCurrentProcess().TotalProcessorTime;
            long grounded = Walk(world, 1200, batched);
            double seconds = (Process.GetCurrentProcess().TotalProcessorTime - began).TotalSeconds;
            Console.WriteLine(FormattableString.Invariant($"{seconds} {world.Hash} {grounded}"));
        }

        private static long Walk(World world, uint ticks, bool batched)
        {
            uint[] ids = world.CharacterIds.ToArray();
            Placement[] homes = world.Placements.ToArray();
            var inputs = new CharacterInput[ids.Length];
            long grounded = 0;
            for (uint tick = 0; tick < ticks; tick++)
            {
                for (uint i = 0; i < ids.Length; i++)
                {
                    if (tick % 90 == 0)
                    {
                        inputs[i] = new CharacterInput { Move = new Vec2(0, 1), Yaw = YawOf(i, tick / 90) };
                    }
                    inputs[i].Pressed = (tick + 7 * i) % 240 == 0 ? Buttons.Jump : Buttons.None;
                    if (!batched)
                    {
                        new Character(world, ids[i]).SetInput(inputs[i]);
                    }
                }
                if (batched)
                {
                    world.SetInputs(ids, inputs);
                }
                world.Step();
                foreach (ref readonly Placement placement in world.Placements)
                {
                    grounded += placement.Grounded ? 1 : 0;
                }
                foreach (ref readonly WorldEvent happened in world.Events)
                {
                    if (happened.Kind == EventKind.OutOfBounds)
                    {
                        new Character(world, happened.Character).Teleport(homes[happened.Character - ids[0]].Position);
                    }
                }
            }
            return grounded;
        }

        private static double YawOf(uint character, uint leg)
        {
            uint x = character * 0x9e3779b1 + leg * 0x85ebca6b;
            x = (x ^ x >> 16) * 0x7feb352d;
            x = (x ^ x >> 15) * 0x846ca68b;
            return 360.0 * (ushort)(x ^ x >> 16) / 65536 + 90;
        }
    }
}
