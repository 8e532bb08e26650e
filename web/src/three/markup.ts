import type { Object3D } from "three";
import { AmbleError } from "../error.js";
import { Level } from "../level.js";
import { aFunction, checkOptions } from "../options.js";
import { type MarkedScene, sceneOf } from "../scene.js";
import type { ObjectMark } from "./marks.js";
import { Sorter } from "./sorter.js";
import { updated } from "./triangles.js";

/** Is `levelFromObject`, but the objects whose `userData` has markup become marks and not triangles. */
export function sceneFromObject(
  root: Object3D,
  options: { skip?: (object: Object3D) => boolean } = {},
): MarkedScene<ObjectMark> {
  const sorter = new Sorter(updated(root), checkOptions("options", options, { skip: aFunction }).skip);
  const level = new Level(sorter.still.soup);
  const marks = sorter.marks(level);
  if (level.triangleCount + marks.length === 0) throw new AmbleError("the object has no triangles");
  return sceneOf(level, marks);
}
