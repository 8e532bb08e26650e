// These need the larger module: `await init(EXTRAS_WASM)`.

import { engine } from "./init.js";
import * as calls from "./wasm/calls.js";
import { handleOf, Resource } from "./wasm/resource.js";
import { World } from "./world.js";

/** Records a world, with its level, for a `Replay`, for Go or for `amble replay`. It needs `EXTRAS_WASM`. */
export class Recorder extends Resource {
  constructor(world: World) {
    super("recorder", calls.recorderNew(handleOf(world, "world")));
  }

  /** Writes the last step. Call it after every step; with a `Loop`, in `afterStep`. */
  record(): void {
    calls.recorderRecord(this.handle);
  }

  /** Returns the whole recording, and disposes of the recorder. */
  finish(): Uint8Array {
    calls.recorderFinish(this.handle);
    const bytes = calls.recorderBytes(this.handle);
    this.dispose();
    return bytes;
  }
}

/** Simulates a recording again, and compares each tick with what was recorded. It needs `EXTRAS_WASM`. */
export class Replay extends Resource {
  /** At the tick that was last played. It can be read and listened to, but not changed. */
  readonly world: World;
  readonly #status = new calls.ReplayStatus();

  constructor(recording: Uint8Array) {
    super("replay", calls.replayOpen(engine(), recording));
    this.world = World.adopt(calls.replayWorld(this.handle));
  }

  /** The first and the last tick of the world that is being played. */
  get firstTick(): number {
    return calls.replayRead(this.handle, this.#status).firstTick;
  }

  get lastTick(): number {
    return calls.replayRead(this.handle, this.#status).lastTick;
  }

  /** Plays the next tick, and reports whether there was one. It throws where a recording is cut short or damaged. */
  step(): boolean {
    const played = calls.replayStep(this.handle);
    if (played) this.world.listeners.emit(calls.worldEvents, this.world.handle);
    return played;
  }

  /** Goes to a tick, forward or back. */
  seek(tick: number): void {
    calls.replaySeek(this.handle, tick);
  }

  /** The first tick since the start or the last seek that came out differently, if one did. */
  get divergedAt(): number | undefined {
    const { diverged, divergedAt } = calls.replayRead(this.handle, this.#status);
    return diverged ? divergedAt : undefined;
  }

  override dispose(): void {
    this.world.dispose();
    super.dispose();
  }
}
