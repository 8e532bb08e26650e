import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { boxesGLB } from "./glb.js";
import { drop, eventually, goTo, ready, Server, setting, state, usePlayground } from "./support.js";

const server = new Server();
const visit = usePlayground(server);

const PHONE = { hasTouch: true, isMobile: true };

async function middleOf(locator: Locator): Promise<{ x: number; y: number }> {
  await locator.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x = 0, y = 0, width = 0, height = 0 } = (await locator.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/** Names each pair of things on the screen that overlap, the player among them, and each that is cut off. */
function clashes(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const shown = [...document.querySelectorAll("#hud .card, #touch > *")].filter((each) => each.checkVisibility());
    const boxes = shown.map((each) => ({ name: each.id, box: each.getBoundingClientRect() }));
    const { blob, stage } = playground;
    const [head, feet] = [1.8, 0].map((height) => {
      const { y = 0 } = blob?.position.clone().addScaledVector(blob.up, height).project(stage.camera) ?? {};
      return ((1 - y) / 2) * innerHeight;
    });
    const width = (feet - head) / 1.8;
    boxes.push({ name: "player", box: new DOMRect((innerWidth - width) / 2, head, width, feet - head) });
    return boxes.flatMap(({ name, box: a }, i) => [
      ...(a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight ? [`${name} is cut off`] : []),
      ...boxes
        .slice(0, i)
        .filter(({ box: b }) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        .map((other) => `${name} and ${other.name}`),
    ]);
  });
}

test.each([
  {
    device: "a phone",
    options: PHONE,
    sizes: [
      [320, 568],
      [390, 844],
      [667, 375],
      [740, 360],
    ],
  },
  {
    device: "a desktop",
    options: {},
    sizes: [
      [640, 400],
      [800, 500],
      [1024, 700],
    ],
  },
])("on $device nothing covers anything else, or the player", async ({ options, sizes }) => {
  const page = await visit(options);
  const check = async (what: string) => {
    for (const [width, height] of sizes) {
      await page.setViewportSize({ width, height });
      await expect.poll(() => page.evaluate(() => playground.stage.camera.aspect)).toBeCloseTo(width / height);
      await expect
        .poll(() => clashes(page), { message: `${what} at ${width} by ${height}`, timeout: 10_000 })
        .toEqual([]);
    }
  };
  await goTo(page, "Stairs");
  await check("the longest hint");
  await page.dispatchEvent("#debug", "click");
  await page.locator("#readout").waitFor();
  await check("Debug");
  await page.dispatchEvent("#tune", "click");
  await check("Debug and Tune");
  for (const button of ["#debug", "#tune"]) await page.dispatchEvent(button, "click");
  await drop(page, { "floor.glb": boxesGLB([{ translation: [0, 0, 0], scale: [40, 1, 40] }]) });
  await page.locator("#rejoin").waitFor();
  await check("a dropped level");
});

