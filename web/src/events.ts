import { joined, mismatch } from "./error.js";
import * as calls from "./wasm/calls.js";
import type { Handle } from "./wasm/engine.js";

export type EventKind = calls.EventKind;

/** Something that happened to a character. The object is reused: copy what you keep. */
export type WorldEvent = Readonly<calls.WorldEvent>;

export type WorldListener = (event: WorldEvent) => void;

const KINDS = calls.EVENT_KIND_NAMES;

/** @internal */
export class Listeners {
  /** Replaced, never changed, so that a listener may add or remove one. */
  #listeners: readonly { kind: EventKind | "any"; listener: WorldListener }[] = [];
  /** One for each round of events that is being handed out, since a listener may step the world. */
  readonly #pools: calls.WorldEvent[][] = [];
  #depth = 0;

  add(kind: EventKind | "any", listener: WorldListener): () => void {
    if (kind !== "any" && !KINDS.includes(kind)) throw mismatch("kind", kind, `one of any, ${KINDS.join(", ")}`);
    if (typeof listener !== "function") throw mismatch("listener", listener, "a function");
    const entry = { kind, listener };
    this.#listeners = [...this.#listeners, entry];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
    };
  }

  /** Hands out the events that a call lists. */
  emit(list: typeof calls.worldEvents, source: Handle): void {
    if (this.#listeners.length === 0) return;
    this.#pools[this.#depth] ??= [];
    const events = this.#pools[this.#depth];
    const count = list(source, events);
    this.#depth++;
    let thrown: unknown[] | undefined;
    for (let i = 0; i < count; i++) thrown = this.#announce(events[i], thrown);
    this.#depth--;
    if (thrown) throw joined(thrown);
  }

  /** A listener that throws costs no other its events, so its error is returned, with the earlier ones. */
  #announce(event: WorldEvent, thrown: unknown[] | undefined): unknown[] | undefined {
    const listeners = this.#listeners;
    for (let i = 0; i < listeners.length; i++) {
      const { kind, listener } = listeners[i];
      try {
        if (kind === event.kind || kind === "any") listener(event);
      } catch (error) {
        thrown ??= [];
        thrown.push(error);
      }
    }
    return thrown;
  }
}
