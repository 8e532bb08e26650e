import type {
  GravityFieldConfig,
  LadderConfig,
  PlatformConfig,
  SurfaceConfig,
  TriggerConfig,
  WaterConfig,
} from "./config.js";
import { naming } from "./error.js";
import type { Level } from "./level.js";
import type { Vec3 } from "./math.js";
import { type Platform, World } from "./world.js";

/** A place for a character to start, as `World.spawn` takes it. */
export interface Spawn {
  position: Vec3;
  yaw: number;
}

export type Thing =
  | { kind: "platform"; config: PlatformConfig; shape: Level }
  | { kind: "trigger"; config: TriggerConfig }
  | { kind: "gravity_field"; config: GravityFieldConfig }
  | { kind: "ladder"; config: LadderConfig }
  | { kind: "water"; config: WaterConfig }
  | { kind: "surface"; config: SurfaceConfig }
  | { kind: "spawn"; config: Spawn };

/** One thing that a level's markup asks for. */
export type Mark = Thing & {
  name: string;
  /** Its other properties, for the game. */
  extras: Record<string, unknown>;
  /** The platform that a ladder or water is under, in whose axes `config` then is. */
  fixedTo?: Mark;
};

/** A level with what its markup says is in it. */
export interface MarkedScene<M extends Mark = Mark> {
  /** All that is neither ignored nor part of a mark. */
  level: Level;
  /** Parents first. */
  marks: M[];
  spawns: Spawn[];
  /** Adds the marks to a world, and returns for each a platform or an ID. A spawn point adds nothing, and has the ID 0. */
  addTo(world: World): (Platform | number)[];
}

/** @internal What a world would refuse is an error of the scene. */
export function sceneOf<M extends Mark>(level: Level, marks: M[]): MarkedScene<M> {
  const trial = new World(level);
  try {
    addMarks(trial, marks);
  } finally {
    trial.dispose();
  }
  const spawns = marks.flatMap((mark: Mark) => (mark.kind === "spawn" ? [mark.config] : []));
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
