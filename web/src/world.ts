import { CharacterOf } from "./character.js";
import type {
  CharacterConfig,
  GravityFieldConfig,
  LadderConfig,
  PickupConfig,
  PlatformConfig,
  SurfaceConfig,
  TriggerConfig,
  WaterConfig,
  WorldSettings,
} from "./config.js";
import { mismatch } from "./error.js";
import { type EventKind, Listeners, type WorldListener } from "./events.js";
import { engine } from "./init.js";
import { Level } from "./level.js";
import { type Vec3, type Vec3Like, Vector3 } from "./math.js";
import { PickupOf } from "./pickup.js";
import { PlatformOf } from "./platform.js";
import { Querier } from "./query.js";
import { Journal, Snapshot } from "./snapshot.js";
import * as calls from "./wasm/calls.js";
import { Handle, listed } from "./wasm/engine.js";
import { handleOf } from "./wasm/resource.js";

export type Character = CharacterOf<World>;
export type Pickup = PickupOf<World>;
export type Platform = PlatformOf<World>;

/** A character as a scenario file has it: where it starts, and its settings. */
export type SpawnConfig = CharacterConfig & {
  /** Of the feet. If that is inside geometry, it is moved out. */
  position?: Vec3Like;
  /** Of the body and the look. */
  yaw?: number;
};

type WorldValues = { rate: number; gravity: [x: number, y: number, z: number] };

const PACKED_NUMBERS = 6;

/** Characters and platforms in a level, advanced one fixed tick at a time. */
export class World extends Querier {
  /** @internal */
  readonly listeners = new Listeners();
  readonly #characters = new Map<number, Character>();
  readonly #platforms = new Map<number, Platform>();
  readonly #placements: calls.Placement[] = [];
  readonly #contacts: calls.Contact[] = [];
  #packed = new Float64Array();

  constructor(level: Level, settings: WorldSettings = {}) {
    super(
      "world",
      level instanceof Handle ? level : calls.worldNew(engine().own(handleOf(level, "level"), "level"), settings),
    );
  }

  /** @internal */
  static adopt(handle: Handle): World {
    return new World(handle as never);
  }

  /** How many steps have been made. */
  get tick(): number {
    return calls.worldTick(this.handle);
  }

  getSettings(): WorldValues {
    return calls.worldSettings(this.handle) as WorldValues;
  }

  /** Returns the level, which for a client is the server's. */
  getLevel(): Level {
    return Level.adopt(calls.worldLevel(this.handle));
  }

  /** Simulates one tick with the inputs that were set since the last. A `Loop` does this for you. */
  step(): void {
    calls.worldStep(this.handle);
    this.listeners.emit(calls.worldEvents, this.handle);
  }

  /** Returns a new list of what each locomotion event of the last step did. */
  getOutcomes(): calls.Outcome[] {
    return listed(calls.worldOutcomes, this.handle);
  }

  /** Calls a listener after each step, for each event of a kind. Returns a function that stops it. */
  on(kind: EventKind | "any", listener: WorldListener): () => void {
    return this.listeners.add(kind, listener);
  }

