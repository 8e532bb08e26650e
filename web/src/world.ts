import { Character } from "./character.js";
import type { CharacterConfig, GravityFieldConfig, PlatformConfig, TriggerConfig, WorldSettings } from "./config.js";
import { mismatch } from "./error.js";
import { type EventKind, Listeners, type WorldListener } from "./events.js";
import { engine } from "./init.js";
import { Level } from "./level.js";
import { type Vec3, type Vec3Like, Vector3 } from "./math.js";
import { Platform } from "./platform.js";
import { Querier } from "./query.js";
import { Journal, Snapshot } from "./snapshot.js";
import type { Reply } from "./wasm/reply.js";
import { Made } from "./wasm/resource.js";

/** A character as a scenario file has it: where it starts, and its settings. */
export type SpawnConfig = CharacterConfig & {
  /** Of the feet. If that is inside geometry, it is moved out. */
  position?: Vec3Like;
  /** Of the body and the look. */
  yaw?: number;
};

const PACKED_NUMBERS = 6;

/** Characters and platforms in a level, advanced one fixed tick at a time. */
export class World extends Querier {
  /** @internal */
  readonly listeners = new Listeners();
  readonly #characters = new Map<number, Character>();
  readonly #platforms = new Map<number, Platform>();
  #packed = new Float64Array();

  constructor(level: Level, settings: WorldSettings = {}) {
    super(
      "world",
      level instanceof Made ? level : engine().begin().object(level, "level").tree(settings).make("newWorld"),
    );
  }

  /** @internal */
  static adopt(made: Made): World {
    return new World(made as never);
  }

  /** How many steps have been made. */
  get tick(): number {
    return this.begin().run("worldTick").whole();
  }

  getSettings(): { rate: number; gravity: [x: number, y: number, z: number] } {
    return this.begin().run("worldSettings").tree();
  }

  /** Returns the level, which for a client is the server's. Dispose of it when done. */
  getLevel(): Level {
    return Level.adopt(this.begin().make("worldLevel"));
  }

  /** Simulates one tick with the inputs that were set since the last. A `Loop` does this for you. */
  step(): void {
    this.listeners.emit(this.begin().run("step"));
  }

  /** Calls a listener after each step, for each event of a kind. Returns a function that stops it. */
  on(kind: EventKind | "any", listener: WorldListener): () => void {
    return this.listeners.add(kind, listener);
  }

  spawn({ position = [0, 0, 0], yaw = 0, ...config }: SpawnConfig = {}): Character {
    const id = this.begin().vec3(position, "position").number(yaw).tree(config).run("spawn").whole();
    return this.#character(id);
  }

  /** Returns the character with an ID, such as an event's, if there is one. */
  character(id: number): Character | undefined {
    return this.begin().number(id).run("hasCharacter").flag() ? this.#character(id) : undefined;
  }

  /** Returns a new list of the characters, in order of ID. */
  getCharacters(): Character[] {
    return readIds(this.begin().run("listCharacters")).map((id) => this.#character(id));
  }

  /**
   * Returns six numbers for each character, in order of ID: its ID, x, y, z, yaw, and 1 if it is grounded. For a
   * crowd that is quicker than reading each `state`. The array is reused while the count stays the same.
   */
  packCharacters(): Float64Array {
    const reply = this.begin().run("packCharacters");
    const length = PACKED_NUMBERS * reply.whole();
    if (this.#packed.length !== length) this.#packed = new Float64Array(length);
    return reply.numbers(this.#packed);
  }

  #character(id: number): Character {
    const character = this.#characters.get(id) ?? new Character(this, id);
    this.#characters.set(id, character);
    return character;
  }

  /** Adds a platform. Any number can share one shape. */
  addPlatform(shape: Level, config: PlatformConfig = {}): Platform {
    return this.#platform(this.begin().object(shape, "shape").tree(config).run("addPlatform").whole());
  }

  /** Returns a new list of the platforms, in order of ID. */
  getPlatforms(): Platform[] {
    return readIds(this.begin().run("listPlatforms")).map((id) => this.#platform(id));
  }

  #platform(id: number): Platform {
    const platform = this.#platforms.get(id) ?? new Platform(this, id);
    this.#platforms.set(id, platform);
    return platform;
  }

  /** Counts changes to the set of platforms, triggers and fields. While it stands still, `getPlatforms` does too. */
  get sceneryChanges(): number {
    return this.begin().run("sceneryChanges").number();
  }

  /** Adds a volume that reports "enter" and "exit", at any speed, and returns its ID. */
  addTrigger(config: TriggerConfig): number {
    return this.begin().tree(config).run("addTrigger").whole();
  }

  /** Adds a place with gravity of its own, and returns its ID. */
  addGravityField(config: GravityFieldConfig): number {
    return this.begin().tree(config).run("addGravityField").whole();
  }

  /** Takes a character or platform out of the world, or whatever has an ID, such as a trigger or gravity field. */
  remove(thing: Character | Platform | number): void {
    const id = (thing instanceof Character || thing instanceof Platform) && thing.world === this ? thing.id : thing;
    if (typeof id !== "number") throw mismatch("thing", thing, "an ID, or a character or platform of this world");
    this.begin().number(id).run("remove");
    this.#characters.delete(id);
    this.#platforms.delete(id);
  }

  gravityAt(point: Vec3Like, target: Vec3 = new Vector3()): Vec3 {
    return this.begin().vec3(point, "point").run("gravityAt").vec3(target);
  }

  /** Returns a hash of everything that can affect a later tick. It is the same as Go's. */
  hash(): string {
    return this.begin().run("hashWorld").hash();
  }

  /** Copies the world into a new snapshot, or without allocating into one that is given. */
  save(target = Snapshot.adopt(this.begin().make("newSnapshot"))): Snapshot {
    this.begin().object(target, "target").run("save");
    return target;
  }

  /** Puts the world back as it was saved, from this world or another with the same level and settings. */
  restore(snapshot: Snapshot): void {
    this.begin().object(snapshot, "snapshot").run("restore");
  }

  newJournal(): Journal {
    return new Journal(this.begin().make("newJournal"));
  }

  /** Does what a journal, from here or from Go, says was done to another world. Listeners do not hear it. */
  play(journal: Uint8Array): void {
    this.begin().bytes(journal, "journal").run("playJournal");
  }
}

function readIds(reply: Reply): number[] {
  return Array.from({ length: reply.whole() }, () => reply.whole());
}
