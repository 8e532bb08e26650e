import { Agent, type AgentStatus, init, Level, NavMesh, World } from "amble";
import { NAV_WASM } from "amble/nav";
import { beforeAll, expect, test } from "vitest";

beforeAll(() => init(NAV_WASM));

/** Two banks with a gap between them, and a hero on the first. */
function banks() {
  const level = new Level([
    {
      box: [
        [-8, -1, -3],
        [0, 0, 3],
      ],
    },
    {
      box: [
        [2, -1, -3],
        [9, 0, 3],
      ],
      surface: "DeepMud",
    },
  ]);
  const world = new World(level);
  return { world, hero: world.spawn({ position: [-5, 0, 0] }) };
}

test("a mesh answers, and comes back from its bytes", () => {
  const { world, hero } = banks();
  const mesh = new NavMesh(hero, new NavMesh(hero, { max_drop: 3 }).toBytes());
  expect(mesh.path([-5, 0, 0], [6, 0, 0])?.map((point) => point.by)).toEqual(["walk", "walk", "jump", "walk"]);
  expect(mesh.path([-5, 0, 0], [30, 0, 0])).toBeUndefined();
  expect([mesh.isClear([-5, 0, 0], [-1, 0, 1]), mesh.isClear([-5, 0, 0], [6, 0, 0])]).toEqual([true, false]);
  expect(mesh.nearest([-5, 0.5, 0])?.y).toBeCloseTo(0, 3);
  expect(mesh.random([-5, 0, 0], 2, 7)?.x).toBeLessThan(-3);
  expect(mesh.update()).toBe(0);
  world.addPlatform(
    new Level([
      {
        box: [
          [-3, 0, -4],
          [-2, 3, 4],
        ],
      },
    ]),
  );
  expect(mesh.update()).toBeGreaterThan(0);
  expect(mesh.path([-5, 0, 0], [6, 0, 0])).toBeUndefined();
});

test("costs keep the names of their surfaces", () => {
  const { hero } = banks();
  expect(new NavMesh(hero, { costs: { DeepMud: Infinity } }).nearest([6, 0, 0])).toBeUndefined();
  expect(() => new NavMesh(hero, { costs: { DeepMud: 0 } })).toThrow("cost");
});

test("an agent arrives, and another follows it", () => {
  const { world, hero } = banks();
  const mesh = new NavMesh(hero);
  const friend = world.spawn({ position: [-7, 0, 2] });
  const [leader, follower] = [new Agent(mesh, hero), new Agent(mesh, friend)];
  leader.goTo([6, 0, 0], { run: true });
  follower.follow(hero);
  let statuses: AgentStatus[] = [];
  for (let tick = 0; tick < 400; tick++) {
    statuses = [leader.steer(), follower.steer()];
    world.step();
  }
  expect(statuses).toEqual(["arrived", "arrived"]);
  expect(hero.state.position.x).toBeCloseTo(6, 0);
  expect(friend.state.position.x).toBeGreaterThan(4.5);
  leader.stop();
  expect(leader.steer()).toBe("idle");
});
