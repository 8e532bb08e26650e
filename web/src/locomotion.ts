// Broadcasters turn sticks and gestures into locomotion events. Each sends them to its player until it is
// disposed. Update them on every frame.

import type { BoxCorners } from "./config.js";
import { mismatch } from "./error.js";
import { engine } from "./init.js";
import { type Pose, type PoseLike, type Vec2Like, type Vec3, Vector2 } from "./math.js";
import type { Player } from "./player.js";
import type { Filter } from "./query.js";
import type { Connection, Rig } from "./rig.js";
import { Tunable } from "./tunable.js";
import * as calls from "./wasm/calls.js";
import type { Handle } from "./wasm/engine.js";
import { handleOf } from "./wasm/resource.js";

/** Of the stick, button or gesture that drives a broadcaster. A selection that ends in "disabled" is cancelled. */
export type InteractorState = calls.InteractorState;

/** The part of the player that directions are relative to. */
export type Aim = "head" | "left_hand" | "right_hand";

/** From a deflection to a share of full speed. "ease" is flat at both ends. A function is sampled from 0 to 1. */
export type Easing = "linear" | "ease" | ((deflection: number) => number);

const CURVE_SPANS = 64;

/** A function cannot cross into wasm, so it goes as points. */
function withPoints<Config extends object>(config: Config): Config {
  const { curve } = (config ?? {}) as { curve?: Easing };
  if (typeof curve !== "function") return curve ? { ...config, points: [] } : config;
  const points = Array.from({ length: CURVE_SPANS + 1 }, (_, i) => curve(i / CURVE_SPANS));
  if (!points.every(Number.isFinite)) throw mismatch("curve", curve, "a function that gives finite numbers");
  return { ...config, curve: "linear", points };
}

/** What a broadcaster sends its events to. */
export type Mover = Player | Rig | Connection;

/** Its player keeps it from being collected, which would cut it off at a moment of the collector's choosing. */
abstract class Broadcaster<Config extends object> extends Tunable<Config> {
  readonly #connected: Set<unknown>;

  /** @internal */
  constructor(kind: string, make: (player: Handle, config: Config) => Handle, player: Mover, config: Config) {
    super(kind, make(handleOf(player, "player"), withPoints(config)));
    this.#connected = player.broadcasters.add(this);
  }

  override configure(changes: Config): void {
    super.configure(withPoints(changes));
  }

  override dispose(): void {
    this.#connected.delete(this);
    super.dispose();
  }
}

export interface ThumbstickConfig {
  /** Where a selection can begin. */
  directions?: readonly ("left" | "right" | "forward" | "back")[];
  /** The deflection at which it begins. */
  press?: number;
  /** The deflection at which it ends; below `press`, so that a trembling thumb selects once. */
  release?: number;
}

/** Makes an interactor of a stick. Several with different directions can share one. */
export class Thumbstick extends Tunable<ThumbstickConfig> {
  constructor(config: ThumbstickConfig & Required<Pick<ThumbstickConfig, "directions">>) {
    if (!config?.directions) throw mismatch("directions", undefined, 'a list such as ["left", "right"]');
    super("thumbstick", calls.thumbstickNew(engine(), config));
  }

  /** Takes a reading, x right and y forward. */
  update(stick: Vec2Like): InteractorState {
    return calls.thumbstickUpdate(this.handle, stick);
  }
}

export interface TurnerConfig {
  mode?: "snap_at_start" | "snap_at_end" | "smooth";
  snap_degrees?: number;
  /** Of a smooth turn at full deflection, in degrees per second. */
  speed?: number;
  curve?: Easing;
}

/** Turns the player about the head. */
export class Turner extends Broadcaster<TurnerConfig> {
  constructor(player: Mover, config: TurnerConfig = {}) {
    super("turner", calls.turnerNew, player, config);
  }

  /** `axis` runs from -1 for left to 1 for right. */
  update(state: InteractorState, axis: number): void {
    calls.turnerUpdate(this.handle, state, axis);
  }
}

export interface SliderConfig {
  aim?: Aim;
  /** At full deflection. */
  speed?: number;
  dead_zone?: number;
  curve?: Easing;
  /** Go where the aim points, rather than across up. */
  fly?: boolean;
}

