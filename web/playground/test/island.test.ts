import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { AMBLE, eventually, goTo, holdUntil, setting, state, usePlayground } from "./support.js";

const visit = usePlayground();

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "amble-playground-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Reports whether the pixel at the blob's middle is orange. */
function bellyIsSeen(page: Page): Promise<boolean> {
  return page.evaluate(() => {
    const { stage, blob } = playground;
    const gl = stage.renderer.getContext();
    const belly = blob?.position.clone().addScaledVector(blob.up, 0.8) ?? stage.rig.position;
    stage.render(belly);
    const { x, y } = belly.project(stage.camera).addScalar(1).divideScalar(2);
    const pixel = new Uint8Array(4);
    gl.readPixels(x * gl.drawingBufferWidth, y * gl.drawingBufferHeight, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    const [red, green, blue] = pixel;
    return red > 1.2 * green && green > 1.2 * blue;
  });
}

test("from above the blob is seen through whatever hides it, and the camera stays up", async () => {
  const page = await visit({ paint: true, viewport: { width: 480, height: 400 } });
  await page.evaluate(async () => {
    playground.stage.renderer.setAnimationLoop(null);
    await playground.summon(); // for a world that takes commands
    playground.solo?.crowd?.view.removeFromParent();
    playground.setView("top");
  });
  // Places on the lawn with something between them and the camera.
  const places = await page.evaluate(() => {
    const found = new Map<string, [number, number, number]>();
    const world = playground.place?.player.world;
    for (let x = -30; x < 30; x += 0.7) {
      for (let z = -30; z < 30; z += 0.7) {
        const cover = world?.raycast([x, 0.8, z], [0, 20, 12.5])?.surface;
        const inside = world?.raycast([x, 0.8, z], [0, 20, 0])?.surface.match(/stone|roof|stairs|slope|steep/);
        const free = world?.overlap({ a: [x, 0.6, z], b: [x, 1.3, z], radius: 0.5 }).length === 0;
        if (cover && free && !inside && world?.raycast([x, 0.8, z], [0, -1, 0])?.surface === "lawn")
          found.set(cover, [x, 0, z]);
      }
    }
    return [...found];
  });
  expect(places.map(([cover]) => cover)).toEqual(expect.arrayContaining(["leaves", "stone"]));
  for (const [cover, place] of places) {
    const height = await page.evaluate((place) => {
      const { stage, character } = playground;
      const { render } = stage;
      stage.render = () => {};
      character?.teleport(place);
      for (let i = 0; i < 12; i++) playground.frame(0.1);
      stage.render = render;
      return stage.camera.position.y;
    }, place);
    expect([cover, height > 20, await bellyIsSeen(page)]).toEqual([cover, true, true]);
  }
});

test("the blob is drawn, and keys walk it up the stairs", async () => {
  const page = await visit({ paint: true, viewport: { width: 480, height: 270 } });
  await expect.poll(() => bellyIsSeen(page)).toBe(true);

  // The terrace at the top is short, so the page itself notes what is underfoot.
  const trodden = await page.evaluateHandle(() => {
    const steps: [surface: string, height: number][] = [];
    playground.place?.player.devices.push({
      poll() {
        const now = playground.character?.state;
        if (now?.grounded) steps.push([now.ground.surface, now.position.y]);
      },
    });
    return steps;
  });
  await page.keyboard.press("2");
  await eventually(page, ({ position }) => position.z).toBeCloseTo(5.5);
  await page.keyboard.down("w");
  await expect.poll(() => trodden.jsonValue()).toContainEqual(["stone", expect.closeTo(2, 1)]);
  expect((await trodden.jsonValue()).map(([surface]) => surface)).toContainEqual(expect.stringContaining("stairs"));
});

test("two pages see each other move, with no corrections", async () => {
  const pages = [await visit(), await visit()];
  const otherSeenBy = (page: Page) =>
    page.evaluate(() => playground.cast.blobs.get(playground.place?.others[0] ?? 0)?.position.toArray());

  for (const [mover, watcher, key] of [
    [pages[0], pages[1], "a"],
    [pages[1], pages[0], "d"],
  ] as const) {
    const from = (await state(mover)).position.x;
    await holdUntil(mover, key, () =>
      eventually(mover, ({ position }) => Math.abs(position.x - from)).toBeGreaterThan(1),
    );
    const { x, y, z } = (await state(mover)).position;
    await expect.poll(() => otherSeenBy(watcher)).toEqual([x, y, z].map((value) => expect.closeTo(value, 1)));
  }
  for (const page of pages) {
    expect(await page.evaluate(() => playground.room?.player.stats.corrections)).toBe(0);
    await expect.poll(() => page.textContent("#status")).toBe("2 players");
  }

  await pages[1].getByRole("button", { name: "Hero" }).click();
  for (const page of pages) await expect.poll(() => page.evaluate(() => playground.cast.heroes.size)).toBe(1);
  expect(await pages[1].evaluate(() => playground.blob?.visible)).toBe(false);
  const knee = () =>
    pages[0].evaluate(() => playground.cast.getObjectByName("mixamorigLeftLeg")?.rotation.x ?? Number.NaN);
  const standing = await knee();
  await holdUntil(pages[1], "s", () =>
    expect.poll(async () => Math.abs((await knee()) - standing)).toBeGreaterThan(0.5),
  );

  await pages[1].goto("about:blank");
  await expect.poll(() => pages[0].evaluate(() => playground.cast.children.length)).toBe(1);
});

test("the views and the lane each place the camera", async () => {
  const page = await visit();
  const camera = () =>
    page.evaluate(() => {
      const { position } = playground.stage.camera;
      const { y, z } = position.clone().sub(playground.blob?.position ?? position);
      return { above: Math.round(y), behind: Math.round(z) + 0, blob: playground.blob?.visible };
    });
  await page.getByRole("button", { name: "First person" }).click();
  await expect.poll(camera).toEqual({ above: 2, behind: 0, blob: false });
  await page.keyboard.press("v");
  await expect.poll(camera).toEqual({ above: 22, behind: 13, blob: true });
  await goTo(page, "2.5D lane");
  await expect.poll(camera).toEqual({ above: 5, behind: 19, blob: true });
});

test("the panel tunes on the server, exports what amble run plays, and spoils the link", async () => {
  const page = await visit({ viewport: { width: 720, height: 500 } });
  await page.getByRole("button", { name: "Tune" }).click();
  await page.getByLabel("Walk speed").fill("3");
  await page.getByLabel("Snap facing").check();
  await page.getByLabel("Spacing").fill("90");
  await page.getByLabel("Offset").fill("10");
  await eventually(page, ({ yaw }) => yaw).toBe(10);
  expect(await page.evaluate(() => playground.character?.getConfig().walk_speed)).toBe(3);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export scenario").click()]);
  const file = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(file);
  const output = execFileSync(AMBLE, ["run", file, "--trace", "-"], { encoding: "utf8", stdio: "pipe" });
  const trace = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(Math.hypot(...trace[50].velocity)).toBeCloseTo(3);
  expect(trace[50].weights).toHaveLength(5);
  expect(new Set(trace.slice(1).map(({ yaw }) => yaw))).toEqual(new Set([10, 190]));

  await page.getByLabel("Delay").fill("500");
  await expect.poll(() => page.evaluate(() => playground.room?.player.stats.roundTrip)).toBeGreaterThan(0.4);
  await page.getByLabel("Loss").fill("40");
  await expect.poll(() => page.evaluate(() => playground.room?.player.stats.loss)).toBeGreaterThan(0.1);
  await expect.poll(() => page.locator("#spoiled:visible").textContent()).toContain("500 ms delay, 40% loss");

  await page.getByRole("button", { name: "Reset" }).click();
  expect(await page.evaluate(() => playground.room?.player.link)).toEqual({ delay: 0, jitter: 0, loss: 0 });
  expect(await page.getByLabel("Delay").inputValue()).toBe("0");
  await page.locator("#spoiled").waitFor({ state: "hidden" });
  await setting(page, "walk_speed").toBe(5);
});

test("a thumb walks the blob", async () => {
  const page = await visit({ hasTouch: true, isMobile: true });
  await expect.poll(() => page.getByRole("button", { name: "Jump", exact: true }).isVisible()).toBe(true);
  const from = (await state(page)).position.z;
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 170, y: 280 }] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 170, y: 220 }] });
  await eventually(page, ({ position }) => position.z).toBeLessThan(from - 1);
});

test("the binary runs its built-in scenario from any folder", () => {
  expect(execFileSync(AMBLE, ["run"], { cwd: scratchFolder(), encoding: "utf8", stdio: "pipe" })).toMatch(/hash/i);
});
