import { fileURLToPath } from "node:url";
import type * as Iwer from "iwer";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { eventually, state, usePlayground } from "./support.js";

declare global {
  var IWER: typeof Iwer;
  var headset: Iwer.XRDevice;
}

const visit = usePlayground();

/** The head is well off the middle of the room, so that a turn about anything else would move it. */
const HEAD = { x: 0.7, y: 1.6, z: -0.4 };

async function enterVR(): Promise<Page> {
  const page = await visit({
    prepare: async (page) => {
      await page.addInitScript({
        path: fileURLToPath(new URL("../../node_modules/iwer/build/iwer.js", import.meta.url)),
      });
      await page.addInitScript(({ x, y, z }) => {
        globalThis.headset = new IWER.XRDevice(IWER.metaQuest3);
        headset.installRuntime({ forceInstall: true });
        headset.position.set(x, y, z);
        headset.controllers.right?.position.set(x + 0.2, y - 0.3, z - 0.3);
      }, HEAD);
    },
  });
  await page.getByRole("button", { name: "Enter VR" }).click();
  await eventually(page, ({ tracked }) => tracked).toBe(true);
  return page;
}

function push(page: Page, hand: "left" | "right", right: number, forward: number): Promise<void> {
  return page.evaluate((to) => headset.controllers[to.hand]?.updateAxes("thumbstick", to.right, -to.forward), {
    hand,
    right,
    forward,
  });
}

/** The point between the eyes that the scene is drawn from, and its compass heading. */
function view(page: Page) {
  return page.evaluate(() => {
    const { camera, renderer } = playground.stage;
    const [left, right] = renderer.xr
      .getCamera()
      .cameras.map((eye) => camera.position.clone().setFromMatrixPosition(eye.matrixWorld));
    const { x, y, z } = left.lerp(right, 0.5);
    const ahead = camera.getWorldDirection(camera.position.clone());
    return { x, y, z, heading: (Math.atan2(ahead.x, -ahead.z) * 180) / Math.PI };
  });
}

function blinder(page: Page, name: "narrowing" | "fade") {
  return expect.poll(() => page.evaluate((name) => playground.headset.blinder.material.uniforms[name].value, name));
}

test("a headset teleports along the arc, and snap-turns about the head", async () => {
  const page = await enterVR();
  const start = (await state(page)).position;

  await push(page, "right", 0, 1);
  await expect.poll(() => page.evaluate(() => playground.headset.arc.visible)).toBe(true);
  const target = await page.evaluate(() => ({ ...playground.headset.arc.ring.position }));
  expect(start.z - target.z).toBeGreaterThan(2);
  await push(page, "right", 0, 0);
  const landed = { x: expect.closeTo(target.x, 1), y: expect.closeTo(HEAD.y, 1), z: expect.closeTo(target.z, 1) };
  await expect.poll(() => view(page)).toEqual({ ...landed, heading: expect.closeTo(0, 1) });

  const before = await view(page);
  await push(page, "right", 1, 0);
  await expect.poll(async () => (await view(page)).heading).toBeCloseTo(45, 1);
  const after = await view(page);
  expect(Math.hypot(after.x - before.x, after.y - before.y, after.z - before.z)).toBeLessThan(0.005);
});

test("a smooth turn and a slide narrow the view, and a head in a wall darkens it", async () => {
  const page = await enterVR();
  await page.evaluate(() => headset.controllers.left?.updateButtonValue("y-button", 1));
  await expect.poll(() => page.evaluate(() => playground.headset.comfort.turn)).toBe("smooth");
  await push(page, "right", 1, 0);
  await blinder(page, "narrowing").toBeGreaterThan(0.5);
  await push(page, "right", 0, 0);
  await blinder(page, "narrowing").toBe(0);

  // To the left of this station, and a little ahead, is the side of the terrace.
  await page.keyboard.press("7");
  await eventually(page, ({ position }) => position.x).toBeCloseTo(7.5, 1);
  await push(page, "left", -0.97, 0.24);
  await blinder(page, "narrowing").toBeGreaterThan(0.5);
  await eventually(page, ({ position }) => position.x).toBeLessThan(3.95);
  await push(page, "left", 0, 0);
  await blinder(page, "fade").toBe(0);
  // A little on each frame, since a server lets a head move only so fast.
  await page.evaluate(({ x, y, z }) => {
    playground.place?.player.devices.push({
      poll: () => headset.position.set(Math.max(headset.position.x - 0.04, x - 0.8), y, z),
    });
  }, HEAD);
  await blinder(page, "fade").toBe(1);
});
