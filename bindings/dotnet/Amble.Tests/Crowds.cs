using System;
using System.Linq;

namespace Amble.Tests
{
    /// <summary>A long run of SetInput is sent in few calls, which must not show.</summary>
    internal static class Crowds
    {
        private static readonly CharacterInput s_forward = new() { Move = new Vec2(0, 1) };

        public static void Run()
        {
            EachInputComesBeforeWhatFollowsIt();
            AnErrorComesFromTheCallAtFault();
            InputsOutliveTheirWorldsHandle();
        }

        private static Character[] Crowd(AmbleEngine? engine = null)
        {
            using Level floor = Worlds.Floor(engine);
            var world = new World(floor);
            return Enumerable.Range(0, 150).Select(i => world.Spawn(new Vec3(i, 0, 0))).ToArray();
        }

        private static void Urge(Character[] crowd) => Array.ForEach(crowd, one => one.SetInput(s_forward));

        private static void EachInputComesBeforeWhatFollowsIt()
        {
            ulong Play(bool singly)
            {
                Character[] crowd = Crowd(), others = Crowd();
                (World world, var random) = (crowd[0].World, new Random(1));
                Snapshot saved = world.Save();
                for (int i = 0; i < 30000; i++)
                {
                    Character one = (random.Next(200) == 0 ? others : crowd)[random.Next(2) == 0 ? i % crowd.Length : random.Next(crowd.Length)];
                    var input = new CharacterInput { Move = new Vec2(random.NextDouble(), 1), Yaw = random.Next(2) == 0 ? i : null };
                    if (singly)
                    {
                        one.SetInput(input);
                    }
                    else
                    {
                        one.World.SetInputs(new[] { one.Id }, new[] { input });
                    }
                    Action[] interruptions = { world.Step, world.Step, others[0].World.Step, () => one.ForceLook(9), () => world.Restore(world.Save(saved)) };
                    interruptions.ElementAtOrDefault(random.Next(500))?.Invoke();
                }
                return world.Hash ^ others[0].World.Hash;
            }
            Expect.That(Play(singly: true) == Play(singly: false));
        }

        private static void AnErrorComesFromTheCallAtFault()
        {
            Character[] crowd = Crowd();
            (World world, Character gone) = (crowd[0].World, crowd[^1]);
            Urge(crowd);
            world.Remove(gone.Id);
            Urge(crowd[..^1]);
            Expect.Throws<AmbleException>("character", () => gone.SetInput(s_forward));
            Urge(crowd[..^1]);
            Expect.Throws<AmbleException>("input.yaw", () => crowd[0].SetInput(new CharacterInput { Yaw = double.NaN }));
            world.Step();
            Expect.That(crowd[..^1].All(one => one.State.Position.Z < 0));
            Urge(crowd[..^1]);
            world.Dispose();
            Expect.Throws<ObjectDisposedException>("Handle", () => crowd[0].SetInput(s_forward));

            var engine = new AmbleEngine();
            Urge(crowd = Crowd(engine));
            engine.Dispose();
            Expect.Throws<ObjectDisposedException>("AmbleEngine", () => crowd[0].SetInput(s_forward));
            crowd[0].World.Dispose();
        }

        private static void InputsOutliveTheirWorldsHandle()
        {
            Character[] crowd = Crowd();
            using var loop = new Loop(crowd[0]);
            Interop.Calls.LoopFrame(loop.Handle, 1 / 30.0, default);
            Urge(crowd);
            crowd[0].World.Dispose();
            Interop.Calls.LoopStep(loop.Handle);
            Interop.Calls.LoopStep(loop.Handle);
            Expect.That(loop.TryGetFigure(crowd[^1].Id, out Figure last) && last.Body.Position.Z < 0);
        }
    }
}
