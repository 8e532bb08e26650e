import type { CharacterConfig, CharacterValues } from "./config.js";
import { AmbleError } from "./error.js";
import { engine } from "./init.js";
import type { Input } from "./input.js";
import type { Vec3Like } from "./math.js";
import * as calls from "./wasm/calls.js";
import type { Resource } from "./wasm/resource.js";

/** Returns the settings that a character has unless told otherwise. */
export function defaultCharacter(): CharacterValues {
  return calls.characterDefaults(engine()) as CharacterValues;
}

/** A character in a world. It holds no memory of its own, so it needs no `dispose`. */
export class CharacterOf<World extends Resource> {
  readonly world: World;
  readonly id: number;
  readonly #state = new calls.CharacterState();
  #capsule: calls.Capsule | undefined;

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  /** False once it is removed. All else then throws. */
  get exists(): boolean {
    return calls.characterExists(this.world.handle, this.id);
  }

  /** Its state now. Each read refreshes and returns the same object. To draw it, see `Player.figure`. */
  get state(): Readonly<calls.CharacterState> {
    return calls.characterRead(this.world.handle, this.id, this.#state);
  }

  /** Its shape now, for queries. Each read refreshes and returns the same object. */
  get capsule(): Readonly<calls.Capsule> {
    this.#capsule ??= new calls.Capsule();
    return calls.characterCapsule(this.world.handle, this.id, this.#capsule);
  }

  /** Gives it its input for the next step alone. Without one it lets go of the stick and buttons. */
  setInput(input: Input): void {
    calls.characterSetInput(this.world.handle, this.id, input);
  }

  /** Returns a copy of its settings, without presets applied. */
  getConfig(): CharacterValues {
    return calls.characterSettings(this.world.handle, this.id) as CharacterValues;
  }

  /** Changes the settings that are named. Abilities and presets that keep their names carry on. */
  configure(changes: CharacterConfig): void {
    calls.characterConfigure(this.world.handle, this.id, changes);
  }

  /** Puts its feet at a position, at rest. If that is inside geometry, it is moved out. */
  teleport(position: Vec3Like): void {
    calls.characterTeleport(this.world.handle, this.id, position);
  }

  /** Adds to its velocity. With any part along up it leaves the ground. */
  impulse(velocity: Vec3Like): void {
    calls.characterImpulse(this.world.handle, this.id, velocity);
  }

  /** Overrides its look with a heading in the world, which input that was made before cannot undo. */
  forceLook(yaw: number, pitch = 0): void {
    calls.characterForceLook(this.world.handle, this.id, yaw, pitch);
  }

  /** Turns its body at once, to a heading in the world with a pitch and a roll, and it stays so. */
  setRotation(yaw: number, pitch = 0, roll = 0): void {
    calls.characterSetRotation(this.world.handle, this.id, yaw, pitch, roll);
  }

  /** Teleports it, faces its body and look one way, and stops a jump or a dash. */
  respawn(position: Vec3Like, yaw = 0): void {
    calls.characterRespawn(this.world.handle, this.id, position, yaw);
  }

  /** Switches one of the presets in its `state` list on or off. */
  setPreset(name: string, active: boolean): void {
    calls.characterSetPreset(this.world.handle, this.id, name, active);
  }

  /** Reports whether a preset is active and not blocked. */
  presetActive(name: string): boolean {
    return calls.characterPresetActive(this.world.handle, this.id, name);
  }

  /** Tries to start an ability, whatever its cue, and reports whether it did. */
  startAbility(name: string): boolean {
    return calls.characterStartAbility(this.world.handle, this.id, name);
  }

  /** Gives an active ability its whole duration again, or tries to start it. Reports whether it is now active. */
  renewAbility(name: string): boolean {
    return calls.characterRenewAbility(this.world.handle, this.id, name);
  }

  /** Tries to stop an ability, and reports whether it is now inactive. */
  stopAbility(name: string): boolean {
    return calls.characterStopAbility(this.world.handle, this.id, name);
  }

  abilityActive(name: string): boolean {
    return calls.characterAbilityActive(this.world.handle, this.id, name);
  }

  /** Gives its abilities something to turn to or act on. */
  setTarget(target: CharacterOf<World> | Vec3Like | null): void {
    const world = this.world.handle;
    if (target === null || target instanceof CharacterOf)
      calls.characterTargetOther(world, this.id, this.#idOf(target, "target"));
    else calls.characterTargetPoint(world, this.id, target);
  }

  /** Chooses what its look-relative abilities go by: a character's look, its own at first, a heading, or none. */
  setLookSource(source: CharacterOf<World> | number | null): void {
    const world = this.world.handle;
    if (source === null || source instanceof CharacterOf)
      calls.characterLookWith(world, this.id, this.#idOf(source, "source"));
    else calls.characterLookAlong(world, this.id, source);
  }

  #idOf(other: CharacterOf<World> | null, name: string): number {
    if (other && other.world !== this.world) throw new AmbleError(`${name}: is in another world`);
    return other?.id ?? 0;
  }
}
