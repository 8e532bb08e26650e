import { engine } from "./init.js";
import * as calls from "./wasm/calls.js";
import type { Handle } from "./wasm/engine.js";
import { handleOf, Resource } from "./wasm/resource.js";

/** A world at one moment, without its level. `World.save` makes one. */
export class Snapshot extends Resource {
  private constructor(handle: Handle) {
    super("snapshot", handle);
  }

  /** @internal */
  static adopt(handle: Handle): Snapshot {
    return new Snapshot(handle);
  }

  /** Reads what `toBytes`, or Go's `Snapshot.MarshalBinary`, wrote. */
  static fromBytes(data: Uint8Array): Snapshot {
    return new Snapshot(calls.snapshotDecode(engine(), data));
  }

  get tick(): number {
    return calls.snapshotTick(this.handle);
  }

  /** Returns a versioned, checksummed form that later versions can read. */
  toBytes(): Uint8Array {
    return calls.snapshotEncode(this.handle);
  }

  /** Names the first character and field that differ, if any do. */
  diff(other: Snapshot): string | undefined {
    return calls.snapshotDiff(this.handle, handleOf(other, "other")) || undefined;
  }
}

/** Notes everything that is done to a world, until it is disposed. `World.newJournal` makes one. */
export class Journal extends Resource {
  /** @internal */
  constructor(handle: Handle) {
    super("journal", handle);
  }

  /** Returns what has been noted since the last take, for `World.play` here or in Go. */
  take(): Uint8Array {
    calls.journalTake(this.handle);
    return calls.journalTaken(this.handle);
  }
}
