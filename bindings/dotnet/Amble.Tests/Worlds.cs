using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Amble.Engines;

namespace Amble.Tests
{
    /// <summary>What is particular to C#. What each call does is tested through the npm package.</summary>
    internal static class Worlds
    {
        public static void Run()
        {
            Example();
            SettingsAreTheSameInAnyCulture();
            MisuseThrows();
            FaultsOnEitherSideStayThere();
            SnapshotsAndJournals();
            ALevelReplacesOnlyALevel();
            WhatIsCollectedIsFreed();
            ThreadsAgreeWhileTheCollectorRuns();
            AFrameMakesNoGarbage();
        }

        public static Level Floor(AmbleEngine? engine = null)
        {
            using var builder = new LevelBuilder(engine) { Surface = "gräs", Layer = 3 };
            return builder.AddBox(new Vec3(-500, -1, -500), new Vec3(500, 0, 500)).Build();
        }

        private static CharacterState Drive(Character character, int ticks, CharacterInput input)
        {
            for (int i = 0; i < ticks; i++)
            {
                character.SetInput(input);
                character.World.Step();
            }
            return character.State;
        }

        private static void Example()
        {
            using var builder = new LevelBuilder();
            using Level level = builder.AddBox(new Vec3(-20, -1, -20), new Vec3(20, 0, 20)).Build();
            using var world = new World(level);
            Character hero = world.Spawn(new Vec3(0, 0, 2), settings: new Settings { ["walk_speed"] = 5 });
            using var player = new Loop(hero);

            for (int frame = 0; frame < 144; frame++)
            {
                player.Frame(1 / 144.0, new Sample { Move = new Vec2(0, 1), Held = Buttons.Jump });
            }
            Pose3 camera = player.Eyes;
            Expect.That(world.Tick is 59 or 60 && camera.Position.Z < 0, camera.Position);
        }

        private static void SettingsAreTheSameInAnyCulture()
        {
            var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            commas.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = commas;
            var settings = new Settings
            {
                ["walk_speed"] = 2.5,
                ["radius"] = 0.35f,
                ["acceleration"] = double.PositiveInfinity,
                ["state"] = new[] { new Settings { ["name"] = "\"våt\"\n😀", ["walk_speed"] = 1 } },
            };
            Character hero = new World(Floor()).Spawn(default, 90, settings);
            CharacterState state = Drive(hero, 60, new CharacterInput { Move = new Vec2(0, 1) });
            Expect.Near(state.Position, new Vec3(2.5, state.Position.Y, 0));
            Expect.That(state.Grounded && !state.Sliding && state.Ground.Surface == "gräs" && state.Look.Yaw == 90);
            Expect.That(hero.GetSettings().ToString().Contains("\"radius\":0.35,"), hero.GetSettings());
            hero.SetPreset("\"våt\"\n😀", true);
            Expect.Near(Drive(hero, 2, new CharacterInput { Move = new Vec2(0, 1), Yaw = 180 }).Velocity, new Vec3(0, 0, 1));

            hero.SetInput(default, new Settings { ["action"] = "jump" });
            hero.World.Step();
            Expect.That(hero.World.Events.ToArray().Any(e => e.Kind == EventKind.Jump && e.Character == hero.Id));
        }

        private static void MisuseThrows()
        {
            var world = new World(Floor());
            Character hero = world.Spawn(default);
            using var engine = new AmbleEngine();
            Level foreign = Floor(engine), disposed = Floor();
            disposed.Dispose();
            disposed.Dispose();

            Expect.Throws<AmbleException>("did you mean walk_speed?", () => hero.Configure(new Settings { ["walk_sped"] = 1 }));
            Expect.Throws<AmbleException>("is not JSON", () => hero.Configure(new Settings { ["walk_speed"] = double.NaN }));
            Expect.Throws<AmbleException>("position: is not finite", () => hero.Teleport(new Vec3(double.NaN, 0, 0)));
            Expect.Throws<AmbleException>("want one for each of 1 IDs", () => world.SetInputs(new[] { hero.Id }, default));
            Expect.Throws<AmbleException>("level", () => Level.FromBytes(new byte[9]));
            Expect.That(Expect.Throws<AmbleException>("another engine", () => world.AddPlatform(foreign)).Failure == Failure.BadHandle);
            Expect.Throws<ObjectDisposedException>("Handle", () => world.AddPlatform(disposed));
            Expect.Throws<ArgumentNullException>("shape", () => world.AddPlatform(null!));
            Expect.Throws<ArgumentNullException>("World", () => default(Character).Teleport(default));
            Expect.Throws<ArgumentException>("null character", () => hero.StartAbility("jump\0"));
            Expect.Throws<ArgumentException>("cannot be Uri", () => new Settings { ["x"] = new Uri("about:blank") }.ToString());
            Expect.Throws<ArgumentException>("ws://", () => Session.Open("localhost:7777", "", () => Floor(), default, ""));
            world.AddPlatform(foreign.ShareWith(AmbleEngine.Shared));
            engine.Dispose();
            Expect.Throws<ObjectDisposedException>("AmbleEngine", () => foreign.ToBytes());
            Expect.That(world.PlatformIds.Length == 1);
        }

        /// <summary>Both runtimes turn a fault into an error by catching the same signals.</summary>
        private static void FaultsOnEitherSideStayThere()
        {
            var world = new World(Floor());
            world.Spawn(default, 0, Settings.FromJson("{\"ability\": [{\"type\": \"faulty\", \"fault\": \"nil\"}]}"));
            Expect.That(Expect.Throws<AmbleException>("nil pointer", world.Step).Failure == Failure.Panic);
            int[]?[] nothing = { null };
            for (int i = 0; i < 100; i++)
            {
                Expect.Throws<NullReferenceException>("", () => nothing[0]![0]++);
                Expect.Throws<DivideByZeroException>("", () => i /= nothing.Length - 1);
            }
            Expect.That(Floor().Extent.Triangles == 12);
        }

