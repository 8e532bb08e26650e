import { mismatch } from "./error.js";
import { newPose, type Pose, type PoseLike, type Vec2, type Vec3Like, Vector2 } from "./math.js";
import type { InputLike, SampleLike } from "./wasm/calls.js";

const FIRST_GAME_BUTTON = 8;
const GAME_BUTTONS = 24;

/** Buttons, as bits to join with `|`. */
export const Button = {
  jump: 1,
  crouch: 2,
  run: 4,
  /** One of the game's own, which settings name "game0" to "game23". */
  game(index: number): number {
    if (!(Number.isInteger(index) && index >= 0 && index < GAME_BUTTONS)) throw mismatch("index", index, "0 to 23");
    return 2 ** (FIRST_GAME_BUTTON + index);
  },
} as const;

export type Action =
  | "jump"
  | "crouch"
  | "stand_up"
  | "toggle_crouch"
  | "run"
  | "walk"
  | "toggle_run"
  | "select"
  | "invalid_target"
  | `game${number}`;

/** Asks for a move or an action. It translates first, and then turns about the head. */
export interface LocomotionEvent {
  /** What `pose.position` means: where the feet go, where the head goes, a step, or metres per second. */
  translation?: "none" | "absolute" | "absolute_head" | "relative" | "velocity";
  /** What `pose.rotation` means: the way to face, or a turn. "velocity" takes `spin` instead. */
  rotation?: "none" | "absolute" | "relative" | "velocity";
  action?: Action;
  /** In world axes. */
  pose?: Partial<PoseLike>;
  /** The right-handed axis times degrees per second. */
  spin?: Vec3Like;
}

/** What an AI or a script asks of a character for one tick. For a player, see `Loop`. */
export interface Input extends InputLike {
  events?: readonly LocomotionEvent[];
}

/** What a player's devices say on one frame. It starts each frame at rest, and each device adds its part. */
export class Sample implements SampleLike {
  /** Right and forward; longer than 1 counts as 1. */
  readonly move: Vec2 = new Vector2();
  /** The way to face in "top_down" and "side_view", in the axes of `move`. */
  readonly aim: Vec2 = new Vector2();
  /** Of the look since the last frame: degrees right and up. */
  readonly turn: Vec2 = new Vector2();
  /** Buttons that are down now. */
  held = 0;
  /** Taps that began and ended since the last frame. */
  pressed = 0;
  /** For the game's own abilities. */
  readonly game = new Uint8Array(8);

  /** The player is in VR: the poses count, and `turn` does not. */
  tracked = false;
  /** The headset reset its play space since the last frame. */
  recentered = false;
  /** In the play space. */
  readonly head: Pose = newPose();
  readonly leftHand: Pose = newPose();
  readonly rightHand: Pose = newPose();

  /** @internal */
  reset(): void {
    this.move.x = this.move.y = this.aim.x = this.aim.y = this.turn.x = this.turn.y = 0;
    this.held = this.pressed = 0;
    this.tracked = this.recentered = false;
    this.game.fill(0);
  }
}

/** A source of input, such as `KeyboardControls`. One of your own needs only `poll`. */
export interface Device {
  /** Adds to a frame's sample. */
  poll(sample: Sample, seconds: number): void;
  /** Runs once the frame's ticks have. */
  afterFrame?(): void;
}
