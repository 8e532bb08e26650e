import { AmbleError } from "../error.js";
import { Address, type Exports, Memory } from "./memory.js";
import { Reply } from "./reply.js";
import { Request } from "./request.js";

/** Must equal `protocol` in package bridge. */
const PROTOCOL = 1;
const LIST_CALLS = 0;

/** One running wasm module. */
export class Engine {
  readonly memory: Memory;
  readonly #request: Request;
  readonly #reply: Reply;
  readonly #calls = new Map([["calls", LIST_CALLS]]);
  #crash: AmbleError | undefined;

  constructor(exports: Exports) {
    exports._initialize();
    this.memory = new Memory(exports);
    const protocol = this.memory.addresses[Address.protocol];
    if (protocol !== PROTOCOL) {
      throw new AmbleError(
        `the wasm speaks protocol ${protocol} and this package ${PROTOCOL}; build it with the same version of amble`,
      );
    }
    this.#request = new Request(this, this.memory);
    this.#reply = new Reply(this.memory);
    const names = this.begin().run("calls");
    for (let i = 0, count = names.whole(); i < count; i++) this.#calls.set(names.text(), i);
  }

  begin(): Request {
    if (this.#crash) throw this.#crash;
    return this.#request.reset();
  }

  run(name: string, dataBytes: number): Reply {
    const index = this.#calls.get(name);
    if (index === undefined) throw new AmbleError(`the wasm lacks ${name}; build it with the same version of amble`);
    let ok: number;
    try {
      ok = this.memory.exports.amble_call(index, dataBytes);
    } catch (cause) {
      // Go was cut off in the middle of something, as by running out of memory.
      this.#crash = new AmbleError(`the wasm module crashed in ${name} and cannot be used again`, { cause });
      throw this.#crash;
    }
    this.memory.refresh();
    const reply = this.#reply.reset();
    if (!ok) throw new AmbleError(reply.text());
    return reply;
  }
}
