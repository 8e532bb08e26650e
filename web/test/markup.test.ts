import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { AmbleError, init, Level, sceneFromBytes, World } from "amble";
import { sceneFromObject } from "amble/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { beforeAll, expect, test, vi } from "vitest";
import { buildGo, run, WEB } from "./support/programs.js";

let marksInGo: string;

beforeAll(async () => {
  vi.stubGlobal("ProgressEvent", Event); // which three.js sends for a data URI, and Node lacks
  [marksInGo] = await Promise.all([buildGo("marks"), init()]);
});

/** Mesh 0 is a cube from -1 to 1, and mesh 1 is one of ice and one of stone, with markup on the mesh. */
function gltf(nodes: object[]): string {
  const { array, count } = new THREE.BoxGeometry(2, 2, 2).toNonIndexed().attributes.position;
  const attributes = { POSITION: 0 };
  const children = nodes.flatMap((node) => ("children" in node ? node.children : []));
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [...nodes.keys()].filter((i) => !children.includes(i)) }],
    nodes,
    meshes: [
      { primitives: [{ attributes }] },
      { primitives: [0, 1].map((material) => ({ attributes, material })), extras: { amble: "platform", spin: 1 } },
    ],
    materials: [{ name: "ice", extras: { amble: "surface", traction: 0.1 } }, { name: "stone" }],
    accessors: [{ bufferView: 0, componentType: 5126, type: "VEC3", count, min: [-1, -1, -1], max: [1, 1, 1] }],
    bufferViews: [{ buffer: 0, byteLength: array.byteLength }],
    buffers: [{ byteLength: array.byteLength, uri: `data:;base64,${Buffer.from(array.buffer).toString("base64")}` }],
  });
}

async function load(text: string): Promise<THREE.Object3D> {
  const { scene } = await new GLTFLoader().parseAsync(text, "");
  scene.position.set(5, 6, 7);
  scene.rotateY(-Math.PI / 6).scale.setScalar(2);
  return scene;
}

const turned = new THREE.Quaternion().setFromEuler(new THREE.Euler(0.1, 0.7, 0)).toArray();
const place = { translation: [1, 2, 3], rotation: turned, scale: [0.1, 2, 0.5] };

const TOWN = [
  { name: "ground", mesh: 0, scale: [30, 1, 30], extras: { amble: "solid", layer: 2, surface: "lawn" } },
  { name: "bush", mesh: 0, extras: { amble: "ignore" } },
  { name: "Gate.001", mesh: 0, ...place, extras: { amble: "trigger", layer: 3, prize: 10 } },
  { name: "ball", ...place, extras: { amble: "trigger", radius: 2 } },
  { name: "moon", ...place, extras: { amble: "gravity_field", strength: 3, direction: [2, 0, 0], priority: 1 } },
  { name: "start", ...place, extras: { amble: "spawn" } },
  { name: "other start", extras: { amble: "spawn", yaw: 340 } },
  { name: "pond", mesh: 0, ...place, extras: { amble: "water", depth: 9, flow: [1, 0, 0] } },
  { name: "rungs", mesh: 0, ...place, extras: { amble: "ladder" } },
  {
    name: "lift",
    mesh: 0,
    ...place,
    extras: {
      amble: "platform",
      swing: [0, 1, 0],
      period: 2,
      pivot: [1, 1, 1],
      axis: [3, 0, 0],
      pose: { position: [1, 0, 0], rotation: turned },
    },
  },
  {
    name: "ship",
    mesh: 1,
    translation: [9, 0, 0],
    rotation: turned,
    children: [11, 12, 13],
    extras: { velocity: [0, 0, 1] },
  },
  { name: "mast", ...place, extras: { amble: "ladder", yaw: 200, width: 0.5 } },
  { name: "pool", ...place, extras: { amble: "water", flow: [0, 0, 1] } },
  { name: "belt", mesh: 0, extras: { amble: "surface", velocity: [3, 0, 0], one_way: 1 } },
  { name: "by a wall", translation: [0, -0.5, -30.1], scale: [0.3, 1, 0.05], extras: { amble: "ladder" } },
];

/** Turns vectors into lists and numbers into matchers, and drops what is not set. */
function roughly(value: unknown): unknown {
  if (typeof value === "number") return expect.closeTo(value, 5);
  if (value instanceof THREE.Vector3 || Array.isArray(value)) return [...value].map(roughly);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, roughly(item)]])),
  );
}