  /**
   * Calls a function for each thing that a character with a `mass` pressed against or stood on in the last step.
   * A physics engine answers by applying the impulse at the point. The next call reuses the objects.
   */
  forEachContact(visit: (contact: Readonly<calls.Contact>) => void): void {
    const count = calls.worldContacts(this.handle, this.#contacts);
    for (let i = 0; i < count; i++) visit(this.#contacts[i]);
  }

  spawn({ position = [0, 0, 0], yaw = 0, ...config }: SpawnConfig = {}): Character {
    const id = calls.characterSpawn(this.handle, position, yaw, config);
    return this.#character(id);
  }

  /** Returns the character with an ID, such as an event's, if there is one. */
  character(id: number): Character | undefined {
    return calls.characterExists(this.handle, id) ? this.#character(id) : undefined;
  }

  /** Returns a new list of the characters, in order of ID. */
  getCharacters(): Character[] {
    return listed(calls.worldCharacters, this.handle).map((id) => this.#character(id));
  }

  /**
   * Returns six numbers for each character, in order of ID: its ID, x, y, z, yaw, and 1 if it is grounded. For a
   * crowd that is quicker than reading each `state`. The array is reused while the count stays the same.
   */
  packCharacters(): Float64Array {
    const count = calls.worldPlacements(this.handle, this.#placements);
    if (this.#packed.length !== PACKED_NUMBERS * count) this.#packed = new Float64Array(PACKED_NUMBERS * count);
    const packed = this.#packed;
    for (let i = 0, at = 0; i < count; i++) {
      const { id, position, yaw, grounded } = this.#placements[i];
      packed[at++] = id;
      packed[at++] = position.x;
      packed[at++] = position.y;
      packed[at++] = position.z;
      packed[at++] = yaw;
      packed[at++] = grounded ? 1 : 0;
    }
    return packed;
  }

  #character(id: number): Character {
    const character = this.#characters.get(id) ?? new CharacterOf(this, id);
    this.#characters.set(id, character);
    return character;
  }

  /** Adds a platform. Any number can share one shape. */
  addPlatform(shape: Level, config: PlatformConfig = {}): Platform {
    return this.#platform(calls.worldAddPlatform(this.handle, handleOf(shape, "shape"), config));
  }

  /** Returns a new list of the platforms, in order of ID. */
  getPlatforms(): Platform[] {
    return listed(calls.worldPlatforms, this.handle).map((id) => this.#platform(id));
  }

  #platform(id: number): Platform {
    const platform = this.#platforms.get(id) ?? new PlatformOf(this, id);
    this.#platforms.set(id, platform);
    return platform;
  }

  /** Counts changes to the set of platforms, triggers and fields. While it stands still, `getPlatforms` does too. */
  get sceneryChanges(): number {
    return calls.worldSceneryChanges(this.handle);
  }

  /** Adds a volume that reports "enter" and "exit", at any speed, and returns its ID. */
  addTrigger(config: TriggerConfig): number {
    return calls.worldAddTrigger(this.handle, config);
  }

  /** Adds a volume that characters claim by touching it. The winner reports "claim". */
  addPickup(config: PickupConfig): Pickup {
    return new PickupOf(this, calls.worldAddPickup(this.handle, config));
  }

  /** Returns a new list of the pickups, in order of ID. */
  getPickups(): Pickup[] {
    return listed(calls.worldPickups, this.handle).map((id) => new PickupOf(this, id));
  }

  /**
   * Puts off the commands that `give` gives, until just before the step that makes a later tick. They are tried now
   * and undone, so a spawn has its ID at once, and if one throws none is kept. Returns an ID for each, which `remove`
   * takes to cancel it.
   */
  at(tick: number, give: () => void): number[] {
    calls.worldBeginAt(this.handle, tick);
    let given = false;
    try {
      if ((give() as unknown) instanceof Promise) throw mismatch("give", give, "a function that is not async");
      given = true;
    } finally {
      calls.worldEndAt(this.handle, given);
    }
    return listed(calls.worldPutOff, this.handle);
  }

  /** Adds a place with gravity of its own, and returns its ID. */
  addGravityField(config: GravityFieldConfig): number {
    return calls.worldAddGravityField(this.handle, config);
  }

  /** Adds something to climb, and returns its ID. */
  addLadder(config: LadderConfig): number {
    return calls.worldAddLadder(this.handle, config);
  }

  /** Adds a place to swim, and returns its ID. */
  addWater(config: WaterConfig): number {
    return calls.worldAddWater(this.handle, config);
  }

  /** Gives a surface name its behaviour, and returns an ID. */
  addSurface(config: SurfaceConfig): number {
    return calls.worldAddSurface(this.handle, config);
  }

  /** Takes a character or platform out of the world, or whatever has an ID, such as a trigger or gravity field. */
  remove(thing: Character | Platform | Pickup | number): void {
    const known = thing instanceof CharacterOf || thing instanceof PlatformOf || thing instanceof PickupOf;
    const id = known && thing.world === this ? thing.id : thing;
    if (typeof id !== "number") throw mismatch("thing", thing, "an ID, or a character or platform of this world");
    calls.worldRemove(this.handle, id);
    this.#characters.delete(id);
    this.#platforms.delete(id);
  }

  gravityAt(point: Vec3Like, target: Vec3 = new Vector3()): Vec3 {
    return calls.worldGravityAt(this.handle, point, target);
  }

  /** Returns a hash of everything that can affect a later tick. It is the same as Go's. */
  hash(): string {
    return calls.worldHash(this.handle);
  }

  /** Copies the world into a new snapshot, or without allocating into one that is given. */
  save(target = Snapshot.adopt(calls.snapshotNew(this.handle.engine))): Snapshot {
    calls.worldSave(this.handle, handleOf(target, "target"));
    return target;
  }

  /** Puts the world back as it was saved, from this world or another with the same level and settings. */
  restore(snapshot: Snapshot): void {
    calls.worldRestore(this.handle, handleOf(snapshot, "snapshot"));
  }

  /** `restore` for a saved game or a new round: the events that follow are new, not replayed. */
  load(snapshot: Snapshot): void {
    calls.worldLoad(this.handle, handleOf(snapshot, "snapshot"));
  }

  newJournal(): Journal {
    return new Journal(calls.journalNew(this.handle));
  }

  /** Does what a journal, from here or from Go, says was done to another world. Listeners do not hear it. */
  play(journal: Uint8Array): void {
    calls.worldPlay(this.handle, journal);
  }
}
