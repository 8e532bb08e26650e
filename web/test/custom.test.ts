import { readFile } from "node:fs/promises";
import { Button, init, Level, World } from "amble";
import { beforeAll, expect, test, vi } from "vitest";
import { buildGo, run, WEB } from "./support/programs.js";
import { drive, FLOOR, worldOf } from "./support/worlds.js";

declare module "amble" {
  interface Abilities {
    glide: { fall_speed?: number };
    faulty: { fault: "nil" | "index" | "panic" | "print" };
  }
}

let custom: string;

beforeAll(async () => {
  custom = await buildGo("custom", ["-buildmode=c-shared", "-trimpath"], { GOOS: "wasip1", GOARCH: "wasm" });
});

function fallSpeed(): number {
  const hero = worldOf(FLOOR).spawn({ position: [0, 10, 0], ability: [{ type: "glide", fall_speed: 0.5 }] });
  drive(hero, 60, { held: Button.jump });
  return -hero.state.velocity.y;
}

test("nothing works before init", () => {
  expect(() => new Level(FLOOR)).toThrow("await init() first");
});

test.each([
  ["a missing file", "nowhere.wasm", /cannot load the wasm from nowhere.wasm: ENOENT/],
  ["a page", new TextEncoder().encode("<!doctype html>"), /cannot load the wasm: .*magic word/],
  ["a failed request", new Response("", { status: 404 }), /the server answered 404/],
  ["another module", Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0), /must import .*\/bridge/],
])("init refuses %s", (_, source, message) => expect(init(source)).rejects.toThrow(message));

test("only a team's own module has its ability, and objects stay with the module that made them", async () => {
  await init();
  const older = worldOf(FLOOR);
  expect(fallSpeed).toThrow('no ability is registered as "glide"');

  await init(custom);
  await init();
  expect(fallSpeed()).toBeCloseTo(0.5);
  expect(older.spawn().state.grounded).toBe(true);
  expect(() => new World(older.getLevel())).toThrow("before init() loaded another wasm");
});

test("a slimmed module survives its abilities' bugs, and can print", async () => {
  await run(WEB, "go", ["run", "../cmd/amble-slim", custom]);
  await init(await readFile(custom));
  const step = (fault: "nil" | "index" | "panic" | "print") => () =>
    drive(worldOf(FLOOR).spawn({ ability: [{ type: "faulty", fault }] }), 1);

  expect(step("nil")).toThrow(/panic in Go: .*nil pointer/);
  expect(step("index")).toThrow(/panic in Go: .*index out of range/);
  expect(step("panic")).toThrow("panic in Go: out of feathers");
  const log = vi.spyOn(console, "log").mockReturnValue();
  step("print")();
  expect(log).toHaveBeenCalledWith("%s", "still gliding");
  expect(fallSpeed()).toBeCloseTo(0.5);
});

test("a snapshot mends a world that a panic left in the middle of a tick", async () => {
  await init(custom);
  const world = worldOf(FLOOR);
  const [hero, saved, before] = [world.spawn(), world.save(), world.hash()];
  hero.configure({ ability: [{ type: "faulty", fault: "panic" }] });
  expect(() => world.step()).toThrow("out of feathers");
  for (const use of [() => world.step(), () => world.save()]) expect(use).toThrow("in the middle of a tick");
  world.restore(saved);
  expect(world.hash()).toBe(before);
  drive(hero, 30, { move: [0, 1] });
  expect(hero.state.position.z).toBeLessThan(-1);
});
