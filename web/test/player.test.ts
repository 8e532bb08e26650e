import {
  Arm,
  BlendSpace,
  Button,
  init,
  Level,
  Loop,
  Slider,
  Stepper,
  Teleporter,
  Thumbstick,
  Tracker,
  Turner,
  Vignette,
} from "amble";
import { beforeAll, describe, expect, test } from "vitest";
import { device, FLOOR, FRAME, play, WALL, worldOf } from "./support/worlds.js";

beforeAll(() => init());

const forward = device((sample) => (sample.move.y += 1));

describe("a loop", () => {
  test.each([30, 60, 144])("steps a second's ticks in a second at %i frames", (rate) => {
    const loop = new Loop(worldOf(FLOOR).spawn({ acceleration: Infinity }), { devices: [forward] });
    let calls = 0;
    loop.beforeStep = loop.afterStep = () => calls++;
    for (let i = 0; i < rate; i++) loop.frame(1 / rate);
    expect([loop.world.tick, calls]).toEqual([60, 120]);
    expect(loop.eyes.position.z).toBeCloseTo(-4 + 4 * FRAME, 1);
  });

  test("draws between ticks, and looks without waiting for one", () => {
    const world = worldOf(FLOOR);
    const lift = world.addPlatform(
      new Level({
        box: [
          [5, 0, 5],
          [6, 1, 6],
        ],
      }),
      { velocity: [0, 6, 0] },
    );
    const loop = new Loop(world.spawn({ acceleration: Infinity }), { devices: [forward] });
    play(loop, 10);
    const z = loop.figure()?.body.position.z ?? Number.NaN;
    loop.devices.push(device((sample) => (sample.turn.x += 30)));
    loop.frame(FRAME / 2);
    expect(world.tick).toBe(10);
    expect(loop.figure()?.body.position.z).toBeCloseTo(z - 2 * FRAME, 5);
    expect(loop.platform(lift)?.position.y).toBeCloseTo(0.95);
    expect(loop.look.yaw).toBe(30);
    expect(loop.figure(999)).toBeUndefined();
  });

  test("keeps a tap and an event for the next tick", () => {
    const hero = worldOf(FLOOR).spawn();
    const loop = new Loop(hero, { devices: [device((sample) => (sample.pressed |= Button.jump))] });
    loop.frame(0);
    loop.devices.length = 0;
    loop.queueLocomotion({ translation: "relative", pose: { position: [1, 0, 0] } });
    loop.frame(FRAME);
    expect(hero.state).toMatchObject({ grounded: false, position: { x: expect.closeTo(1) } });
  });

  test("goes on with another character", () => {
    const world = worldOf(FLOOR);
    const first = world.spawn();
    const loop = new Loop(first, { devices: [forward] });
    world.remove(first);
    play(loop, 5);
    const second = world.spawn({ yaw: 90 });
    loop.control(second);
    play(loop, 30);
    expect([first.exists, loop.id]).toEqual([false, second.id]);
    expect(second.state.position.x).toBeGreaterThan(1);
  });

  test("stops when a listener disposes of it", () => {
    const loop = new Loop(worldOf(FLOOR).spawn(), { devices: [device((sample) => (sample.held |= Button.jump))] });
    loop.world.on("jump", () => loop.dispose());
    loop.frame(10 * FRAME);
    expect(loop.world.tick).toBe(1);
  });
});

test("an arm stops short of a wall", () => {
  const loop = new Loop(worldOf(FLOOR, WALL).spawn());
  const arm = new Arm({ offset: [0, 0, 8], radius: 0.25 });
  expect(arm.place(loop, FRAME).position.z).toBeCloseTo(8);
  loop.setLook(180, 0);
  expect(arm.place(loop, FRAME).position.z).toBeCloseTo(-4.75, 1);
  arm.configure({ filter: { ignore_layers: [3] }, half_life: 0 });
  expect(arm.place(loop, FRAME).position.z).toBeCloseTo(-8);
});

