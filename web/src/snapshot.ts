import { engine } from "./init.js";
import { type Made, Resource } from "./wasm/resource.js";

/** A world at one moment, without its level. `World.save` makes one. */
export class Snapshot extends Resource {
  private constructor(made: Made) {
    super("snapshot", made);
  }

  /** @internal */
  static adopt(made: Made): Snapshot {
    return new Snapshot(made);
  }

  /** Reads what `toBytes`, or Go's `Snapshot.MarshalBinary`, wrote. */
  static fromBytes(data: Uint8Array): Snapshot {
    return new Snapshot(engine().begin().bytes(data, "data").make("decodeSnapshot"));
  }

  get tick(): number {
    return this.begin().run("snapshotTick").whole();
  }

  /** Returns a versioned, checksummed form that later versions can read. */
  toBytes(): Uint8Array {
    return this.begin().run("encodeSnapshot").bytes();
  }

  /** Names the first character and field that differ, if any do. */
  diff(other: Snapshot): string | undefined {
    const reply = this.begin().object(other, "other").run("diffSnapshots");
    return reply.flag() ? reply.text() : undefined;
  }
}

/** Notes everything that is done to a world, until it is disposed. `World.newJournal` makes one. */
export class Journal extends Resource {
  /** @internal */
  constructor(made: Made) {
    super("journal", made);
  }

  /** Returns what has been noted since the last take, for `World.play` here or in Go. */
  take(): Uint8Array {
    return this.begin().run("takeJournal").bytes();
  }
}
