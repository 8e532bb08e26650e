import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import type { Game } from "./page/main.js";
import { launchChromium } from "./support/browser.js";
import { buildGo, run, scratchFolder, WEB } from "./support/programs.js";

/** In the page, where the functions given to `evaluate` run. */
declare const game: Game;

let server: PreviewServer;
let browser: Browser;
let page: Page;

beforeAll(async () => {
  const config = { root: join(WEB, "test/page"), logLevel: "error", build: { outDir: await scratchFolder() } } as const;
  await build(config);
  server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  browser = await launchChromium();
});

afterAll(() => Promise.all([browser?.close(), server?.close()]));

beforeEach(async () => {
  page = await browser.newPage({ hasTouch: true });
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  await page.waitForFunction(() => "game" in window);
});

afterEach(() => page.close());

const play = (frames: number) => page.evaluate((count) => game.play(count), frames);

test("a run recorded by native Go gives the same hash on every tick", async () => {
  const recording: { level: string; ticks: { journal: string; hash: string }[] } = JSON.parse(
    await run(WEB, await buildGo("record"), []),
  );
  const hashes = await page.evaluate((json) => {
    const { level, ticks }: typeof recording = JSON.parse(json);
    const decode = (base64: string) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const world = new game.amble.World(game.amble.Level.fromBytes(decode(level)));
    return ticks.map(({ journal }) => {
      world.play(decode(journal));
      return world.hash();
    });
  }, JSON.stringify(recording));
  const firstToDiffer = recording.ticks.findIndex(({ hash }, i) => hash !== hashes[i]);
  expect(firstToDiffer).toBe(-1);
  expect(new Set(hashes).size).toBe(1800);
});

describe("the keyboard", () => {
  beforeEach(() => page.evaluate(() => void game.player.devices.push(new game.amble.KeyboardControls(game.view))));

  test("walks and runs, and lets go when the window loses focus", async () => {
    await page.keyboard.down("KeyW");
    await page.keyboard.down("ArrowUp");
    await page.keyboard.up("KeyW");
    expect((await play(10)).velocity.z).toBeCloseTo(-4);
    await page.keyboard.down("Shift");
    expect((await play(10)).velocity.z).toBeCloseTo(-7);
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    expect((await play(10)).velocity.z).toBeCloseTo(0);
  });

  test("jumps on a tap between two frames, but not while typing", async () => {
    await page.locator("#chat").pressSequentially("w w");
    expect(await play(1)).toMatchObject({ grounded: true, position: { z: 0 } });
    expect(await page.inputValue("#chat")).toBe("w w");
    await page.locator("#chat").blur();
    await page.keyboard.press("Space");
    expect((await play(1)).grounded).toBe(false);
  });

  test("looks by dragging, and by moving once a click has captured the mouse", async () => {
    await page.mouse.move(100, 100);
    await page.mouse.move(200, 100);
    expect((await play(1)).look.yaw).toBe(0);
    await page.mouse.down();
    await page.mouse.move(300, 50);
    expect((await play(1)).look).toMatchObject({ yaw: expect.closeTo(12), pitch: expect.closeTo(6) });

    await page.mouse.up();
    await page.waitForFunction(() => document.pointerLockElement === game.view);
    const turned = await page.evaluate(() => {
      const before = game.play(1).look.yaw;
      document.dispatchEvent(new MouseEvent("mousemove", { movementX: -50 }));
      return game.play(1).look.yaw - before;
    });
    expect(turned).toBeCloseTo(-6, 1);
  });
});

test("a gamepad moves, looks and jumps, and rests within its dead zone", async () => {
  const [resting, pushed] = await page.evaluate(() => {
    const pad = { connected: true, mapping: "standard", axes: [0.1, 0.05, -0.1, 0], buttons: [{ pressed: false }] };
    game.player.devices.push(new game.amble.GamepadControls());
    game.play(1);
    navigator.getGamepads = () => [null, pad as never];
    dispatchEvent(new Event("gamepadconnected"));
    const before = game.play(10);
    Object.assign(pad, { axes: [0, -1, 1, 0], buttons: [{ pressed: true }] });
    return [before, game.play(10)];
  });
  expect(resting).toMatchObject({ position: { x: 0, z: 0 }, look: { yaw: 0 } });
  expect(pushed).toMatchObject({ grounded: false, look: { yaw: expect.closeTo(30) } });
  expect(pushed.position.z).toBeLessThan(-0.1);
});

