import { GCProfiler, getHeapStatistics, setFlagsFromString } from "node:v8";
import { Arm, BlendSpace, Button, Hit, init, Level, Loop, Teleporter, Tracker, Vignette } from "amble";
import { beforeAll, expect, test } from "vitest";
import { device, FLOOR, FRAME, WALL, worldOf } from "./support/worlds.js";

// V8 boxes the numbers that pass between functions which it has not inlined. That is its choice and varies from
// run to run, so it is told to inline all that it can, and what is left is the package's own doing.
setFlagsFromString("--max-inlined-bytecode-size-cumulative=100000");

beforeAll(() => init());

/** Returns the bytes that JavaScript allocates in some work, collected or not. */
function allocated(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  let bytes = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes;
}

test("a frame makes no garbage", () => {
  const world = worldOf(FLOOR, WALL);
  const lift = world.addPlatform(
    new Level({
      box: [
        [9, 0, 9],
        [10, 1, 10],
      ],
    }),
    { spin: 10 },
  );
  const [hero, other] = [world.spawn(), world.spawn()];
  const circling = device((sample) => {
    sample.move.y = 0.9;
    sample.turn.x = 1.5;
    sample.pressed = Button.jump;
  });
  const loop = new Loop(hero, { devices: [circling] });
  const [arm, vignette, tracker, teleporter, hit] = [
    new Arm(),
    new Vignette(),
    new Tracker(),
    new Teleporter(loop),
    new Hit(),
  ];
  const space = new BlendSpace({
    type: "cartesian",
    points: [
      [0, 0],
      [0, 1],
    ],
  });
  const input = { move: { x: 0.5, y: 0.5 }, yaw: 0.5 };
  const down = { x: 0, y: -9.5, z: 0 };
  const filter = { ignore_layers: [7], ignore: hero.id };
  let events = 0;
  world.on("any", () => events++);
  loop.beforeStep = () => other.setInput(input);

  const frames = 2000;
  const frame = () => {
    input.yaw += 2.5;
    loop.frame(FRAME);
    loop.figure(other);
    loop.platform(lift);
    arm.place(loop, FRAME);
    vignette.update(loop, FRAME);
    space.weights(tracker.update(hero, FRAME).dots);
    teleporter.update("hover");
    world.raycast(hero.state.position, down, filter, hit);
    hero.abilityActive("jump");
  };
  const play = () => {
    for (let i = 0; i < frames; i++) frame();
  };
  // Until V8 has optimised a function, it boxes the numbers in it.
  let perFrame = Infinity;
  for (let round = 0; round < 30 && perFrame >= 32; round++) perFrame = allocated(play) / frames;
  expect(perFrame).toBeLessThan(32);
  expect([events > 100, hit.surface]).toEqual([true, "grass"]);
  expect(allocated(() => Array.from({ length: frames }, () => new Hit())) / frames).toBeGreaterThan(64);
});