        private static void SnapshotsAndJournals()
        {
            var world = new World(Floor());
            var twin = new World(Level.FromBytes(world.GetLevel().ToBytes()));
            using var journal = new Journal(world);
            Character hero = world.Spawn(new Vec3(0, 1, 0));
            Snapshot start = Snapshot.FromBytes(world.Save().ToBytes());
            Drive(hero, 30, new CharacterInput { Move = new Vec2(1, 0) });
            twin.Play(journal.Take());
            Expect.That(twin.Hash == world.Hash && twin.Save().Diff(world.Save()) == null && start.Diff(world.Save()) != null);
            world.Restore(start);
            Expect.That(world.Tick == 0 && hero.State.Position.X == 0);
        }

        private static void ALevelReplacesOnlyALevel()
        {
            string notes = Path.GetTempFileName(), file = notes + ".level";
            File.WriteAllText(notes, "milk");
            new LevelBuilder().Build().WriteTo(file);
            Floor().WriteTo(file);
            Expect.Throws<IOException>("is not a level", () => Floor().WriteTo(notes));
            Expect.That(Level.FromBytes(File.ReadAllBytes(file)).Hash == Floor().Hash && File.ReadAllText(notes) == "milk");
            File.Delete(notes);
            File.Delete(file);
        }

        private static void WhatIsCollectedIsFreed()
        {
            using var engine = new AmbleEngine();
            var world = new World(Floor(engine));
            // On a thread of its own, since Mono scans a living stack loosely.
            var litter = new Thread(() => Enumerable.Range(0, 1000).Select(_ => world.GetLevel()).ToList());
            litter.Start();
            litter.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Expect.That(engine.ObjectCount is >= 1 and < 10 && world.Tick == 0, engine.ObjectCount);
        }

        private static void ThreadsAgreeWhileTheCollectorRuns()
        {
            Level level = Floor();
            Task<ulong>[] games = Enumerable.Range(0, 6).Select(i => Task.Factory.StartNew(() =>
            {
                var world = new World(i % 2 == 0 ? level : level.ShareWith(new AmbleEngine()));
                Character hero = world.Spawn(default);
                for (int leg = 0; leg < 200; leg++)
                {
                    Drive(hero, 5, new CharacterInput { Move = new Vec2(0, 1), Yaw = 7 * leg, Pressed = Buttons.Jump });
                    world.Save().ToBytes();
                }
                return world.Hash;
            }, TaskCreationOptions.LongRunning)).ToArray();
            // The collector stops a thread that never calls amble by a signal, which Go must leave alone.
            Task spinner = Task.Factory.StartNew(() =>
            {
                while (!games[0].IsCompleted)
                {
                    _ = new int[64].Sum();
                }
            }, TaskCreationOptions.LongRunning);
            while (!Task.WaitAll(games, 2) || !spinner.IsCompleted)
            {
                GC.Collect();
            }
            Expect.That(games.All(game => game.Result == games[0].Result));
        }

        private static void AFrameMakesNoGarbage()
        {
            using var session = new Session(Session.Open(" ", "", () => Floor(), new Pose3(default, Quat.Identity), ""), cameraDistance: 4);
            (var loop, World world) = ((Loop)session.Player, session.Player.World);
            Character hero = new(world, loop.Id), other = world.Spawn(new Vec3(5, 0, 0)), third = world.Spawn(new Vec3(9, 0, 0));
            Platform lift = world.AddPlatform(Floor(), new Settings { ["pose"] = new Pose3(new Vec3(0, 20, 0), Quat.Identity) });
            var drawn = new Dictionary<uint, Pose3>();
            var puppets = new Puppets<uint>(id => id, (id, pose) => drawn[id] = pose, id => drawn.Remove(id));
            Snapshot saved = world.Save();
            loop.BeforeStep += () => other.SetInput(new CharacterInput { Move = new Vec2(0, 1), Yaw = 180 });
            int jumps = 0, found = 0;

            long GarbageOfFrames()
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int frame = 0; frame < 300; frame++)
                {
                    var sample = new Sample { Pressed = Buttons.Jump };
                    sample.Steer(forward: true, back: false, left: false, right: false);
                    session.Frame(1 / 50.0, sample);
                    puppets.Follow(loop);
                    foreach (ref readonly WorldEvent happened in loop.Events)
                    {
                        jumps += happened.Kind == EventKind.Start && happened.Name == "jump" ? 1 : 0;
                    }
                    bool below = world.Raycast(hero.State.Position + new Vec3(0, 1, 0), new Vec3(0, -9, 0), out Hit hit);
                    found += below && hit.Surface == "gräs" && hit.Layer == 3 && loop.TryGetPlatform(lift.Id, out _) && !hero.IsAbilityActive("run") ? 1 : 0;
                    found += world.Overlap(new Shape { A = new Vec3(9, 0, 0), B = new Vec3(9, 1, 0), Radius = 1 }, new Filter { Characters = true }).Length > 1 ? 1 : 0;
                    world.Save(saved);
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }

            Expect.That(GarbageOfFrames() > 0); // its buffers grow
            long garbage = GarbageOfFrames();
            Expect.That(garbage == 0 && jumps > 5 && found == 1200, $"{garbage} bytes, {jumps} jumps, {found} found");
            Expect.That(Math.Abs(session.Camera.Position.Z - session.Body.Position.Z - 4) < 0.01 && drawn[other.Id].Position.Z > 10);
            world.Remove(other.Id);
            puppets.Follow(loop);
            Expect.That(drawn.Keys.SequenceEqual(new[] { third.Id }));
        }
    }
}