test("two thumbs move and look at once, a tap jumps, and a button crouches", async () => {
  await page.evaluate(() => {
    const controls = new game.amble.TouchControls(game.view);
    controls.addButton(document.querySelector("#crouch") as HTMLElement, game.amble.Button.crouch);
    game.player.devices.push(controls);
  });
  const devtools = await page.context().newCDPSession(page);
  const touch = async (type: "touchStart" | "touchMove" | "touchEnd", ...points: [x: number, y: number][]) => {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };

  await touch("touchStart", [100, 200], [400, 100]);
  await touch("touchMove", [100, 172], [500, 100]);
  const { velocity, look } = await play(10);
  expect([Math.hypot(velocity.x, velocity.z), look.yaw]).toEqual([expect.closeTo(2), expect.closeTo(30)]);
  await touch("touchEnd");
  expect(await play(10)).toMatchObject({ grounded: true, velocity: { z: expect.closeTo(0) } });

  await page.touchscreen.tap(400, 100);
  expect((await play(20)).position.y).toBeGreaterThan(0.8);
  await play(60);
  await touch("touchStart", [50, 380]);
  expect((await play(30)).height).toBeCloseTo(1);
});

test("a headset turns about the head, teleports and slides", async () => {
  const seen = await page.evaluate(async () => {
    const headset = new game.iwer.XRDevice(game.iwer.metaQuest3);
    headset.installRuntime({ forceInstall: true });
    headset.position.set(1, 1.6, 0.5);
    const session = await (navigator.xr as XRSystem).requestSession("immersive-vr", {
      requiredFeatures: ["local-floor"],
    });
    const space = await session.requestReferenceSpace("local-floor");
    const canvas = document.body.appendChild(document.createElement("canvas"));
    session.updateRenderState({
      baseLayer: new XRWebGLLayer(session, canvas.getContext("webgl2") as WebGL2RenderingContext),
    });

    let frame: XRFrame | undefined;
    const controls = new game.amble.XRControls(game.player, { getFrame: () => frame, getReferenceSpace: () => space });
    game.player.devices.push(controls);
    const push = (hand: "left" | "right", x: number, forward: number) => {
      headset.controllers[hand]?.updateAxes("thumbstick", x, -forward);
      return new Promise<ReturnType<typeof note>>((resolve) =>
        session.requestAnimationFrame((_, now) => {
          frame = now;
          game.play(10);
          resolve(note());
        }),
      );
    };
    const note = () => {
      const { arcLength, target, refusal } = controls.teleporter;
      return structuredClone({ state: game.hero.state, eyes: game.player.eyes.position, arcLength, target, refusal });
    };
    return {
      start: await push("right", 0, 0),
      turned: await push("right", 1, 0).then(() => push("right", 0, 0)),
      aiming: await push("right", 0, 1),
      landed: await push("right", 0, 0),
      slid: await push("left", 0, 1),
    };
  });

  const near = ({ x, z }: { x: number; z: number }) => ({ x: expect.closeTo(x), z: expect.closeTo(z) });
  const { start, turned, aiming, landed, slid } = seen;
  expect(start).toMatchObject({ state: { tracked: true }, eyes: { y: expect.closeTo(1.6, 1) }, arcLength: 0 });
  expect(turned).toMatchObject({ state: { frameYaw: expect.closeTo(45) }, eyes: near(start.eyes) });
  expect(aiming).toMatchObject({ refusal: undefined, eyes: near(start.eyes) });
  expect([aiming.arcLength > 2, aiming.target.position.x > 2]).toEqual([true, true]);
  expect(landed).toMatchObject({ eyes: near(aiming.target.position), arcLength: 0 });
  expect(slid.state.position.x - landed.state.position.x).toBeCloseTo(0.5 * Math.SQRT1_2, 1);
});
