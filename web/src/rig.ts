// What broadcasters can send to, other than a character.

import { mismatch } from "./error.js";
import { engine } from "./init.js";
import type { LocomotionEvent } from "./input.js";
import { NEUTRAL, newPose, type Pose, type PoseLike } from "./math.js";
import { aNumber, checkOptions, type Rule, type Rules } from "./options.js";
import type { Querier } from "./query.js";
import * as calls from "./wasm/calls.js";
import { handleOf, Resource } from "./wasm/resource.js";

export interface ConnectionOptions {
  /** The level or world that a teleporter aims at. */
  terrain?: Querier;
}

export interface RigOptions extends ConnectionOptions {
  /** Where the middle of its floor starts. */
  floor?: PoseLike;
  /** Of the tracking origin above the floor: 0 for WebXR's "local-floor", and that of the eyes for "local". */
  originHeight?: number;
}

const anObject: Rule = { want: "an object", holds: (value) => typeof value === "object" && value !== null };
const CONNECTION_RULES: Rules<ConnectionOptions> = { terrain: anObject };
const RIG_RULES: Rules<RigOptions> = { terrain: anObject, floor: anObject, originHeight: aNumber };

abstract class Handler extends Resource {
  /** @internal */
  readonly broadcasters = new Set<unknown>();
  readonly #outcomes: calls.Outcome[] = [];
  readonly #player = new calls.Whereabouts();

  /** @internal */
  constructor(kind: string, terrain: Querier | undefined) {
    super(kind, calls.connectionNew(engine(), terrain && handleOf(terrain, "terrain")));
  }

  /** Where the player is, in world axes. */
  get player(): Readonly<calls.Whereabouts> {
    return calls.connectionPlayer(this.handle, this.#player);
  }

  /** @internal */
  gather(seconds: number, each: ((outcome: Readonly<calls.Outcome>) => void) | undefined): void {
    calls.connectionTick(this.handle, seconds);
    const count = each ? calls.connectionOutcomes(this.handle, this.#outcomes) : 0;
    for (let i = 0; i < count; i++) each?.(this.#outcomes[i]);
  }
}

/** Hands the events of its broadcasters to a handler of your own. */
export class Connection extends Handler {
  readonly #pass: (outcome: Readonly<calls.Outcome>) => void;

  /** The event that `handler` is given is reused: copy what you keep. */
  constructor(handler: (event: Readonly<calls.SentEvent>) => void, options: ConnectionOptions = {}) {
    if (typeof handler !== "function") throw mismatch("handler", handler, "a function");
    super("connection", checkOptions("options", options, CONNECTION_RULES).terrain);
    this.#pass = ({ event }) => handler(event);
  }

  /** Says where the player is, in world axes. Call it on each frame, before the broadcasters' `update`. */
  place(player: calls.WhereaboutsLike): void {
    calls.connectionPlace(this.handle, player);
  }

  /** Calls the handler with one tick's events, in order. */
  tick(): void {
    this.gather(0, this.#pass);
  }
}

/** Moves a play space with no collision and no gravity, and honours pitch and roll: for seated or flying apps. */
export class Rig extends Handler {
  readonly #playSpace = newPose();

  constructor(options: RigOptions = {}) {
    const { terrain, floor = NEUTRAL.pose, originHeight = 0 } = checkOptions("options", options, RIG_RULES);
    super("rig", terrain);
    calls.rigAttach(this.handle, floor, originHeight);
  }

  /** Where the play space is in the world: the pose for the parent of an XR camera. */
  get playSpace(): Readonly<Pose> {
    return calls.rigOrigin(this.handle, this.#playSpace);
  }

  /** Takes a frame's poses in the play space. If the headset has `recentered`, the view stays still. */
  track(tracking: calls.TrackingLike, recentered = false): void {
    calls.rigTrack(this.handle, tracking, recentered);
  }

  /** Queues a move for the next step. */
  queueLocomotion(event: LocomotionEvent): void {
    calls.rigQueue(this.handle, event);
  }

  /** Carries out the events that are waiting, velocities for some seconds. `each` hears what each did. */
  step(seconds: number, each?: (outcome: Readonly<calls.Outcome>) => void): void {
    this.gather(seconds, each);
  }
}
