import { AmbleError } from "../error.js";

/** What package bridge exports. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  amble_addresses(): number;
  amble_reserve(numbers: number, bytes: number): number;
  amble_call(index: number, dataBytes: number): number;
}

/** The words of `addresses` in package bridge. */
export const Address = { digest: 0, numbers: 1, numberRoom: 2, data: 3, dataRoom: 4, results: 5, output: 6 } as const;

/** Views of wasm's memory. Growth detaches them, so they must not be kept across a call. */
export class Memory {
  bytes = new Uint8Array();
  floats = new Float64Array();
  addresses = new Uint32Array();
  readonly #addressesAt: number;

  constructor(readonly exports: Exports) {
    this.#addressesAt = exports.amble_addresses() >>> 0;
    this.refresh();
  }

  refresh(): void {
    if (this.bytes.length > 0) return;
    const { buffer } = this.exports.memory;
    this.bytes = new Uint8Array(buffer);
    this.floats = new Float64Array(buffer);
    this.addresses = new Uint32Array(buffer, this.#addressesAt, Address.output + 1);
  }

  /** Makes room for a call's arguments, which may move them. */
  reserve(numbers: number, bytes: number): void {
    if (numbers <= this.addresses[Address.numberRoom] && bytes <= this.addresses[Address.dataRoom]) return;
    const size = Math.max(numbers * Float64Array.BYTES_PER_ELEMENT, bytes);
    const reserved = size < 2 ** 31 && this.exports.amble_reserve(numbers, bytes);
    this.refresh();
    if (!reserved) throw new AmbleError(`the data is ${size} bytes or more; the limit for one call is 256 MiB`);
  }
}
