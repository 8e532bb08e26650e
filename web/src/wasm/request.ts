import { keyCheck, mismatch } from "../error.js";
import { type PoseLike, Quaternion, type QuatLike, type Vec2Like, type Vec3Like, Vector2, Vector3 } from "../math.js";
import { Address, type Memory } from "./memory.js";
import { writeTree } from "./tree.js";

const NO_ROTATION: QuatLike = [0, 0, 0, 1];
const A_VEC2 = "[x, y] or {x, y}";
const A_VEC3 = "[x, y, z] or {x, y, z}";
const A_QUAT = "[x, y, z, w] or {x, y, z, w}";
/** More numbers than the arguments of any call have outside its lists. */
const SPARE_NUMBERS = 1024;
const ASCII = 0x80;
const encoder = new TextEncoder();

const checkPose = keyCheck<PoseLike>("pose", { position: true, rotation: true });
const isList = (value: unknown): value is readonly number[] => Array.isArray(value);

/** The arguments of a call, written straight into wasm's memory. An engine reuses one for every call. */
export class Request {
  #next = 0;
  dataBytes = 0;

  constructor(private readonly memory: Memory) {}

  reset(): this {
    this.#next = this.#first();
    this.dataBytes = 0;
    return this;
  }

  #first(): number {
    return this.memory.addresses[Address.numbers] >>> 3;
  }

  /** Makes room for some numbers of a list, and for whatever follows it. */
  makeRoom(numbers = 0): void {
    const written = this.#next - this.#first();
    this.memory.reserve(written + numbers + SPARE_NUMBERS, this.dataBytes);
    this.#next = this.#first() + written;
  }

  number(x: number): this {
    this.memory.floats[this.#next++] = x;
    return this;
  }

  flag(on: boolean | undefined): this {
    return this.number(on ? 1 : 0);
  }

  /** Writes a set of buttons, which `|` makes negative if it has the last. */
  buttons(bits: number): this {
    return this.number(bits < 0 ? bits >>> 0 : bits);
  }

  handle(handle: { readonly number: number }): void {
    this.memory.floats[this.#next++] = handle.number;
  }

  /** Writes a name as its index. */
  choice(value: string, names: readonly string[], name: string): this {
    const index = names.indexOf(value);
    if (index < 0) throw mismatch(name, value, `one of ${names.join(", ")}`);
    return this.number(index);
  }

  /** Writes how long a list is, and returns that. */
  length(list: ArrayLike<unknown>, name: string): number {
    if (!Array.isArray(list)) throw mismatch(name, list, "a list");
    this.number(list.length);
    return list.length;
  }

  numberList(numbers: ArrayLike<number>, name: string): void {
    if (!ArrayBuffer.isView(numbers) && !isList(numbers)) throw mismatch(name, numbers, "an array of numbers");
    this.number(numbers.length).makeRoom(numbers.length);
    this.memory.floats.set(numbers, this.#next);
    this.#next += numbers.length;
  }

  vec2(v: Vec2Like, name: string): this {
    if (v instanceof Vector2) return this.#own2(v);
    if (isList(v)) return this.#list(v, 2, name, A_VEC2);
    if (typeof v?.y !== "number") throw mismatch(name, v, A_VEC2);
    const { floats } = this.memory;
    floats[this.#next++] = v.x;
    floats[this.#next++] = v.y;
    return this;
  }

  vec3(v: Vec3Like, name: string): this {
    if (v instanceof Vector3) return this.#own3(v);
    if (isList(v)) return this.#list(v, 3, name, A_VEC3);
    if (typeof v?.z !== "number") throw mismatch(name, v, A_VEC3);
    const { floats } = this.memory;
    floats[this.#next++] = v.x;
    floats[this.#next++] = v.y;
    floats[this.#next++] = v.z;
    return this;
  }

  quat(q: QuatLike, name: string): this {
    if (q instanceof Quaternion) return this.#own4(q);
    if (isList(q)) return this.#list(q, 4, name, A_QUAT);
    if (typeof q?.w !== "number") throw mismatch(name, q, A_QUAT);
    const { floats } = this.memory;
    floats[this.#next++] = q.x;
    floats[this.#next++] = q.y;
    floats[this.#next++] = q.z;
    floats[this.#next++] = q.w;
    return this;
  }

  // V8 boxes the numbers that one line reads from objects of several classes, so ours get lines of their own.

  #own2(v: Vector2): this {
    this.memory.floats[this.#next++] = v.x;
    this.memory.floats[this.#next++] = v.y;
    return this;
  }

  #own3(v: Vector3): this {
    this.memory.floats[this.#next++] = v.x;
    this.memory.floats[this.#next++] = v.y;
    this.memory.floats[this.#next++] = v.z;
    return this;
  }

  #own4(q: Quaternion): this {
    this.memory.floats[this.#next++] = q.x;
    this.memory.floats[this.#next++] = q.y;
    this.memory.floats[this.#next++] = q.z;
    this.memory.floats[this.#next++] = q.w;
    return this;
  }

  #list(list: readonly number[], length: number, name: string, want: string): this {
    if (list.length !== length) throw mismatch(name, list, want);
    for (let i = 0; i < length; i++) this.memory.floats[this.#next++] = list[i];
    return this;
  }

  pose(pose: PoseLike, name: string): this {
    this.vec3(pose?.position, name);
    // Only a misspelt rotation could pass unnoticed, so an object with both may have other fields too.
    if (pose.rotation === undefined) checkPose(pose);
    return this.quat(pose.rotation ?? NO_ROTATION, name);
  }

  /** Claims bytes of data and returns their address. Memory may have grown afterwards. */
  #claim(bytes: number): number {
    this.dataBytes += bytes;
    this.memory.reserve(0, this.dataBytes);
    return this.memory.addresses[Address.data] + this.dataBytes - bytes;
  }

  byte(value: number): this {
    const at = this.#claim(1);
    this.memory.bytes[at] = value;
    return this;
  }

  /** Writes seven bits to a byte, lowest first. */
  count(value: number): this {
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.byte((rest & 0x7f) | 0x80);
    return this.byte(rest);
  }

  raw(data: Uint8Array): this {
    const at = this.#claim(data.length);
    this.memory.bytes.set(data, at);
    return this;
  }

  bytes(data: Uint8Array, name: string): this {
    if (!(data instanceof Uint8Array)) throw mismatch(name, data, "a Uint8Array");
    return this.count(data.length).raw(data);
  }

  text(text: string, name: string): this {
    if (typeof text !== "string") throw mismatch(name, text, "text");
    // Names are passed on every frame, and encoding makes garbage.
    for (let i = 0; i < text.length; i++)
      if (text.charCodeAt(i) >= ASCII) return this.bytes(encoder.encode(text), name);
    const at = this.count(text.length).#claim(text.length);
    for (let i = 0; i < text.length; i++) this.memory.bytes[at + i] = text.charCodeAt(i);
    return this;
  }

  /** Writes settings for Go to check. */
  tree(value: unknown): this {
    writeTree(this, value);
    return this;
  }
}
