import { AmbleError, mismatch } from "../error.js";
import * as calls from "./calls.js";
import type { Handle } from "./engine.js";

/** Frees what nobody can reach any more. It runs between tasks, so never within a call. */
const collected = new FinalizationRegistry<Handle>((handle) => {
  if (!handle.engine.crashed) calls.dispose(handle);
});

/** Something that holds memory in wasm until it is disposed or, failing that, collected. */
export abstract class Resource {
  readonly #kind: string;
  #handle: Handle | undefined;

  /** @internal */
  constructor(kind: string, handle: Handle) {
    this.#kind = kind;
    this.#handle = handle;
    collected.register(this, handle, this);
  }

  get disposed(): boolean {
    return this.#handle === undefined;
  }

  /** Frees the memory now. Doing so again does nothing; any other use throws. */
  dispose(): void {
    if (!this.#handle) return;
    collected.unregister(this);
    calls.dispose(this.#handle);
    this.#handle = undefined;
  }

  /** @internal */
  get handle(): Handle {
    if (!this.#handle) throw new AmbleError(`the ${this.#kind} has been disposed`);
    return this.#handle;
  }
}

/** @internal Returns the handle of an argument, which may be anything. */
export function handleOf(resource: Resource, name: string): Handle {
  if (!(resource instanceof Resource)) throw mismatch(name, resource, "an object that amble made");
  return resource.handle;
}
