import { mismatch } from "./error.js";
import type { Reply } from "./wasm/reply.js";

const KINDS = [
  "jump",
  "land",
  "teleport",
  "select",
  "invalid_target",
  "action",
  "out_of_bounds",
  "enter",
  "exit",
  "start",
  "stop",
  "crush",
  "stuck",
  "custom",
] as const;

export type EventKind = (typeof KINDS)[number];

/** Something that happened to a character. The object is reused: copy what you keep. */
export interface WorldEvent {
  readonly kind: EventKind;
  readonly tick: number;
  /** The character's ID. */
  readonly character: number;
  /** The ID of the trigger entered or left, or of the platform landed on or crushed by. */
  readonly other: number;
  /** Of the ability, the trigger or the custom event. */
  readonly name: string;
  /** For "land", the speed of the fall; for "action", the action; for "custom", what the ability gave. */
  readonly value: number;
  /** Marks a tick that was simulated before a restore. Skip these, and a sound plays once. */
  readonly replayed: boolean;
}

export type WorldListener = (event: WorldEvent) => void;

class PooledEvent implements WorldEvent {
  kind: EventKind = "jump";
  tick = 0;
  character = 0;
  other = 0;
  name = "";
  value = 0;
  replayed = false;

  read(reply: Reply): void {
    this.kind = reply.text() as EventKind;
    this.name = reply.text();
    this.tick = reply.whole();
    this.character = reply.whole();
    this.other = reply.whole();
    this.value = reply.number();
    this.replayed = reply.flag();
  }
}

/** @internal */
export class Listeners {
  /** Replaced, never changed, so that a listener may add or remove one. */
  #listeners: readonly { kind: EventKind | "any"; listener: WorldListener }[] = [];
  readonly #pool: PooledEvent[] = [];
  /** The pool's events below this are still being handed out, since a listener may step the world. */
  #inUse = 0;

  add(kind: EventKind | "any", listener: WorldListener): () => void {
    if (kind !== "any" && !KINDS.includes(kind)) throw mismatch("kind", kind, `one of any, ${KINDS.join(", ")}`);
    if (typeof listener !== "function") throw mismatch("listener", listener, "a function");
    const entry = { kind, listener };
    this.#listeners = [...this.#listeners, entry];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
    };
  }

  /** Hands out the events in a reply. It reads them all first, since a listener's calls overwrite it. */
  emit(reply: Reply): void {
    if (this.#listeners.length === 0) return;
    const start = this.#inUse;
    const end = start + reply.whole();
    while (this.#pool.length < end) this.#pool.push(new PooledEvent());
    for (let i = start; i < end; i++) this.#pool[i].read(reply);
    this.#inUse = end;
    try {
      for (let i = start; i < end; i++) this.#announce(this.#pool[i]);
    } finally {
      this.#inUse = start;
    }
  }

  #announce(event: WorldEvent): void {
    const listeners = this.#listeners;
    for (let i = 0; i < listeners.length; i++) {
      const { kind, listener } = listeners[i];
      if (kind === event.kind || kind === "any") listener(event);
    }
  }
}
