import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { init, Level, Loop, memoryUsage, Slider, Teleporter, World } from "amble";
import { beforeAll, expect, test, vi } from "vitest";
import { drive, FLOOR, play, worldOf } from "./support/worlds.js";

beforeAll(() => init());

function field(triangles: number): Level {
  return new Level({
    vertices: Float64Array.from({ length: 9 * triangles }, (_, i) => Math.floor(i / 9) + ((i * i) % 7)),
  });
}

test("dispose frees", () => {
  const cycle = () => {
    const level = field(5000);
    const world = new World(level);
    const loop = new Loop(world.spawn());
    for (const made of [level, world, loop, new Teleporter(loop), world.save(), world.newJournal()]) made.dispose();
  };
  for (let i = 0; i < 20; i++) cycle();
  const before = memoryUsage();
  // Kept, these would take about 40 MB.
  for (let i = 0; i < 60; i++) cycle();
  expect(memoryUsage().objects).toBe(before.objects);
  expect(memoryUsage().bytes - before.bytes).toBeLessThan(10e6);
});

setFlagsFromString("--expose-gc");
const collect: () => void = runInNewContext("gc");

test("what is collected is freed, and what is in use stays", async () => {
  const loop = new Loop(worldOf(FLOOR).spawn());
  const lift = loop.world.addPlatform(new Level(FLOOR), { pose: { position: [0, -9, 0] } });
  new Slider(loop).update([1, 0]);
  for (let i = 0; i < 1000; i++) {
    loop.world.getLevel();
    lift.getShape();
    loop.world.save();
  }
  expect(memoryUsage().objects).toBeGreaterThan(3000);
  await vi.waitFor(() => {
    collect();
    expect(memoryUsage().objects).toBe(3); // the world, the loop and the slider
  }, 60_000);
  play(loop, 30);
  expect(loop.character?.state.position.x).toBeGreaterThan(0.3);
});

test("what was made before memory grew works after", () => {
  const hero = worldOf(FLOOR).spawn();
  const { bytes } = memoryUsage();
  field(200_000).dispose();
  expect(memoryUsage().bytes).toBeGreaterThan(bytes);
  drive(hero, 30, { move: [1, 0] });
  expect(hero.state.position.x).toBeGreaterThan(1);
});
