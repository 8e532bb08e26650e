import { AmbleError } from "../error.js";
import { Address, type Exports, Memory } from "./memory.js";
import { Reply } from "./reply.js";
import { Request } from "./request.js";

/** An object in a wasm module. Its number has a generation, so it never comes to stand for another. */
export class Handle {
  constructor(
    readonly engine: Engine,
    readonly number: number,
  ) {}
}

/** Returns what a call lists, in a new array. */
export function listed<T>(list: (source: Handle, into: T[]) => number, source: Handle): T[] {
  const items: T[] = [];
  list(source, items);
  return items;
}

/** One running wasm module. A call is `begin`, its arguments, and `run`; those in calls.ts do that. */
export class Engine {
  readonly memory: Memory;
  readonly #request: Request;
  readonly #reply: Reply;
  #crash: AmbleError | undefined;

  constructor(exports: Exports, digest: number) {
    exports._initialize();
    this.memory = new Memory(exports);
    if (this.memory.addresses[Address.digest] !== digest) {
      throw new AmbleError("the wasm has other calls than this package; build it with the same version of amble");
    }
    this.#request = new Request(this.memory);
    this.#reply = new Reply(this.memory);
  }

  get crashed(): boolean {
    return this.#crash !== undefined;
  }

  begin(): Request {
    if (this.#crash) throw this.#crash;
    return this.#request.reset();
  }

  /** Writes an object as the next argument. */
  pass(handle: Handle, name: string): void {
    this.own(handle, name);
    this.#request.handle(handle);
  }

  /** Refuses an object of another module. */
  own(handle: Handle, name: string): Handle {
    if (handle.engine !== this) throw new AmbleError(`${name}: was made before init() loaded another wasm`);
    return handle;
  }

  run(call: number): Reply {
    let ok: number;
    try {
      ok = this.memory.exports.amble_call(call, this.#request.dataBytes);
    } catch (cause) {
      // Go was cut off in the middle of something, as by running out of memory.
      this.#crash = new AmbleError("the wasm module crashed and cannot be used again", { cause });
      throw this.#crash;
    }
    this.memory.refresh();
    const reply = this.#reply.reset();
    if (!ok) throw new AmbleError(reply.text());
    return reply;
  }
}
