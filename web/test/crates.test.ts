import { join } from "node:path";
import type { Character, Platform } from "amble";
import type { Browser, Page } from "playwright-core";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { launchChromium } from "./support/browser.js";
import { scratchFolder, WEB } from "./support/programs.js";

type CrateName = "loose" | "pillar" | "heavy";

/** In the page, where the functions given to `evaluate` run. */
declare const game: {
  hero: Character;
  yard: Record<CrateName, { platform: Platform }>;
  frame(seconds: number): void;
  renderer: { setAnimationLoop(loop: null): void };
};

let server: PreviewServer;
let browser: Browser;
let page: Page;

beforeAll(async () => {
  const root = join(WEB, "../examples/crates");
  const config = { root, logLevel: "error", build: { outDir: await scratchFolder() } } as const;
  await build(config);
  server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  browser = await launchChromium();
});

afterAll(() => Promise.all([browser?.close(), server?.close()]));

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  await page.waitForFunction(() => "game" in window);
  await page.evaluate(() => game.renderer.setAnimationLoop(null));
});

afterEach(() => page.close());

/** Holds some keys for some frames, and returns the hero and a crate after them. */
async function play(name: CrateName, frames: number, ...keys: string[]) {
  for (const key of keys) await page.keyboard.down(key);
  const seen = await page.evaluate(
    ([crate, count]) => {
      for (let i = 0; i < count; i++) game.frame(1 / 60);
      const { id, pose } = game.yard[crate].platform;
      return structuredClone({ hero: game.hero.state, id, pose });
    },
    [name, frames] as const,
  );
  for (const key of keys) await page.keyboard.up(key);
  return seen;
}

const startAt = (x: number) => page.evaluate((at) => game.hero.teleport([at, 0, 0]), x);

test("the player pushes a crate along, and stays behind it", async () => {
  const { hero, pose } = await play("loose", 120, "KeyW");
  expect(pose.position.z).toBeLessThan(-6);
  expect(pose.position.y).toBeCloseTo(0.4, 1);
  expect(hero.position.z - pose.position.z).toBeCloseTo(0.7, 0);
});

test("the player topples the pillar", async () => {
  await startAt(3);
  await play("pillar", 50, "KeyW");
  const { pose } = await play("pillar", 180);
  expect(pose.position.y).toBeCloseTo(0.3, 1);
  expect(pose.position.z).toBeLessThan(-4);
});

test("the player jumps on to a crate, and both come to rest", async () => {
  await startAt(-3);
  await play("heavy", 45, "KeyW", "Space");
  const before = await play("heavy", 120);
  const { hero, id, pose } = await play("heavy", 120);
  expect(hero).toMatchObject({ grounded: true, ground: { platform: id }, position: { y: expect.closeTo(0.9, 1) } });
  expect(hero.position.z).toBeCloseTo(before.hero.position.z, 2);
  expect(pose.position.y).toBeCloseTo(0.45, 1);
});
