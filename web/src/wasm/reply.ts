import type { Pose, Quat, Vec2, Vec3 } from "../math.js";
import { Address, type Memory } from "./memory.js";
import { readCount, readTree } from "./tree.js";

const CACHED_TEXTS = 1024;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The results of a call, read straight from wasm's memory. They are good until the next call. */
export class Reply {
  /** The index in `memory.floats` of the next number. */
  next = 0;
  #nextByte = 0;
  /** Names come back on every frame, and decoding makes garbage. */
  readonly #texts = Array.from({ length: CACHED_TEXTS }, () => ({ bytes: new Uint8Array(), text: "" }));

  constructor(readonly memory: Memory) {}

  reset(): this {
    this.next = this.memory.addresses[Address.results] >>> 3;
    this.#nextByte = this.memory.addresses[Address.output];
    return this;
  }

  /** Reads a count or an ID, as an integer that V8 need not box. */
  whole(): number {
    return this.memory.floats[this.next++] >>> 0;
  }

  /** Reads an index, which may be -1. */
  index(): number {
    return this.memory.floats[this.next++] | 0;
  }

  flag(): boolean {
    return this.memory.floats[this.next++] !== 0;
  }

  #take(count: number): number {
    this.next += count;
    return this.next - count;
  }

  /** Reads into an array if that is as long as the list, and otherwise into a new one. */
  numberList(reused?: Float64Array): Float64Array {
    const length = this.whole();
    const into = reused?.length === length ? reused : new Float64Array(length);
    const { floats } = this.memory;
    const at = this.#take(into.length);
    for (let i = 0; i < into.length; i++) into[i] = floats[at + i];
    return into;
  }

  vec2<T extends Vec2>(into: T): T {
    const { floats } = this.memory;
    const at = this.#take(2);
    into.x = floats[at];
    into.y = floats[at + 1];
    return into;
  }

  vec3<T extends Vec3>(into: T): T {
    const { floats } = this.memory;
    const at = this.#take(3);
    into.x = floats[at];
    into.y = floats[at + 1];
    into.z = floats[at + 2];
    return into;
  }

  quat(into: Quat): Quat {
    const { floats } = this.memory;
    const at = this.#take(4);
    into.x = floats[at];
    into.y = floats[at + 1];
    into.z = floats[at + 2];
    into.w = floats[at + 3];
    return into;
  }

  pose(into: Pose): Pose {
    this.vec3(into.position);
    this.quat(into.rotation);
    return into;
  }

  /** Reads a hash as the 16 hexadecimal digits that the command line prints. */
  hash(): string {
    return [this.whole(), this.whole()].map((half) => half.toString(16).padStart(8, "0")).join("");
  }

  byte(): number {
    return this.memory.bytes[this.#nextByte++];
  }

  count(): number {
    return readCount(this);
  }

  /** Returns a copy. */
  raw(length: number): Uint8Array<ArrayBuffer> {
    this.#nextByte += length;
    return this.memory.bytes.slice(this.#nextByte - length, this.#nextByte);
  }

  bytes(): Uint8Array<ArrayBuffer> {
    return this.raw(this.count());
  }

  text(): string {
    const length = this.count();
    if (length === 0) return "";
    const { bytes } = this.memory;
    const start = this.#nextByte;
    let slot = 0;
    for (let i = 0; i < length; i++) slot = (slot * 31 + bytes[start + i]) % CACHED_TEXTS;

    const cached = this.#texts[slot];
    let same = cached.bytes.length === length;
    for (let i = 0; same && i < length; i++) same = cached.bytes[i] === bytes[start + i];
    if (!same) {
      cached.bytes = bytes.slice(start, start + length);
      cached.text = decoder.decode(cached.bytes);
    }
    this.#nextByte += length;
    return cached.text;
  }

  tree(): unknown {
    return readTree(this);
  }
}
