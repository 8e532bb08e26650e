import { keyCheck, mismatch } from "./error.js";
import { newPose, type Pose, type PoseLike, type Vec2, type Vec2Like, type Vec3Like, Vector2 } from "./math.js";
import type { Request } from "./wasm/request.js";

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
export interface Input {
  /** Right and forward, relative to the look; longer than 1 counts as 1. */
  move?: Vec2Like;
  /** The way to face in "top_down" and "side_view", in the axes of `move`. */
  aim?: Vec2Like;
  /** The look, in degrees relative to the character's frame. It stays if left out. */
  yaw?: number;
  pitch?: number;
  /** The look counts only if this is the state's, as it is if left out. */
  lookVersion?: number;
  /** Buttons that are down now. */
  held?: number;
  /** Buttons that went down since the last tick, even if up again by now. */
  pressed?: number;
  /** Up to 8 bytes for the game's own abilities. */
  game?: Uint8Array;
  /** Makes the character a VR rig. Poses are in the play space. */
  tracking?: { head: PoseLike; leftHand?: PoseLike; rightHand?: PoseLike };
  events?: readonly LocomotionEvent[];
}

const AT_REST: Vec2Like = new Vector2();
const NOWHERE = newPose();

/** The parts of an input that may be left out, as in package bridge. */
const Has = { aim: 1, yaw: 2, pitch: 4, lookVersion: 8, game: 16, tracking: 32, events: 64 } as const;

const checkInput = keyCheck<Input>("input", {
  move: true,
  aim: true,
  yaw: true,
  pitch: true,
  lookVersion: true,
  held: true,
  pressed: true,
  game: true,
  tracking: true,
  events: true,
});
const checkTracking = keyCheck<Required<Input>["tracking"]>("input.tracking", {
  head: true,
  leftHand: true,
  rightHand: true,
});

/** @internal */
export function writeInput(request: Request, input: Input): Request {
  checkInput(input);
  const { aim, game, tracking, events } = input;
  const parts =
    (aim ? Has.aim : 0) |
    (input.yaw !== undefined ? Has.yaw : 0) |
    (input.pitch !== undefined ? Has.pitch : 0) |
    (input.lookVersion !== undefined ? Has.lookVersion : 0) |
    (game ? Has.game : 0) |
    (tracking ? Has.tracking : 0) |
    (events ? Has.events : 0);
  request.vec2(input.move ?? AT_REST, "input.move");
  request
    .buttons(input.held ?? 0)
    .buttons(input.pressed ?? 0)
    .number(parts);
  if (aim) request.vec2(aim, "input.aim");
  if (input.yaw !== undefined) request.number(input.yaw);
  if (input.pitch !== undefined) request.number(input.pitch);
  if (input.lookVersion !== undefined) request.number(input.lookVersion);
  if (game) request.bytes(game, "input.game");
  if (tracking) {
    checkTracking(tracking);
    request.pose(tracking.head, "input.tracking.head");
    request.pose(tracking.leftHand ?? NOWHERE, "input.tracking.leftHand");
    request.pose(tracking.rightHand ?? NOWHERE, "input.tracking.rightHand");
  }
  return events ? request.tree(events) : request;
}

/** What a player's devices say on one frame. It starts each frame at rest, and each device adds its part. */
export class Sample {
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

  /** @internal */
  write(request: Request): Request {
    request.vec2(this.move, "move").vec2(this.aim, "aim").vec2(this.turn, "turn");
    request.buttons(this.held).buttons(this.pressed).bytes(this.game, "game").flag(this.tracked);
    if (!this.tracked) return request;
    return request
      .flag(this.recentered)
      .pose(this.head, "head")
      .pose(this.leftHand, "hand")
      .pose(this.rightHand, "hand");
  }
}

/** A source of input, such as `KeyboardControls`. One of your own needs only `poll`. */
export interface Device {
  /** Adds to a frame's sample. */
  poll(sample: Sample, seconds: number): void;
  /** Runs once the frame's ticks have. */
  afterFrame?(): void;
}
