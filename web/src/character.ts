import type { CharacterConfig, CharacterValues } from "./config.js";
import { engine } from "./init.js";
import { type Input, writeInput } from "./input.js";
import { type Vec3, type Vec3Like, Vector3 } from "./math.js";
import type { Reply } from "./wasm/reply.js";
import type { Request } from "./wasm/request.js";
import type { World } from "./world.js";

/** Returns the settings that a character has unless told otherwise. */
export function defaultCharacter(): CharacterValues {
  return engine().begin().run("defaultCharacter").tree();
}

/** A character at the end of a tick. Angles are degrees; a yaw of 0 faces -Z and 90 faces +X. */
export class CharacterState {
  /** The capsule's lowest point. */
  readonly position: Vec3 = new Vector3();
  /** Relative to the ground; in the world it is `velocity` plus `carried`. */
  readonly velocity: Vec3 = new Vector3();
  /** The velocity of the platform underfoot, which stays with the character in the air. */
  readonly carried: Vec3 = new Vector3();
  readonly up: Vec3 = new Vector3();
  /** The move input in world axes. */
  readonly move: Vec3 = new Vector3();
  /** What it stands or slides on. `platform` is 0 on the level, and all is zero in the air. */
  readonly ground = { normal: new Vector3() as Vec3, platform: 0, triangle: 0, surface: "" };
  height = 0;
  /** The body's heading in the world. */
  yaw = 0;
  /** The heading that the look is relative to. Platforms and turn events turn it. */
  frameYaw = 0;
  readonly look = { yaw: 0, pitch: 0, version: 0 };
  /** Ticks that have ended off the ground, in a row. */
  airTicks = 0;
  grounded = false;
  /** On ground that is too steep to stand on. */
  sliding = false;
  /** A VR rig. */
  tracked = false;
  /** Held in place by a head teleport. */
  seated = false;

  /** @internal */
  read(reply: Reply): this {
    const { ground, look } = this;
    reply.vec3(this.position);
    reply.vec3(this.velocity);
    reply.vec3(this.carried);
    reply.vec3(this.up);
    reply.vec3(this.move);
    reply.vec3(ground.normal);
    ground.platform = reply.whole();
    ground.triangle = reply.index();
    ground.surface = reply.text();
    this.height = reply.number();
    this.yaw = reply.number();
    this.frameYaw = reply.number();
    look.yaw = reply.number();
    look.pitch = reply.number();
    look.version = reply.whole();
    this.airTicks = reply.whole();
    this.grounded = reply.flag();
    this.sliding = reply.flag();
    this.tracked = reply.flag();
    this.seated = reply.flag();
    return this;
  }
}

/** How a target or a look source is named, as in package bridge. */
const Refer = { nothing: 0, self: 1, character: 2, value: 3 } as const;

/** A character in a world. It holds no memory of its own, so it needs no `dispose`. */
export class Character {
  readonly world: World;
  readonly id: number;
  readonly #state = new CharacterState();
  #capsule: { a: Vec3; b: Vec3; radius: number } | undefined;

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  #begin(): Request {
    return this.world.begin().number(this.id);
  }

  /** False once it is removed. All else then throws. */
  get exists(): boolean {
    return this.#begin().run("hasCharacter").flag();
  }

  /** Its state now. Each read refreshes and returns the same object. To draw it, see `Player.figure`. */
  get state(): Readonly<CharacterState> {
    return this.#state.read(this.#begin().run("characterState"));
  }

  /** Its shape now, for queries. Each read refreshes and returns the same object. */
  get capsule(): { readonly a: Vec3; readonly b: Vec3; readonly radius: number } {
    const reply = this.#begin().run("characterCapsule");
    this.#capsule ??= { a: new Vector3(), b: new Vector3(), radius: 0 };
    reply.vec3(this.#capsule.a);
    reply.vec3(this.#capsule.b);
    this.#capsule.radius = reply.number();
    return this.#capsule;
  }

  /** Gives it its input for the next step alone. Without one it lets go of the stick and buttons. */
  setInput(input: Input): void {
    writeInput(this.#begin(), input).run("setInput");
  }

  /** Returns a copy of its settings, without presets applied. */
  getConfig(): CharacterValues {
    return this.#begin().run("definition").tree();
  }

  /** Changes the settings that are named. Abilities and presets that keep their names carry on. */
  configure(changes: CharacterConfig): void {
    this.#begin().tree(changes).run("reconfigure");
  }

  /** Puts its feet at a position, at rest. If that is inside geometry, it is moved out. */
  teleport(position: Vec3Like): void {
    this.#begin().vec3(position, "position").run("teleport");
  }

  /** Adds to its velocity. With any part along up it leaves the ground. */
  impulse(velocity: Vec3Like): void {
    this.#begin().vec3(velocity, "velocity").run("impulse");
  }

  /** Overrides its look with a heading in the world, which input that was made before cannot undo. */
  forceLook(yaw: number, pitch = 0): void {
    this.#begin().number(yaw).number(pitch).run("forceLook");
  }

  /** Switches one of the presets in its `state` list on or off. */
  setPreset(name: string, active: boolean): void {
    this.#begin().text(name, "name").flag(active).run("setPreset");
  }

  /** Reports whether a preset is active and not blocked. */
  presetActive(name: string): boolean {
    return this.#begin().text(name, "name").run("presetActive").flag();
  }

  /** Tries to start an ability, whatever its cue, and reports whether it did. */
  startAbility(name: string): boolean {
    return this.#begin().text(name, "name").run("startAbility").flag();
  }

  /** Tries to stop an ability, and reports whether it is now inactive. */
  stopAbility(name: string): boolean {
    return this.#begin().text(name, "name").run("stopAbility").flag();
  }

  abilityActive(name: string): boolean {
    return this.#begin().text(name, "name").run("abilityActive").flag();
  }

  /** Gives its abilities something to turn to or act on. */
  setTarget(target: Character | Vec3Like | null): void {
    const request = this.#begin();
    if (target === null) request.number(Refer.nothing);
    else if (target instanceof Character) request.number(Refer.character).number(target.id);
    else request.number(Refer.value).vec3(target, "target");
    request.run("setTarget");
  }

  /** Chooses what its look-relative abilities go by: a character's look, its own at first, a heading, or none. */
  setLookSource(source: Character | number | null): void {
    const request = this.#begin();
    if (source === null) request.number(Refer.nothing);
    else if (source === this) request.number(Refer.self);
    else if (source instanceof Character) request.number(Refer.character).number(source.id);
    else request.number(Refer.value).number(source);
    request.run("setLookSource");
  }
}