test("markup reads as it does in Go, and a baked file has Go's level", async () => {
  const [want] = JSON.parse(await run(WEB, marksInGo, [gltf(TOWN)]));
  const town = sceneFromObject(await load(gltf(TOWN)));
  expect(town.marks.length).toBe(14);
  expect(want.marks).toMatchObject(town.marks.map(({ kind, name, config }) => roughly({ kind, name, config })));
  expect(town.marks.map(({ extras }) => extras)).toEqual(
    want.marks.map(({ extras }: { extras?: object }) => extras ?? {}),
  );
  expect(town.marks.filter(({ fixedTo }) => fixedTo?.name === "ship").map(({ name }) => name)).toEqual([
    "mast",
    "pool",
  ]);

  expect(town.marks.find(({ name }) => name === "by a wall")?.config).toMatchObject({ yaw: expect.closeTo(210) });

  const baked = Level.fromBytes(Buffer.from(want.baked, "base64"));
  for (const level of [town.level, baked]) {
    expect(level.triangleCount).toBe(12);
    expect(level.raycast([5, 50, 7], [0, -99, 0])).toMatchObject({
      surface: "lawn",
      layer: 2,
      distance: expect.closeTo(42),
    });
  }
});

test("a baked file has its marks, and plays with Go's bits", async () => {
  const [want] = JSON.parse(await run(WEB, marksInGo, [gltf(TOWN)]));
  const town = sceneFromBytes(Buffer.from(want.baked, "base64"));
  const summary = ({ marks }: typeof town) =>
    marks.map(({ kind, name, extras, fixedTo }) => [kind, name, extras, fixedTo?.name]);
  expect(summary(town)).toEqual(summary(sceneFromObject(await load(gltf(TOWN)))));
  expect(town.spawns[1]).toEqual({ position: { x: 5, y: 6, z: 7 }, yaw: 10 });

  const world = new World(town.level);
  town.addTo(world);
  for (const spawn of town.spawns) world.spawn(spawn);
  for (let i = 0; i < 60; i++) world.step();
  expect(world.hash()).toBe(want.hash);
});

test("a level that was stored without marks is a scene without any", () => {
  const released = readFileSync(`${WEB}/../internal/testing/samples/testdata/level-v1-walk.bin`);
  for (const bytes of [released, Level.fromBytes(released).toBytes()]) expect(sceneFromBytes(bytes).marks).toEqual([]);
});

test("a baked file with any byte of its marks changed opens, or is refused by amble", async () => {
  const [want] = JSON.parse(await run(WEB, marksInGo, [gltf([TOWN[0], TOWN[5], TOWN[8]])]));
  const baked = Buffer.from(want.baked, "base64");
  let refused = 0;
  for (let at = baked.indexOf("\x04mark"); at < baked.length - 4; at++) {
    const changed = Buffer.from(baked);
    changed[at] ^= 0x85;
    changed.writeUInt32LE(crc32(changed.subarray(0, -4)), changed.length - 4);
    try {
      sceneFromBytes(changed);
    } catch (error) {
      expect(error).toBeInstanceOf(AmbleError);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(50);
});

test("the marks are added to a world", async () => {
  const town = sceneFromObject(
    await load(
      gltf([
        { name: "raft", mesh: 0, extras: { amble: "platform", velocity: [0, 1, 0] } },
        { name: "start", translation: [0, 1, 0], extras: { amble: "spawn" } },
      ]),
    ),
  );
  const world = new World(town.level);
  const [raft, start] = town.addTo(world);
  const hero = world.spawn(town.spawns[0]);
  for (let i = 0; i < 60; i++) world.step();
  expect([raft, start]).toEqual([world.getPlatforms()[0], 0]);
  expect(hero.state.position.y).toBeCloseTo(10, 1);
});

test("a slip names its object, as it does in Go", async () => {
  const slips: [object, string][] = [
    [
      { amble: "triger" },
      'amble: is "triger"; want one of ignore, solid, gravity_field, ladder, platform, spawn, surface, trigger, water',
    ],
    [{ Amble: "trigger" }, "did you mean amble?"],
    [{ amble: "platform", veloctiy: [0, 0, 1] }, "did you mean velocity?"],
    [{ amble: "platform", speed: 1 }, "speed: does not apply to a platform"],
    [{ amble: "platform", velocity: "1" }, 'velocity: is "1"; want a list of 3'],
    [{ amble: "platform", period: 0 }, "period: is 0"],
    [{ amble: "solid", layer: 32 }, "layer: is 32"],
    [{ amble: "gravity_field", strenght: 1 }, "did you mean strength?"],
  ];
  const files = slips.map(([extras]) => gltf([{ name: "lift", mesh: 0, extras }]));
  const inGo = JSON.parse(await run(WEB, marksInGo, files));
  for (const [i, [, cause]] of slips.entries()) {
    const scene = await load(files[i]);
    expect(inGo[i].error).toContain(cause);
    expect(() => sceneFromObject(scene)).toThrow(cause);
    expect(() => sceneFromObject(scene)).toThrow(/^"lift": /);
  }
});
