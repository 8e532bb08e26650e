import type { SkinnedMesh } from "three";
import { expect, test } from "vitest";
import { boxesGLB } from "./glb.js";
import { drop, usePlayground } from "./support.js";

const visit = usePlayground();

const [JUMP, RUN, DASH] = [1, 4, 256];

test("the blob squashes and stretches with what it does", async () => {
  const page = await visit();
  await drop(page, { "floor.glb": boxesGLB([{ translation: [0, 0, 0], scale: [400, 1, 400] }]) });
  await page.locator("#rejoin").waitFor();

  /** Plays frames of 1/60 s, and returns the least and the most of its drawn height, and its greatest lean. */
  const play = (frames: number, forward = 0, held = 0) =>
    page.evaluate(
      ([frames, forward, held]) => {
        const { stage, blob, place } = playground;
        if (!blob || !place) throw new Error("there is no blob");
        stage.renderer.setAnimationLoop(null);
        place.player.devices.splice(0, Infinity, {
          poll(sample) {
            sample.move.y = forward;
            sample.held |= held;
          },
        });
        const [body, point] = [blob.children[0], blob.position.clone()];
        const skin = body.getObjectByProperty("type", "SkinnedMesh") as SkinnedMesh;
        const heights: number[] = [];
        let lean = 0;
        for (let frame = 0; frame < frames; frame++) {
          playground.frame(1 / 60);
          skin.computeBoundingBox();
          heights.push((skin.boundingBox?.getSize(point).y ?? 0) * body.scale.y);
          lean = Math.max(lean, -body.rotation.x);
        }
        return { least: Math.min(...heights), most: Math.max(...heights), lean };
      },
      [frames, forward, held],
    );
  const rest = () => play(60).then(() => play(1));

  const height = (await rest()).most;
  await play(40, 1);
  const walk = await play(30, 1);
  expect((await play(20)).least, "a stop").toBeLessThan(0.9 * height);
  await play(40, 1, RUN);
  const run = await play(30, 1, RUN);
  expect([walk.lean < 0.01, run.lean > 0.2]).toEqual([true, true]);
  expect(run.most - run.least, "a run's bounds").toBeGreaterThan(walk.most - walk.least + 0.1 * height);

  await rest();
  expect((await play(15, 0, JUMP)).most, "a rise").toBeGreaterThan(1.12 * height);
  await rest();
  const dash = await play(8, 0, DASH);
  expect([dash.most > 1.15 * height, dash.lean > 0.2]).toEqual([true, true]);
  await play(12);
  expect((await play(10)).lean, "the lean once a dash is over").toBeLessThan(0.05);
});