/** Moves the player for as long as a stick is pushed. */
export class Slider extends Broadcaster<SliderConfig> {
  constructor(player: Mover, config: SliderConfig = {}) {
    super("slider", calls.sliderNew, player, config);
  }

  update(stick: Vec2Like): void {
    calls.sliderUpdate(this.handle, stick);
  }
}

export interface StepperConfig {
  aim?: Aim;
  length?: number;
}

/** Moves the player one step for each selection. */
export class Stepper extends Broadcaster<StepperConfig> {
  constructor(player: Mover, config: StepperConfig = {}) {
    super("stepper", calls.stepperNew, player, config);
  }

  update(state: InteractorState, direction: Vec2Like): void {
    calls.stepperUpdate(this.handle, state, direction);
  }
}

/** A ball in which the game decides how the player lands. */
export interface Hotspot {
  pose: PoseLike;
  radius: number;
  /** Catches an arc that enters the ball, and lands the feet at the centre. */
  fix_position?: boolean;
  /** Like `fix_position`, but puts the eyes there, as for a seat. */
  eye_level?: boolean;
  /** Turns a player who lands in the ball to the pose's rotation. */
  fix_facing?: boolean;
}

export interface TeleporterConfig {
  aim?: Aim;
  /** Of the arc at its start. */
  speed?: number;
  /** That bends the arc. */
  gravity?: number;
  /** The arc ends this far below its start. */
  max_drop?: number;
  /** Straight pieces in a whole arc, 1 to 1024. */
  segments?: number;
  /** What stops the arc and takes up room. */
  filter?: Filter;
  /** Layers that stop the arc but may not be landed on. */
  no_land?: readonly number[];
  /** From the feet to the target, in a straight line. */
  range?: number;
  max_slope?: number;
  /** Of the body that must fit. */
  radius?: number;
  height?: number;
  step_height?: number;
  hotspots?: readonly Hotspot[];
  /** They stop an arc that enters them, and nothing else. */
  blockers?: readonly BoxCorners[];
}

export type Refusal = Exclude<calls.Refusal, "accepted">;

const KEEP_FACING = new Vector2();

/** Aims an arc while its interactor hovers or selects, and teleports when a selection ends. */
export class Teleporter extends Broadcaster<TeleporterConfig> {
  readonly #landing = new calls.Landing();
  /** The points to draw, from the hand on. Only the first `arcLength` count, and none when not aiming. */
  readonly arc: Vec3[] = [];
  arcLength = 0;
  /** Where the player would land, or where the arc ended. */
  readonly target: Pose = this.#landing.target;
  /** Of the geometry that ended the arc. */
  readonly normal: Vec3 = this.#landing.normal;
  /** Why the target last aimed at is no place to land, if it is not. */
  refusal: Refusal | undefined;
  /** The index of the hotspot aimed at, or -1. */
  hotspot = -1;
  /** Has the last word on a target that passed every other check: it returns why not, or nothing. */
  check: ((teleporter: Teleporter) => Refusal | undefined) | undefined;

  constructor(player: Mover, config: TeleporterConfig = {}) {
    super("teleporter", calls.teleporterNew, player, config);
  }

  /** `facing` is the way to face on landing, x right and y along the arc. Without it the facing stays. */
  update(state: InteractorState, facing: Vec2Like = KEEP_FACING): void {
    this.#aim(state, facing, "accepted");
    if (!this.check || this.refusal || this.arcLength === 0) return;
    let veto: Refusal | undefined = "disabled"; // if the check throws
    try {
      veto = this.check(this);
    } finally {
      if (veto) this.#aim(state, facing, veto);
    }
  }

  #aim(state: InteractorState, facing: Vec2Like, veto: calls.Refusal): void {
    const { verdict, hotspot } = calls.teleporterUpdate(this.handle, state, facing, veto, this.#landing);
    this.refusal = verdict === "accepted" ? undefined : verdict;
    this.hotspot = hotspot;
    this.arcLength = calls.teleporterArc(this.handle, this.arc);
  }
}
