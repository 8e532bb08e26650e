import { expect, test } from "vitest";
import { boxesGLB, boxesGLTF, dracoGLB } from "./glb.js";
import { drop, eventually, state, usePlayground } from "./support.js";

const visit = usePlayground();

/** A thick floor whose top is at 30, a roof over it, a pipe under it, and a wall whose face is at z = -5. */
const HALL = [
  { translation: [0, 27, 0], scale: [20, 6, 20] },
  { translation: [0, 36, 0], scale: [20, 1, 20] },
  { translation: [0, 32, -5.5], scale: [20, 4, 1] },
  { translation: [0, 18, 0], scale: [1, 1, 20] },
];

test("a dropped level is walked in, takes a crowd, and can be left again", async () => {
  const page = await visit();
  await drop(page, { "hall.glb": boxesGLB(HALL) });
  await expect.poll(() => page.textContent("#message")).toContain("hall.glb: 48 triangles");
  await eventually(page, ({ grounded, position }) => grounded && position.y).toBeCloseTo(30, 1);
  await page.keyboard.down("w");
  await eventually(page, ({ position }) => position.z).toBeCloseTo(-4.6, 1);
  await page.keyboard.up("w");

  await page.getByRole("button", { name: "Drop in" }).click();
  await expect.poll(() => page.evaluate(() => playground.character?.world.getCharacters().length)).toBe(1001);

  await page.getByRole("button", { name: "Back to the island" }).click();
  await eventually(page, ({ ground }) => ground.surface).toBe("lawn");
});

test("a visitor starts in the open, not at a drop in the middle", async () => {
  const page = await visit();
  const halves = [
    { translation: [-7.4, 0, 0], scale: [15.2, 1, 30] },
    { translation: [14, 0, 0], scale: [2, 1, 30] },
  ];
  await drop(page, { "gap.glb": boxesGLB(halves) });
  await page.locator("#rejoin").waitFor();
  await eventually(page, ({ position }) => position.x).toBeLessThan(-1.5);
});

test("a dropped level's markup is played", async () => {
  const page = await visit();
  const lift = { translation: [3, 40, 3], scale: [4, 1, 4], extras: { amble: "platform", velocity: [0, 1, 0] } };
  const start = { translation: [3, 41, 3], scale: [1, 1, 1], extras: { amble: "spawn" } };
  await drop(page, { "hall.glb": boxesGLB([...HALL, lift, start]) });
  await eventually(page, ({ grounded, position }) => (grounded ? position.y : 0)).toBeGreaterThan(41.5);
});

/** An L at a height of 10, as one face that starts where a fan would fill its hollow. Windows has saved it. */
const ELL = `\ufeff# floor
mtllib absent.mtl
v 20 10 -4
v 4 10 -4
v 4 10 -20
v 0 10 -20
v 0 10 0
v\t20 10 0 1 0 0
usemtl old tiles
f 1/1/1 2//1 3 \\
  4 -2 -1
l 1 2
`.replaceAll("\n", "\r\n");

test("Draco, .gltf and .obj levels are walked", async () => {
  const page = await visit();
  const hall = boxesGLTF(HALL, "data/My%20Hall.bin");
  const levels: [files: Record<string, Buffer | string>, message: string, floor: number][] = [
    [{ "floor.glb": dracoGLB() }, "floor.glb: 1 triangle.", 30],
    [{ "my hall.bin": hall.binary, "hall.gltf": `\ufeff${hall.json}` }, "hall.gltf: 48 triangles.", 30],
    [{ "ELL.OBJ": ELL }, "ELL.OBJ: 4 triangles.", 10],
  ];
  for (const [files, message, floor] of levels) {
    await drop(page, files);
    await expect.poll(() => page.textContent("#message")).toContain(message);
    await eventually(page, ({ grounded, position }) => grounded && position.y).toBeCloseTo(floor, 1);
  }
  expect((await state(page)).ground.surface).toBe("old tiles");
  expect(await page.evaluate(() => playground.character?.world.raycast([8, 11, -8], [0, -2, 0]))).toBeUndefined();
});

test("a broken file shows a message, with its name as text, and changes nothing", async () => {
  const page = await visit();
  const requests: string[] = [];
  page.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  const whole = boxesGLB(HALL);
  const cases: [data: Buffer | string, cause: string, extension?: string][] = [
    [Buffer.from("v 0 0 0\nv 1 0 0\nv 0 1 0\n"), "not a binary glTF"],
    [Buffer.alloc(0), "not a binary glTF"],
    [whole.subarray(0, 100), `cut short, at 100 of ${whole.length} bytes`],
    [Buffer.from(whole).fill("?", 20, 40), "damaged"],
    [boxesGLB([]), "no triangles"],
    [boxesGLB(HALL, { buffers: [{ uri: "hall.bin", byteLength: 432 }] }), "together with hall.bin"],
    [boxesGLTF(HALL, "hall.bin").json, "together with hall.bin", "gltf"],
    ["{", "damaged", "gltf"],
    ["v 0 0 0\nf 1 2 3", "line 2: there is no vertex 2", "obj"],
    ["v 0,5 0 0", "line 1: a vertex needs three numbers", "obj"],
    ["", "no triangles", "obj"],
    [whole, "not a .glb, .gltf or .obj", "fbx"],
  ];
  for (const [i, [data, cause, extension = "glb"]] of cases.entries()) {
    const name = `<b>level</b> ${i}.${extension}`;
    await drop(page, { [name]: data });
    await expect.poll(() => page.textContent("#message")).toContain(`Cannot open ${name}: `);
    expect(await page.textContent("#message")).toContain(cause);
  }
  expect(await page.locator("#message *").count()).toBe(0);
  expect(requests).toEqual([]);
  expect((await state(page)).ground.surface).toBe("lawn");
});
