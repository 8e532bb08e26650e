import { Data, init, Level, type World } from "amble";
import { beforeAll, expect, test } from "vitest";
import { FLOOR, worldOf } from "./support/worlds.js";

beforeAll(() => init());

const scores = new Data<{ name: string; points: number }>("score", "everyone");

function run(world: World, ticks: number): void {
  for (let i = 0; i < ticks; i++) world.step();
}

test("data is part of the world", () => {
  const world = worldOf(FLOOR);
  const hero = world.spawn();
  const [before, hash] = [world.save(), world.hash()];
  scores.set(world, hero, { name: "Zoë", points: 3 });
  scores.set(world, 0, { name: "record", points: 9.5 });
  expect([...scores.getAll(world)]).toEqual([
    [0, { name: "record", points: 9.5 }],
    [hero.id, { name: "Zoë", points: 3 }],
  ]);
  expect(world.hash()).not.toBe(hash);
  scores.clear(world);
  expect(scores.get(world)).toBeUndefined();
  world.restore(before);
  expect(scores.get(world, hero)).toBeUndefined();
  expect(() => new Data("score", undefined as never).set(world, 0, {})).toThrow(/audience/);
  expect(() => scores.set(world, "hero" as never, { name: "", points: 0 })).toThrow(/owner/);
});

test("commands wait for their tick, and none is kept if one throws", () => {
  const world = worldOf(FLOOR);
  let id = 0;
  const [, cancelled] = world.at(5, () => {
    const late = world.spawn();
    id = late.id;
    late.teleport([9, 0, 0]);
  });
  world.remove(cancelled);
  const hash = world.hash();
  expect(() => world.at(3, () => world.spawn().startAbility("swim"))).toThrow(/swim/);
  expect(() => world.at(3, async () => void world.spawn())).toThrow(/not async/);
  expect(world.hash()).toBe(hash);
  run(world, 4);
  expect(world.character(id)).toBeUndefined();
  run(world, 1);
  expect(world.character(id)?.state.position.x).toBe(0);
});

test("a pickup starts an effect and opens a door", () => {
  const world = worldOf(FLOOR);
  const door = world.addPlatform(
    new Level({
      box: [
        [5, 0, 0],
        [6, 2, 1],
      ],
    }),
  );
  door.setPath([
    { time: 1, wait: true },
    { offset: [0, 3, 0], time: 0.5, ease: "linear", wait: true },
  ]);
  const hero = world.spawn({ frozen: true, ability: [{ type: "effect", name: "glow", duration: 1 }] });
  const button = world.addPickup({ name: "button", center: [0, 1, 0], radius: 1, ability: "glow", platform: door.id });
  const heard: string[] = [];
  world.on("any", ({ kind, name, tick }) => heard.push(`${tick} ${kind}:${name}`));
  run(world, 40);
  expect([door.pose.position.y, { ...door.path }, button.state.claimedBy]).toEqual([
    3,
    { waypoint: 1, waiting: true },
    hero.id,
  ]);
  expect([hero.renewAbility("glow"), door.startPath(), door.startPath()]).toEqual([true, true, false]);
  run(world, 70);
  expect(heard).toEqual(["1 claim:button", "1 start:glow", "101 stop:glow"]);
  expect(() => door.setPath([{ time: 0 }])).toThrow(/time/);
  world.remove(button);
  expect(world.getPickups()).toEqual([]);
});
