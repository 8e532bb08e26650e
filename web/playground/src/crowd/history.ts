import type { Snapshot, World } from "amble";

const TICKS_APART = 4;
const SECONDS_KEPT = 5;
/** Times faster than it happened. */
const REWIND_SPEED = 2;

/** The last seconds of a world, as snapshots, which it can play backward. */
export class History {
  readonly #world: World;
  readonly #interval: number;
  /** Oldest first. */
  readonly #kept: Snapshot[] = [];
  readonly #spare: Snapshot[] = [];
  /** While it rewinds: the seconds that it has yet to take back on this frame. */
  #owed: number | undefined;

  constructor(world: World) {
    this.#world = world;
    this.#interval = TICKS_APART / world.getSettings().rate;
  }

  get rewinding(): boolean {
    return this.#owed !== undefined;
  }

  /** Call it after each step. */
  record(): void {
    if (this.#world.tick % TICKS_APART !== 0) return;
    const full = this.#kept.length * this.#interval >= SECONDS_KEPT;
    this.#kept.push(this.#world.save(full ? this.#kept.shift() : this.#spare.pop()));
  }

  rewind(): void {
    this.#owed ??= 0;
  }

  /** Takes the world back by a frame if it is rewinding, and reports whether it is. */
  playBack(seconds: number): boolean {
    if (this.#owed === undefined) return false;
    this.#owed += REWIND_SPEED * seconds;
    const count = Math.floor(this.#owed / this.#interval);
    const undone = this.#kept.splice(Math.max(0, this.#kept.length - count));
    if (undone.length > 0) this.#world.restore(undone[0]);
    this.#spare.push(...undone);
    this.#owed = this.#kept.length > 0 ? this.#owed - count * this.#interval : undefined;
    return true;
  }

  dispose(): void {
    for (const snapshot of [...this.#kept, ...this.#spare]) snapshot.dispose();
  }
}
