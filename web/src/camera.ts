import { engine } from "./init.js";
import { newPose, type Pose, type PoseLike, type Vec3Like } from "./math.js";
import type { Player } from "./player.js";
import type { Filter } from "./query.js";
import { Tunable } from "./tunable.js";
import * as calls from "./wasm/calls.js";
import { handleOf } from "./wasm/resource.js";

export interface ArmConfig {
  /** Of the camera at full length, in the look's axes: right, up and back. */
  offset?: Vec3Like;
  /** Of the room kept round the camera; enough for its near plane. */
  radius?: number;
  /** The length below which it swings round the eyes; with 0 the camera always points as the look does. */
  min_length?: number;
  /** Seconds in which it regains half of its length. */
  half_life?: number;
  /** What stops it. */
  filter?: Filter;
}

/** Holds a third-person camera away from the eyes. It shortens at once for a wall, and eases out again. */
export class Arm extends Tunable<ArmConfig> {
  readonly #pose = newPose();

  constructor(config: ArmConfig = {}) {
    super("arm", calls.armNew(engine(), config));
  }

  /** Returns the camera for a frame of some seconds. The pose is reused. */
  place(player: Player, seconds: number, from: PoseLike = player.eyes): Readonly<Pose> {
    return calls.armPlace(this.handle, handleOf(player, "player"), from, seconds, this.#pose);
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
    super("vignette", calls.vignetteNew(engine(), config));
  }

  /** Returns the amount for a frame of some seconds, from 0 for a clear view to 1. */
  update(player: Player, seconds: number): number {
    return calls.vignetteUpdate(this.handle, handleOf(player, "player"), seconds);
  }
}
