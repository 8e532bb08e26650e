import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Button, init, Loop, NavMesh, Recorder, Replay } from "amble";
import { EXTRAS_WASM } from "amble/extras";
import { Hero, SquashStretch } from "amble/three";
import { Box3, type Object3D, Quaternion, Vector3 } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { beforeAll, describe, expect, test } from "vitest";
import { run, scratchFolder, WEB } from "./support/programs.js";
import { device, drive, FLOOR, FRAME, play, worldOf } from "./support/worlds.js";

async function load(path: string): Promise<GLTF> {
  return new GLTFLoader().parseAsync(new Uint8Array(await readFile(path)).buffer, "");
}

async function generate(name: string): Promise<GLTF> {
  const path = join(await scratchFolder(), "model.glb");
  await run(WEB, "go", ["run", `../internal/testing/${name}/write`, path]);
  return load(path);
}

const named = (model: GLTF, name: string) => model.scene.getObjectByName(name) as Object3D;

describe("the default module", () => {
  beforeAll(() => init());

  test("says where the extras are", () => {
    expect(() => new Recorder(worldOf(FLOOR))).toThrow("init(EXTRAS_WASM)");
    expect(() => new NavMesh(worldOf(FLOOR).spawn())).toThrow("init(NAV_WASM)");
  });

  test("squashes and stretches a model, with its gestures on top", async () => {
    const model = await generate("blob");
    const loop = new Loop(worldOf(FLOOR).spawn());
    const blob = new SquashStretch(model);
    const heightAfter = (frames: number, y: number) => {
      loop.devices[0] = device((sample) => (sample.move.y = y));
      play(loop, frames, () => blob.update(loop.figure(), FRAME));
      return named(model, "root").scale.y;
    };
    expect(heightAfter(90, 1)).toBeCloseTo(1.32, 1);
    expect(model.scene.position.z).toBeLessThan(-5);
    expect(heightAfter(90, -1)).toBeLessThan(0.9);
    expect(heightAfter(90, 0)).toBeCloseTo(1, 1);

    const arm = named(model, "arm_right").quaternion;
    const idle = arm.clone();
    blob.interact();
    heightAfter(25, 0);
    expect(arm.angleTo(idle)).toBeGreaterThan(0.5);
    heightAfter(200, 0);
    expect(arm.angleTo(idle)).toBeLessThan(0.3);
    expect(() => new SquashStretch({ ...model, animations: [] })).toThrow("no clip named rest");
  });
});

describe("the larger module", () => {
  beforeAll(() => init(EXTRAS_WASM));

  const STAIRS = Array.from({ length: 40 }, (_, i) => ({
    box: [
      [-5, 0, -30],
      [5, 0.18 * (i + 1), -1 - 0.3 * i],
    ] as const,
    surface: "stone",
  }));

  /** `askew` is the radians by which the head is turned at rest. */
  function climb(model: GLTF, shoes: string[], head: string, askew = 0): void {
    const loop = new Loop(worldOf(FLOOR, ...STAIRS).spawn(), { devices: [device((sample) => (sample.move.y = 1))] });
    const face = new Vector3(0, 0, 1).applyQuaternion(named(model, head).getWorldQuaternion(new Quaternion()).invert());
    const surfaces: string[] = [];
    const hero = new Hero(model);
    hero.onFootstep = ({ right, position, surface }) => {
      surfaces.push(surface);
      model.scene.updateMatrixWorld(true);
      const shoe = new Box3().setFromObject(named(model, shoes[+right]), true);
      const tread = Math.round(position.y / 0.18);
      expect(Math.abs(shoe.min.y - 0.18 * tread)).toBeLessThan(0.03);
      expect(shoe.min.z).toBeGreaterThan(-1 - 0.3 * tread);
    };
    hero.look = [-1e4, 0, -1e4];
    hero.gesture("wave");
    play(loop, 150, () => hero.update(loop.figure(), FRAME));
    expect(surfaces.filter((surface) => surface === "stone").length).toBeGreaterThan(5);
    face.applyQuaternion(named(model, head).getWorldQuaternion(new Quaternion()));
    expect(face.angleTo(new Vector3(-1, 0, -1))).toBeCloseTo(askew, 1);
  }

  test("plants a hero's feet on stairs, and turns its head", async () => {
    const model = await generate("mannequin");
    model.scene.position.set(7, 8, 9);
    climb(model, ["mixamorigLeftFoot", "mixamorigRightFoot"], "mixamorigHead");
    expect(() => new Hero({ ...model, animations: [] })).toThrow("walk or run");
  });

  test.runIf(process.env.AMBLE_DATA)("and those of RobotExpressive", async () => {
    const model = await load(join(process.env.AMBLE_DATA ?? "", "formats/RobotExpressive.glb"));
    model.scene.scale.setScalar(0.4);
    climb(model, ["FootL", "FootR"], "Head", 0.21);
  });

  test("records a world, for a replay here and for the amble command", async () => {
    const hero = worldOf(FLOOR).spawn();
    const recorder = new Recorder(hero.world);
    const hashes = [hero.world.hash()];
    for (let tick = 0; tick < 400; tick++) {
      drive(hero, 1, { move: [0.3, 1], yaw: tick, pressed: tick === 50 ? Button.jump : 0 });
      recorder.record();
      hashes.push(hero.world.hash());
    }
    const bytes = recorder.finish();

    const replay = new Replay(bytes);
    let jumps = 0;
    replay.world.on("jump", () => jumps++);
    while (replay.step()) expect(replay.world.hash()).toBe(hashes[replay.world.tick]);
    expect([replay.lastTick, replay.world.tick, replay.divergedAt, jumps]).toEqual([400, 400, undefined, 1]);
    replay.seek(123);
    expect(replay.world.hash()).toBe(hashes[123]);
    expect(() => replay.world.step()).toThrow("the recording's to change");
    expect(() => new Replay(bytes.subarray(0, 20))).toThrow("cut short");

    const path = join(await scratchFolder(), "run.rec");
    await writeFile(path, bytes);
    expect(await run(WEB, "go", ["run", "../cmd/amble", "replay", path])).toContain("400");
  });
});