test("a vignette closes in motion and opens at rest", () => {
  const loop = new Loop(worldOf(FLOOR).spawn(), { devices: [forward] });
  const vignette = new Vignette();
  play(loop, 60, () => vignette.update(loop, FRAME));
  expect(vignette.update(loop, 0)).toBe(1);
  loop.devices.length = 0;
  play(loop, 180, () => vignette.update(loop, FRAME));
  expect(vignette.update(loop, 0)).toBe(0);
});

test("a tracker's dots feed a blend space", () => {
  const hero = worldOf(FLOOR).spawn();
  const loop = new Loop(hero, { devices: [device((sample) => (sample.move.x += 1))] });
  const space = new BlendSpace({
    type: "cartesian",
    points: [
      [0, 0],
      [1, 0],
      [-1, 0],
    ],
  });
  play(loop, 30);
  for (const subject of [hero, loop.figure() ?? hero]) {
    const tracker = new Tracker().update(subject, FRAME);
    expect(tracker).toMatchObject({ gait: "move", velocity: { x: expect.closeTo(4) } });
    expect([...space.weights(tracker.dots)]).toEqual([0, 1, 0]);
  }
  expect([...space.weights([-0.5, 0])]).toEqual([0.5, 0, 0.5]);
});

describe("broadcasters", () => {
  test("a turner snaps once for each push, or turns smoothly", () => {
    const hero = worldOf(FLOOR).spawn();
    const loop = new Loop(hero);
    const [stick, turner] = [new Thumbstick({ directions: ["left", "right"] }), new Turner(loop, { snap_degrees: 30 })];
    play(loop, 20, () => turner.update(stick.update([1, 0]), 1));
    expect(hero.state.frameYaw).toBeCloseTo(30);
    turner.configure({ mode: "smooth", speed: 60 });
    play(loop, 60, () => turner.update("select", 1));
    expect(hero.state.frameYaw).toBeCloseTo(90, 1);
  });

  test("a slider slides until it is disposed, and a stepper steps once", () => {
    const hero = worldOf(FLOOR).spawn();
    const loop = new Loop(hero);
    const [slider, stepper] = [new Slider(loop, { speed: 2 }), new Stepper(loop, { length: 0.75 })];
    slider.update([1, 0]);
    play(loop, 60);
    slider.dispose();
    play(loop, 60, () => stepper.update("select", [0, 1]));
    expect(hero.state.position).toMatchObject({ x: expect.closeTo(2), z: expect.closeTo(-0.75) });
  });

  test("a teleporter shows its arc, and lands where it showed", () => {
    const hero = worldOf(FLOOR).spawn();
    const loop = new Loop(hero);
    const teleporter = new Teleporter(loop);
    teleporter.update("select");
    const target = { ...teleporter.target.position };
    expect([teleporter.refusal, teleporter.normal.y]).toEqual([undefined, 1]);
    expect(teleporter.arc[0].y).toBeCloseTo(1.65, 1);
    expect(teleporter.arc[teleporter.arcLength - 1].z).toBeCloseTo(target.z);
    expect(target.z).toBeLessThan(-3);

    teleporter.update("normal");
    play(loop, 1);
    expect([teleporter.arcLength, hero.state.position.z]).toEqual([0, expect.closeTo(target.z)]);
  });

  test("a teleporter refuses with a reason, and honours hotspots", () => {
    const teleporter = new Teleporter(new Loop(worldOf(FLOOR).spawn()), { range: 2 });
    teleporter.update("hover");
    expect(teleporter.refusal).toBe("range");
    teleporter.configure({ range: 10, hotspots: [{ pose: { position: [1, 0, -5] }, radius: 2, fix_position: true }] });
    teleporter.update("hover");
    expect(teleporter).toMatchObject({ refusal: undefined, hotspot: 0, target: { position: { x: 1, z: -5 } } });
  });
});
