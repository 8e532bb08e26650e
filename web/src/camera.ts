import { engine } from "./init.js";
import { newPose, type Pose, type PoseLike, type Vec3Like } from "./math.js";
import type { Player } from "./player.js";
import type { Filter } from "./query.js";
import { Tunable } from "./tunable.js";

export interface ArmConfig {
  /** Of the camera at full length, in the look's axes: right, up and back. */
  offset?: Vec3Like;
  /** Of the room kept round the camera; enough for its near plane. */
  radius?: number;
  /** Seconds in which it regains half of its length. */
  half_life?: number;
  /** What stops it. */
  filter?: Filter;
}

/** Holds a third-person camera away from the eyes. It shortens at once for a wall, and eases out again. */
export class Arm extends Tunable<ArmConfig> {
  readonly #pose = newPose();

  constructor(config: ArmConfig = {}) {
    super("arm", engine().begin().tree(config).make("newArm"));
  }

  /** Returns the camera for a frame of some seconds. The pose is reused. */
  place(player: Player, seconds: number, from: PoseLike = player.eyes): Readonly<Pose> {
    return this.begin().object(player, "player").pose(from, "from").number(seconds).run("placeArm").pose(this.#pose);
  }
}

/** The amount grows evenly from 0 at a min to 1 at its max, and the greater of speed's and turning's holds. */
export interface VignetteConfig {
  min_speed?: number;
  max_speed?: number;
  min_turn_rate?: number;
  max_turn_rate?: number;
  /** Seconds to close fully, to stay after the motion has eased, and to open fully. */
  close?: number;
  hold?: number;
  open?: number;
}

/** Says how far to narrow the view in VR while it is carried along, which spares many players nausea. */
export class Vignette extends Tunable<VignetteConfig> {
  constructor(config: VignetteConfig = {}) {
    super("vignette", engine().begin().tree(config).make("newVignette"));
  }

  /** Returns the amount for a frame of some seconds, from 0 for a clear view to 1. */
  update(player: Player, seconds: number): number {
    return this.begin().object(player, "player").number(seconds).run("updateVignette").number();
  }
}
