namespace Amble.Tests
{
    internal static class Ways
    {
        public static void Run()
        {
            using var builder = new LevelBuilder();
            using Level level = builder.AddBox(new Vec3(-8, -1, -3), new Vec3(0, 0, 3)).AddBox(new Vec3(2, -1, -3), new Vec3(9, 0, 3)).Build();
            using var world = new World(level);
            Vec3 start = new(-5, 0, 0), goal = new(6, 0, 0);
            Character hero = world.Spawn(start);
            using var built = new NavMesh(hero);
            using NavMesh mesh = NavMesh.FromBytes(hero, built.ToBytes());
            Expect.That(mesh.FindPath(start, goal)[2].By == PathMove.Jump && !mesh.IsClear(start, goal) && mesh.Update() == 0);
            Expect.That(mesh.TryGetRandom(start, 2, 7, out Vec3 place) && mesh.TryGetNearest(place, 1, out _));

            using var agent = new Agent(mesh, hero);
            agent.GoTo(goal, run: true);
            while (agent.Steer() == AgentStatus.Moving)
            {
                world.Step();
            }
            Expect.Near(hero.State.Position, goal, 0.1);
        }
    }
}
