// The crowd workload of `amble bench`, driven from TypeScript:
//
//   make web-bench LEVEL=level.obj SPAWNS=spawns.json
//
// The level is an OBJ file, and the spawns a JSON list of feet positions, one for each character.

import { readFileSync } from "node:fs";
import { Button, init, Level, type LevelMesh, World } from "amble";

const TICKS = 600;
const TICKS_PER_HEADING = 90;
const TICKS_PER_JUMP = 240;
const JUMP_STAGGER = 7;
/** An untimed run first, so that V8 has optimised the hot code. */
const WARM_UP = { characters: 20, ticks: 400 };

const Packed = { x: 1, z: 3, grounded: 5, size: 6 };

type Point = [x: number, y: number, z: number];

/** Reads vertices and faces alone, and splits polygons into fans. */
function readObj(path: string): LevelMesh {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (const line of readFileSync(path, "utf8").split("\n")) {
    const [kind, ...words] = line.trim().split(/\s+/);
    if (kind === "v") vertices.push(...words.slice(0, 3).map(Number));
    if (kind !== "f") continue;
    const corners = words.map((word) => Number.parseInt(word, 10) - 1);
    for (let i = 2; i < corners.length; i++) indices.push(corners[0], corners[i - 1], corners[i]);
  }
  return { vertices, indices };
}

function yawOf(character: number, leg: number): number {
  let bits = (Math.imul(character, 0x9e3779b1) + Math.imul(leg, 0x85ebca6b)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (360 * ((bits ^ (bits >>> 16)) & 0xffff)) / 0x10000 + 90;
}

/** CPU time, which other programs' load does not inflate. */
function nanoseconds(): number {
  const { user, system } = process.cpuUsage();
  return 1000 * (user + system);
}

function run(level: Level, spawns: readonly Point[], ticks: number) {
  const world = new World(level);
  const crowd = spawns.map((position) =>
    world.spawn({
      position,
      acceleration: Infinity,
      air_acceleration: Infinity,
      coyote_time: 0,
      jump_buffer: 0,
      jump_cut: 1,
    }),
  );
  const last = world.packCharacters().slice();
  const totals = { distance: 0, grounded: 0, respawns: 0 };
  world.on("out_of_bounds", (event) => {
    const i = event.character - crowd[0].id;
    crowd[i].teleport(spawns[i]);
    last.set(spawns[i], Packed.size * i + Packed.x);
    totals.respawns++;
  });

  const input = { move: { x: 0, y: 1 }, yaw: 0, pressed: 0 };
  const start = nanoseconds();
  for (let tick = 0; tick < ticks; tick++) {
    for (let i = 0; i < crowd.length; i++) {
      input.yaw = yawOf(i, Math.floor(tick / TICKS_PER_HEADING));
      input.pressed = (tick + JUMP_STAGGER * i) % TICKS_PER_JUMP === 0 ? Button.jump : 0;
      crowd[i].setInput(input);
    }
    world.step();
    const now = world.packCharacters();
    for (let at = 0; at < now.length; at += Packed.size) {
      const dx = now[at + Packed.x] - last[at + Packed.x];
      const dz = now[at + Packed.z] - last[at + Packed.z];
      totals.distance += Math.sqrt(dx * dx + dz * dz);
      totals.grounded += now[at + Packed.grounded];
    }
    last.set(now);
  }
  const steps = ticks * crowd.length;
  return {
    ns_per_tick: Math.round((nanoseconds() - start) / steps),
    dist_m: Number((totals.distance / crowd.length).toFixed(2)),
    grounded: Number((totals.grounded / steps).toFixed(3)),
    respawns: totals.respawns,
    hash: world.hash(),
  };
}

const [levelPath, spawnsPath, wasm] = process.argv.slice(2);
if (!spawnsPath) {
  console.error("usage: crowd LEVEL.obj SPAWNS.json [MODULE.wasm]");
  process.exit(2);
}
await init(wasm);
const mesh = readObj(levelPath);
const spawns: Point[] = JSON.parse(readFileSync(spawnsPath, "utf8"));
const buildStart = nanoseconds();
const level = new Level(mesh);
const build_ms = Math.round((nanoseconds() - buildStart) / 1e6);
run(level, spawns.slice(0, WARM_UP.characters), WARM_UP.ticks);
console.log(JSON.stringify({ ...run(level, spawns, TICKS), build_ms }));
