import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { boxesGLB, dracoGLB } from "./glb.js";
import { eventually, state, usePlayground } from "./support.js";

const visit = usePlayground();

/** A thick floor whose top is at 30, a roof over it, a pipe under it, and a wall whose face is at z = -5. */
const HALL = [
  { translation: [0, 27, 0], scale: [20, 6, 20] },
  { translation: [0, 36, 0], scale: [20, 1, 20] },
  { translation: [0, 32, -5.5], scale: [20, 4, 1] },
  { translation: [0, 18, 0], scale: [1, 1, 20] },
];

async function drop(page: Page, name: string, data: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    { name, bytes: [...data] },
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
}

test("a dropped level is walked in, and can be left again", async () => {
  const page = await visit();
  await drop(page, "hall.glb", boxesGLB(HALL));
  await expect.poll(() => page.textContent("#message")).toContain("hall.glb: 48 triangles");
  await eventually(page, ({ grounded, position }) => grounded && position.y).toBeCloseTo(30, 1);
  await page.keyboard.down("w");
  await eventually(page, ({ position }) => position.z).toBeCloseTo(-4.6, 1);
  await page.keyboard.up("w");

  await page.getByRole("button", { name: "Back to the island" }).click();
  await eventually(page, ({ ground }) => ground.surface).toBe("lawn");
});

test("a dropped level's markup is played", async () => {
  const page = await visit();
  const lift = { translation: [3, 40, 3], scale: [4, 1, 4], extras: { amble: "platform", velocity: [0, 1, 0] } };
  const start = { translation: [3, 41, 3], scale: [1, 1, 1], extras: { amble: "spawn" } };
  await drop(page, "hall.glb", boxesGLB([...HALL, lift, start]));
  await eventually(page, ({ grounded, position }) => (grounded ? position.y : 0)).toBeGreaterThan(41.5);
});

test("a level that is compressed with Draco opens", async () => {
  const page = await visit();
  await drop(page, "floor.glb", dracoGLB());
  await expect.poll(() => page.textContent("#message")).toContain("floor.glb: 1 triangle.");
  await eventually(page, ({ grounded, position }) => grounded && position.y).toBeCloseTo(30, 1);
});

test("a broken file shows a message, with its name as text, and changes nothing", async () => {
  const page = await visit();
  const requests: string[] = [];
  page.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  const whole = boxesGLB(HALL);
  const cases: [Buffer, string][] = [
    [Buffer.from("v 0 0 0\nv 1 0 0\nv 0 1 0\n"), "not a binary glTF"],
    [Buffer.alloc(0), "not a binary glTF"],
    [whole.subarray(0, 100), `cut short, at 100 of ${whole.length} bytes`],
    [Buffer.from(whole).fill("?", 20, 40), "damaged"],
    [boxesGLB([]), "no triangles"],
    [boxesGLB(HALL, { buffers: [{ uri: "hall.bin", byteLength: 432 }] }), "needs other files"],
  ];
  for (const [i, [data, cause]] of cases.entries()) {
    const name = `<b>level</b> ${i}.glb`;
    await drop(page, name, data);
    await expect.poll(() => page.textContent("#message")).toContain(`Cannot open ${name}: `);
    expect(await page.textContent("#message")).toContain(cause);
  }
  expect(await page.locator("#message *").count()).toBe(0);
  expect(requests).toEqual([]);
  expect((await state(page)).ground.surface).toBe("lawn");
});
