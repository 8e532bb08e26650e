import {
  AmbleError,
  Arm,
  BlendSpace,
  Button,
  type Character,
  GamepadControls,
  init,
  KeyboardControls,
  Level,
  Loop,
  memoryUsage,
  Snapshot,
  Teleporter,
  Thumbstick,
  TouchControls,
  Tracker,
  Turner,
  World,
  XRControls,
} from "amble";
import { levelFromObject } from "amble/three";
import { Group } from "three";
import { beforeAll, expect, test } from "vitest";
import { device, drive, FLOOR, worldOf } from "./support/worlds.js";

let world: World;
let hero: Character;

beforeAll(async () => {
  await init();
  world = worldOf(FLOOR);
  hero = world.spawn();
});

/** What plain JavaScript can pass. */
const untyped = (value: unknown) => value as never;

const circular: Record<string, unknown> = {};
circular.look = circular;

const triangle = [0, 0, 0, 1, 0, 0, 0, 0, 1];

test.each<[string | RegExp, () => unknown]>([
  ["max_slope: is 100; want 0 to 89", () => hero.configure({ walk_speed: 1, max_slope: 100 })],
  ['walk_speed: is "3"; want a number', () => world.spawn({ walk_speed: untyped("3") })],
  ["walk_speed: is NaN", () => world.spawn({ walk_speed: Number.NaN })],
  ["look.offset: is null", () => world.spawn({ look: { offset: untyped(null) } })],
  ["nests too deeply", () => world.spawn(untyped(circular))],
  ["settings: is 7; want a table", () => hero.configure(untyped(7))],
  ["position: is a list of 2; want [x, y, z]", () => hero.teleport(untyped([1, 2]))],
  ["position: is undefined", () => hero.teleport(untyped(undefined))],
  [/position/, () => hero.teleport([0, Infinity, 0])],
  ["input.move: is not finite", () => hero.setInput({ move: [Number.NaN, 0] })],
  ["input.yaw: is not finite", () => hero.setInput({ yaw: Number.NaN })],
  ["input.game: has over 8 bytes", () => hero.setInput({ game: new Uint8Array(9) })],
  ["input.held: is NaN", () => hero.setInput({ held: untyped("jump") })],
  [/input.events\[0\].action/, () => hero.setInput({ events: [{ action: untyped("fly") }] })],
  ["game0 to game127", () => hero.setInput({ events: [{ action: untyped("game_0") }] })],
  ["index: is 24; want 0 to 23", () => Button.game(24)],
  [/"swim"/, () => hero.setPreset("swim", true)],
  ["name: is undefined; want text", () => hero.startAbility(untyped(undefined))],
  ["id: is -1", () => world.remove(-1)],
  ["of this world", () => world.remove(worldOf(FLOOR).spawn())],
  ["target: is in another world", () => hero.setTarget(worldOf(FLOOR).spawn())],
  [/ 99/, () => world.remove(99)],
  ['kind: is "landed"', () => world.on(untyped("landed"), () => {})],
  ["rate: is 0; want 1 to 10000", () => new World(world.getLevel(), { rate: 0 })],
  ["level: is another object", () => new World(untyped(FLOOR))],
  ["wrong kind of object", () => new World(untyped(world))],
  ["vertices: has 4 numbers; want a multiple of 3", () => new Level({ vertices: [0, 0, 0, 1] })],
  ["vertices: is undefined", () => new Level(untyped({}))],
  [
    'mesh: unknown key "index"; want one of vertices, indices',
    () => new Level(untyped({ vertices: triangle, index: [0, 1, 2] })),
  ],
  [/layers/, () => new Level(untyped({ ...FLOOR, layers: [1] }))],
  ['input: unknown key "buttons"', () => hero.setInput(untyped({ buttons: Button.jump }))],
  ['tracking: unknown key "left"', () => hero.setInput({ tracking: untyped({ left: {} }) })],
  ['filter: unknown key "ignoreLayers"', () => world.raycast([0, 1, 0], [0, -2, 0], untyped({ ignoreLayers: [0] }))],
  ["filter: is null; want an object", () => world.overlap({ a: [0, 0, 0], radius: 1 }, untyped(null))],
  ['shape: unknown key "end"', () => world.overlap(untyped({ a: [0, 0, 0], end: [0, 1, 0], radius: 1 }))],
  ["indices[2]: is 3; want a whole number from 0 to 2", () => new Level({ vertices: triangle, indices: [0, 1, 3] })],
  ["indices[0]: is -1", () => new Level({ vertices: triangle, indices: [-1, 1, 2] })],
  [/4 vertices/, () => new Level({ vertices: [...triangle, 1, 1, 1] })],
  ["layers: has 2 numbers", () => new Level({ vertices: triangle, layers: [0, 1] })],
  ["vertices[8]: is not finite", () => new Level({ vertices: triangle.with(8, Number.NaN) })],
  [
    "box: has a min above its max",
    () =>
      new Level({
        box: [
          [1, 1, 1],
          [0, 0, 0],
        ],
      }),
  ],
  [/level/, () => Level.fromBytes(world.getLevel().toBytes().slice(0, 40))],
  ["the limit for one call is 256 MiB", () => Level.fromBytes(new Uint8Array(2 ** 28))],
  [/snapshot/, () => Snapshot.fromBytes(new Uint8Array(100))],
  [/journal/, () => world.play(Uint8Array.of(1, 0, 255))],
  ["radius: is not finite", () => world.overlap(untyped({ a: [0, 0, 0] }))],
  ["ignore_layers[0]: is 32", () => world.raycast([0, 1, 0], [0, -2, 0], { ignore_layers: [32] })],
  ["character: is 1; want one from World.spawn", () => new Loop(untyped(hero.id))],
  ["seconds: is not finite", () => new Loop(hero).frame(untyped(undefined))],
  ["turn: is not finite", () => new Loop(hero, { devices: [device((sample) => (sample.turn.x = Infinity))] }).frame(1)],
  ['mode: is "snap"', () => new Turner(new Loop(hero), { mode: untyped("snap") })],
  ['state: is "pressed"', () => new Turner(new Loop(hero)).update(untyped("pressed"), 1)],
  [/egments/, () => new Teleporter(new Loop(hero), { segments: 0 })],
  ["offset: is a list of 2", () => new Arm({ offset: untyped([0, 0]) })],
  [
    /points\[1\]/,
    () =>
      new BlendSpace({
        type: "cartesian",
        points: [
          [0, 0],
          [0, 0],
        ],
      }),
  ],
  ['options: unknown key "device"; want one of devices', () => new Loop(hero, untyped({ device: [] }))],
  ["options: is a list of 0; want an object with some of devices", () => new Loop(hero, untyped([]))],
  ["options.afterStep: is 1; want a function", () => new Loop(hero, { afterStep: untyped(1) })],
  ['options: unknown key "dead_zone"', () => new GamepadControls(untyped({ dead_zone: 0.2 }))],
  ["options.deadZone: is 1; want 0 to 0.99", () => new GamepadControls({ deadZone: 1 })],
  ['options.rightStick: is "turn"; want one of look, aim', () => new GamepadControls({ rightStick: untyped("turn") })],
  ['options: unknown key "invert"', () => new KeyboardControls(untyped(null), untyped({ invert: true }))],
  ["forward, back, left, right", () => new KeyboardControls(untyped(null), { keys: { KeyW: untyped("up") } })],
  ["element: is null", () => new KeyboardControls(untyped(null))],
  ['options.tap: is "jump"', () => new TouchControls(untyped(null), { tap: untyped("jump") })],
  ["element: is null", () => new TouchControls(untyped(null))],
  ['options: unknown key "ignore"', () => levelFromObject(new Group(), untyped({ ignore: () => false }))],
  [
    'pose: unknown key "quaternion"',
    () => new Arm().place(new Loop(hero), 0, untyped({ position: [0, 0, 0], quaternion: [0, 1, 0, 0] })),
  ],
  ["directions: is undefined", () => new Thumbstick(untyped({}))],
  ["subject: is undefined", () => new Tracker().update(untyped(undefined), 0)],
])("%s", (message, misuse) => {
  const before = world.hash();
  expect(misuse).toThrow(message);
  expect(misuse).toThrow(AmbleError);
  expect(world.hash()).toBe(before);
  drive(hero, 1);
  expect(hero.state.grounded).toBe(true);
});

test("what is disposed or removed says so, even once its handle is reused", () => {
  const gone = worldOf(FLOOR);
  const [orphan, removed] = [gone.spawn(), gone.spawn()];
  const loop = new Loop(orphan);
  gone.remove(removed);
  expect(() => removed.state).toThrow(`there is no character ${removed.id}`);

  gone.dispose();
  gone.dispose();
  worldOf(FLOOR).spawn();
  for (const use of [() => gone.step(), () => orphan.state, () => loop.frame(1)]) {
    expect(use).toThrow("the world has been disposed");
  }
});

test("options that are refused leave nothing behind, and undefined ones keep their defaults", () => {
  const loop = new Loop(hero);
  const headset = { getFrame: () => null, getReferenceSpace: () => null };
  const { objects } = memoryUsage();
  expect(() => new XRControls(loop, headset, { move: untyped("smooth") })).toThrow("want one of slide, step, none");
  expect(() => new Loop(hero, { devices: untyped([null]) })).toThrow("want a list of devices");
  expect(memoryUsage().objects).toBe(objects);
  expect(new XRControls(loop, headset, { move: undefined }).move).toBe("slide");
});
