import { AmbleError } from "../error.js";
import type { Engine } from "./engine.js";
import type { Request } from "./request.js";

const DISPOSED = -1;

/** An object that a call has just made in wasm, for a `Resource` to take over. */
export class Made {
  constructor(
    readonly engine: Engine,
    readonly handle: number,
  ) {}
}

/** Something that holds memory in wasm until it is disposed. */
export abstract class Resource {
  /** @internal */
  readonly engine: Engine;
  readonly #kind: string;
  #handle: number;

  /** @internal */
  constructor(kind: string, made: Made) {
    this.engine = made.engine;
    this.#kind = kind;
    this.#handle = made.handle;
  }

  get disposed(): boolean {
    return this.#handle === DISPOSED;
  }

  /** Frees the memory. Doing so again does nothing; any other use throws. */
  dispose(): void {
    if (this.disposed) return;
    this.begin().run("dispose");
    this.#handle = DISPOSED;
  }

  /** @internal */
  get handle(): number {
    if (this.disposed) throw new AmbleError(`the ${this.#kind} has been disposed`);
    return this.#handle;
  }

  /** @internal Starts a call whose first argument is this object. */
  begin(): Request {
    return this.engine.begin().number(this.handle);
  }
}
