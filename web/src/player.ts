import { type Device, type LocomotionEvent, Sample } from "./input.js";
import { newPose, type Pose } from "./math.js";
import * as calls from "./wasm/calls.js";
import type { Handle } from "./wasm/engine.js";
import { Resource } from "./wasm/resource.js";
import type { Character, Platform, World } from "./world.js";

/** A character as it is to be drawn on one frame, in world axes. */
export class Figure extends calls.Figure {
  /** Who sees it. */
  readonly player: Player;
  readonly id: number;

  /** @internal */
  constructor(player: Player, id: number) {
    super();
    this.player = player;
    this.id = id;
  }

  abilityActive(name: string): boolean {
    return calls.playerAbilityActive(this.player.handle, this.id, name);
  }
}

/** IDs are never reused, so past this many the objects that are kept for them start afresh. */
const MAX_KEPT = 1 << 16;

function keep<T>(kept: Map<number, T>, id: number, value: T): void {
  if (kept.size >= MAX_KEPT) kept.clear();
  kept.set(id, value);
}

/**
 * One person's view of a world: a `Loop` on one machine, or a network `Client`. Call `frame` once a frame, and
 * then draw. Whatever it returns is refreshed in place by the next read, so a frame makes no garbage.
 */
export abstract class Player extends Resource {
  /** Polled in order on each frame. */
  readonly devices: Device[];
  abstract readonly world: World;
  /** @internal */
  readonly broadcasters = new Set<unknown>();

  /** To ask after what may not be there, without making garbage. */
  readonly #spare = new Figure(this, 0);
  readonly #sample = new Sample();
  readonly #eyes = newPose();
  readonly #playSpace = newPose();
  readonly #look = new calls.Angles();
  readonly #figures = new Map<number, Figure>();
  readonly #platforms = new Map<number, Pose>();

  /** @internal */
  constructor(kind: string, handle: Handle, devices: readonly Device[]) {
    super(kind, handle);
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
    return calls.playerCharacter(this.handle);
  }

  /** The player's character, if it is there. A client's can be read but not changed. */
  get character(): Character | undefined {
    return this.id === 0 ? undefined : this.world.character(this.id);
  }

  /** The first-person camera. Its look is this frame's, not the last tick's. */
  get eyes(): Readonly<Pose> {
    return calls.playerEyes(this.handle, this.#eyes);
  }

  /** Where a headset's play space is in the world: the pose for the parent of an XR camera. */
  get playSpace(): Readonly<Pose> {
    return calls.playerPlaySpace(this.handle, this.#playSpace);
  }

  /** How far the head is into a wall, in metres. Fade the view by it. */
  get headDepth(): number {
    return calls.playerHeadDepth(this.handle);
  }

  /** In degrees, relative to the character's frame. */
  get look(): { readonly yaw: number; readonly pitch: number } {
    return calls.playerLook(this.handle, this.#look);
  }

  /** Points the look as the player would, for a camera that the game aims. */
  setLook(yaw: number, pitch: number): void {
    calls.playerSetLook(this.handle, yaw, pitch);
  }

  /** Queues a move or an action for the next tick. */
  queueLocomotion(event: LocomotionEvent): void {
    calls.playerQueueLocomotion(this.handle, event);
  }

  /** Returns a character, by default the player's own, as it is to be drawn, if it is there. */
  figure(character: Character | number = this.id): Readonly<Figure> | undefined {
    const id = typeof character === "number" ? character : character?.id;
    const known = this.#figures.get(id);
    if (known && calls.playerFigure(this.handle, id, known)) return known;
    if (!known && calls.playerFigure(this.handle, id, this.#spare)) {
      keep(this.#figures, id, new Figure(this, id));
      return this.figure(id);
    }
    this.#figures.delete(id);
    return undefined;
  }

  /** Returns a platform's pose as it is to be drawn, if it is there. */
  platform(platform: Platform | number): Readonly<Pose> | undefined {
    const id = typeof platform === "number" ? platform : platform?.id;
    const known = this.#platforms.get(id);
    if (known && calls.playerPlatform(this.handle, id, known)) return known;
    if (!known && calls.playerPlatform(this.handle, id, this.#spare.body)) {
      keep(this.#platforms, id, newPose());
      return this.platform(id);
    }
    this.#platforms.delete(id);
    return undefined;
  }
}
