import type { Character } from "./character.js";
import { type Device, type LocomotionEvent, Sample } from "./input.js";
import { newPose, type Pose, type Vec3, Vector3 } from "./math.js";
import type { Platform } from "./platform.js";
import type { Reply } from "./wasm/reply.js";
import { type Made, Resource } from "./wasm/resource.js";
import type { World } from "./world.js";

/** A character as it is to be drawn on one frame, in world axes. */
export class Figure {
  /** Who sees it. */
  readonly player: Player;
  readonly id: number;
  /** The feet, and the body's rotation. */
  readonly body: Pose = newPose();
  /** With the look that the simulation has. For the player's own camera, see `Player.eyes`. */
  readonly eyes: Pose = newPose();
  /** What the look is relative to: at the feet, or in VR the play space. */
  readonly frame: Pose = newPose();
  /** Untracked, they are at the eyes. */
  readonly leftHand: Pose = newPose();
  readonly rightHand: Pose = newPose();
  /** Relative to the ground. */
  readonly velocity: Vec3 = new Vector3();
  /** Of the capsule. */
  height = 0;
  radius = 0;
  grounded = false;
  /** A VR rig. */
  tracked = false;

  /** @internal */
  constructor(player: Player, id: number) {
    this.player = player;
    this.id = id;
  }

  abilityActive(name: string): boolean {
    return this.player.begin().number(this.id).text(name, "name").run("figureAbilityActive").flag();
  }

  /** @internal */
  read(reply: Reply): this {
    reply.pose(this.body);
    reply.pose(this.eyes);
    reply.pose(this.frame);
    reply.pose(this.leftHand);
    reply.pose(this.rightHand);
    reply.vec3(this.velocity);
    this.height = reply.number();
    this.radius = reply.number();
    this.grounded = reply.flag();
    this.tracked = reply.flag();
    return this;
  }
}

/** IDs are never reused, so past this many the objects that are kept for them start afresh. */
const MAX_KEPT = 1 << 16;

function keep<T>(kept: Map<number, T>, id: number, value: T): T {
  if (kept.size >= MAX_KEPT) kept.clear();
  kept.set(id, value);
  return value;
}

/**
 * One person's view of a world: a `Loop` on one machine, or a network `Client`. Call `frame` once a frame, and
 * then draw. Whatever it returns is refreshed in place by the next read, so a frame makes no garbage.
 */
export abstract class Player extends Resource {
  /** Polled in order on each frame. */
  readonly devices: Device[];
  abstract readonly world: World;

  readonly #sample = new Sample();
  readonly #eyes = newPose();
  readonly #playSpace = newPose();
  readonly #look = { yaw: 0, pitch: 0 };
  readonly #figures = new Map<number, Figure>();
  readonly #platforms = new Map<number, Pose>();

  /** @internal */
  constructor(kind: string, made: Made, devices: readonly Device[]) {
    super(kind, made);
    this.devices = [...devices];
  }

  /** Reads the devices, and steps as many ticks as are due after a frame of some seconds. */
  frame(seconds: number): void {
    const { devices } = this;
    this.#sample.reset();
    for (let i = 0; i < devices.length; i++) devices[i].poll(this.#sample, seconds);
    this.advance(seconds, this.#sample);
    for (let i = 0; i < devices.length && !this.disposed; i++) devices[i].afterFrame?.();
  }

  /** @internal */
  abstract advance(seconds: number, sample: Sample): void;

  /** The ID of the player's character; 0 while a client has none. */
  get id(): number {
    return this.begin().run("playerID").whole();
  }

  /** The player's character, if it is there. A client's can be read but not changed. */
  get character(): Character | undefined {
    return this.id === 0 ? undefined : this.world.character(this.id);
  }

  /** The first-person camera. Its look is this frame's, not the last tick's. */
  get eyes(): Readonly<Pose> {
    return this.begin().run("eyes").pose(this.#eyes);
  }

  /** Where a headset's play space is in the world: the pose for the parent of an XR camera. */
  get playSpace(): Readonly<Pose> {
    return this.begin().run("playSpace").pose(this.#playSpace);
  }

  /** How far the head is into a wall, in metres. Fade the view by it. */
  get headDepth(): number {
    return this.begin().run("headDepth").number();
  }

  /** In degrees, relative to the character's frame. */
  get look(): { readonly yaw: number; readonly pitch: number } {
    const reply = this.begin().run("look");
    this.#look.yaw = reply.number();
    this.#look.pitch = reply.number();
    return this.#look;
  }

  /** Points the look as the player would, for a camera that the game aims. */
  setLook(yaw: number, pitch: number): void {
    this.begin().number(yaw).number(pitch).run("setLook");
  }

  /** Queues a move or an action for the next tick. */
  queueLocomotion(event: LocomotionEvent): void {
    this.begin().tree(event).run("sendEvent");
  }

  /** Returns a character, by default the player's own, as it is to be drawn, if it is there. */
  figure(character: Character | number = this.id): Readonly<Figure> | undefined {
    const id = typeof character === "number" ? character : character?.id;
    const reply = this.begin().number(id).run("figure");
    if (reply.flag()) return (this.#figures.get(id) ?? keep(this.#figures, id, new Figure(this, id))).read(reply);
    this.#figures.delete(id);
    return undefined;
  }

  /** Returns a platform's pose as it is to be drawn, if it is there. */
  platform(platform: Platform | number): Readonly<Pose> | undefined {
    const id = typeof platform === "number" ? platform : platform?.id;
    const reply = this.begin().number(id).run("drawnPlatform");
    if (reply.flag()) return reply.pose(this.#platforms.get(id) ?? keep(this.#platforms, id, newPose()));
    this.#platforms.delete(id);
    return undefined;
  }
}