test("a finger scrolls past a slider, and drags it sideways", async () => {
  const page = await visit({ ...PHONE, viewport: { width: 360, height: 640 } });
  await page.getByRole("button", { name: "Tune" }).tap();
  const slider = page.getByLabel("Run speed");
  const screen = await page.context().newCDPSession(page);
  const swipe = async (right: number, down: number) => {
    const { x, y } = await middleOf(slider);
    for (let i = 0; i <= 5; i++) {
      const touchPoints = [{ x: x + (right * i) / 5, y: y + (down * i) / 5 }];
      await screen.send("Input.dispatchTouchEvent", { type: i === 0 ? "touchStart" : "touchMove", touchPoints });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe(120, 2);
  await setting(page, "run_speed").toBe(20);
  await swipe(4, -80);
  await expect.poll(() => page.locator("#panel").evaluate((panel) => panel.scrollTop)).toBeGreaterThan(40);
  expect(await slider.inputValue()).toBe("20");
});

test("tuning follows a drag, leaves the keys to the game, and outlasts a reload", async () => {
  const page = await visit();
  const walks = async (key: string) => {
    const from = (await state(page)).position.z;
    await page.keyboard.down(key);
    await eventually(page, ({ position }) => Math.abs(position.z - from)).toBeGreaterThan(0.2);
    await page.keyboard.up(key);
    await eventually(page, ({ velocity }) => velocity.z).toBeCloseTo(0);
  };
  await goTo(page, "Stairs");
  await page.locator("#hint").getByLabel("Step height").fill("0.1");
  await setting(page, "step_height").toBe(0.1);

  await page.getByRole("button", { name: "Tune" }).click();
  const { x, y } = await middleOf(page.getByLabel("Walk speed"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 100, y);
  await setting(page, "walk_speed").toBe(12);
  await setting(page, "run_speed").toBe(12);
  await walks("ArrowUp");
  await page.mouse.up();

  const list = page.locator("#movement-type select");
  await list.click();
  await page.keyboard.press("Escape");
  await walks("ArrowDown");
  expect(await list.inputValue()).toBe("adventure");

  await page.reload();
  await ready(page);
  await setting(page, "walk_speed").toBe(12);
  expect(await page.getByLabel("Walk speed").inputValue()).toBe("12");
});

test("stored tuning that the server would refuse is left out", async () => {
  const stored = {
    movement: "ski",
    dials: { walk_speed: 1e3, air_jumps: 0.5, run_speed: 11 },
    grid: { restriction: 0 },
  };
  const page = await visit({
    prepare: (page) => page.addInitScript((text) => localStorage.setItem("amble tuning", text), JSON.stringify(stored)),
  });
  await setting(page, "run_speed").toBe(11);
  await setting(page, "walk_speed").toBe(5);
});

test("the page comes back, tuned and with no error, after a crash and after a shutdown", async () => {
  const page = await visit({ harmless: /WebSocket connection|ERR_CONNECTION|ERR_QUIC/ });
  expect(await page.evaluate(() => Reflect.get(playground.place?.player ?? {}, "transport"))).toBe("webtransport");
  await page.getByRole("button", { name: "Tune" }).click();
  await page.getByLabel("Walk speed").fill("3");
  await setting(page, "walk_speed").toBe(3);
  for (const signal of ["SIGKILL", "SIGINT"] as const) {
    await page.keyboard.press("2");
    await eventually(page, ({ position }) => position.z).toBeCloseTo(5.5);
    await server.stop(signal);
    await page.locator("#trouble").waitFor();
    await server.start();
    await page.locator("#trouble").waitFor({ state: "hidden" });
    await eventually(page, ({ position }) => position.z).toBeCloseTo(13);
    await setting(page, "walk_speed").toBe(3);
    expect(await page.locator(".error:visible").count()).toBe(0);
  }
});

test("the first screen drops in a thousand who find their way, and rewinds them", async () => {
  const page = await visit();
  expect(await page.innerText("#hud")).not.toContain("correction");
  expect(await page.getByRole("link", { name: "Manual" }).isVisible()).toBe(true);
  await page.getByRole("button", { name: "Drop in 1,000 characters" }).click();
  await expect.poll(() => page.textContent("#crowd p")).toMatch(/\d ms a tick for 1,000 characters/);
  await expect.poll(() => page.evaluate(() => playground.solo?.crowd?.arrivals)).toBeGreaterThan(0);

  // The page notes the hash of each tick that it shows, and then each that it shows again while it rewinds.
  const seen = await page.evaluateHandle(() => {
    const [hashes, again] = [new Map<number, string>(), new Map<number, boolean>()];
    const { player, crowd } = playground.solo ?? {};
    const { afterStep } = player ?? {};
    if (!player || !crowd) throw new Error("there is no crowd");
    const { world } = player;
    player.afterStep = () => {
      afterStep?.();
      hashes.set(world.tick, world.hash());
    };
    let latest = 0;
    player.devices.push({
      poll() {
        if (world.tick < latest && hashes.has(world.tick))
          again.set(world.tick, hashes.get(world.tick) === world.hash());
        if (crowd.history.rewinding) latest = Math.max(latest, world.tick);
      },
    });
    return { hashes, again };
  });
  await expect.poll(() => seen.evaluate(({ hashes }) => hashes.size)).toBeGreaterThan(90);
  await page.getByRole("button", { name: "Rewind" }).click();
  await expect.poll(() => seen.evaluate(({ again }) => [...new Set(again.values())])).toEqual([true]);

  await page.getByRole("button", { name: "Leave the crowd" }).click();
  await expect.poll(() => page.textContent("#status")).toBe("1 player");
});
