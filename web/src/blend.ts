import { CharacterOf } from "./character.js";
import { engine } from "./init.js";
import { type Vec2, type Vec2Like, Vector2 } from "./math.js";
import type { Figure } from "./player.js";
import { Tunable } from "./tunable.js";
import * as calls from "./wasm/calls.js";
import { handleOf, Resource } from "./wasm/resource.js";
import type { Character } from "./world.js";

export interface BlendSpaceConfig {
  type: "1d" | "cartesian" | "simple_directional" | "freeform_directional";
  /** Distinct, in any order. Those of a "1d" space have a y of 0. */
  points: readonly Vec2Like[];
}

/** Gives each of a set of points a weight, by how near an input is to it. */
export class BlendSpace extends Resource {
  readonly #weights: Float64Array;

  constructor(config: BlendSpaceConfig) {
    super("blend space", calls.blendSpaceNew(engine(), config));
    this.#weights = new Float64Array(config.points.length);
  }

  /** Returns a weight for each point, in an array that is reused. None is negative, and they sum to one. */
  weights(input: Vec2Like): Float64Array {
    return calls.blendSpaceWeights(this.handle, input, this.#weights);
  }
}

export interface TrackerConfig {
  /** Seconds in which a parameter covers half the way to a new value; 0 for no damping. */
  half_life?: number;
  /** The m/s up to which a grounded body is idle. */
  idle_speed?: number;
  /** Seconds that the "land" gait lasts. */
  land_time?: number;
}

export type Gait = calls.Gait;

/** Works out, for one character, the parameters that clips are blended and chosen by. */
export class Tracker extends Tunable<TrackerConfig> implements calls.BlendParameters {
  /** The move input, to the body's right and forward. */
  readonly dots: Vec2 = new Vector2();
  /** m/s across up, to the body's right and forward, relative to the ground. */
  readonly velocity: Vec2 = new Vector2();
  /** m/s along up. */
  riseSpeed = 0;
  /** Degrees a second to the right. */
  turnRate = 0;
  gait: Gait = "idle";

  constructor(config: TrackerConfig = {}) {
    super("tracker", calls.trackerNew(engine(), config));
  }

  /** Takes the character as it is some seconds after the last call. */
  update(subject: Readonly<Figure> | Character, seconds: number): this {
    const owner = subject instanceof CharacterOf ? subject.world : subject?.player;
    calls.trackerUpdate(this.handle, handleOf(owner, "subject"), subject.id, seconds, this);
    return this;
  }
}
