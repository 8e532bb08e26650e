import type { Object3D } from "three";
import { AmbleError } from "../error.js";
import { Level } from "../level.js";
import { aFunction, checkOptions } from "../options.js";
import { type Platform, World } from "../world.js";
import type { Mark, Spawn } from "./marks.js";
import { naming, Sorter } from "./sorter.js";
import { updated } from "./triangles.js";

/** A level with what its markup says is in it. */
export interface MarkedScene {
  /** All that is neither ignored nor part of a mark. */
  level: Level;
  /** Parents first. */
  marks: Mark[];
  spawns: Spawn[];
  /** Adds the marks to a world, and returns for each a platform or an ID. A spawn point adds nothing, and has the ID 0. */
  addTo(world: World): (Platform | number)[];
}

/** Is `levelFromObject`, but the objects whose `userData` has markup become marks and not triangles. */
export function sceneFromObject(root: Object3D, options: { skip?: (object: Object3D) => boolean } = {}): MarkedScene {
  const sorter = new Sorter(updated(root), checkOptions("options", options, { skip: aFunction }).skip);
  const level = new Level(sorter.still.soup);
  const marks = sorter.marks(level);
  if (level.triangleCount + marks.length === 0) throw new AmbleError("the object has no triangles");
  const trial = new World(level); // what it refuses is an error of the scene
  try {
    addMarks(trial, marks);
  } finally {
    trial.dispose();
  }
  const spawns = marks.flatMap((mark) => (mark.kind === "spawn" ? [mark.config] : []));
  return { level, marks, spawns, addTo: (world) => addMarks(world, marks) };
}

function addMarks(world: World, marks: readonly Mark[]): (Platform | number)[] {
  const platforms = new Map<Mark | undefined, Platform>();
  const add = (mark: Mark) => {
    const platform = platforms.get(mark.fixedTo)?.id;
    switch (mark.kind) {
      case "platform": {
        const added = world.addPlatform(mark.shape, mark.config);
        platforms.set(mark, added);
        return added;
      }
      case "trigger":
        return world.addTrigger(mark.config);
      case "gravity_field":
        return world.addGravityField(mark.config);
      case "ladder":
        return world.addLadder({ ...mark.config, platform });
      case "water":
        return world.addWater({ ...mark.config, platform });
      case "surface":
        return world.addSurface(mark.config);
      case "spawn":
        return 0;
    }
  };
  return marks.map((mark) => naming(mark.name, () => add(mark)));
}
