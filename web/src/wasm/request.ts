import { AmbleError, mismatch } from "../error.js";
import type { PoseLike, QuatLike, Vec2Like, Vec3Like } from "../math.js";
import type { Engine } from "./engine.js";
import { Address, type Memory } from "./memory.js";
import type { Reply } from "./reply.js";
import { Made, Resource } from "./resource.js";
import { writeTree } from "./tree.js";

const NO_ROTATION: QuatLike = [0, 0, 0, 1];
const ASCII = 0x80;
const encoder = new TextEncoder();

const isList = (value: unknown): value is readonly number[] => Array.isArray(value);

/** The arguments of a call, written straight into wasm's memory. An engine reuses one for every call. */
export class Request {
  #next = 0;
  #dataBytes = 0;

  constructor(
    private readonly engine: Engine,
    private readonly memory: Memory,
  ) {}

  reset(): this {
    this.#next = this.memory.addresses[Address.numbers] >>> 3;
    this.#dataBytes = 0;
    return this;
  }

  run(name: string): Reply {
    return this.engine.run(name, this.#dataBytes);
  }

  /** Runs a call that makes an object. */
  make(name: string): Made {
    return new Made(this.engine, this.run(name).whole());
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

  object(resource: Resource, name: string): this {
    if (!(resource instanceof Resource)) throw mismatch(name, resource, "an object that amble made");
    if (resource.engine !== this.engine) throw new AmbleError(`${name}: was made before init() loaded another wasm`);
    return this.number(resource.handle);
  }

  vec2(v: Vec2Like, name: string): this {
    if (isList(v) ? v.length !== 2 : typeof v?.y !== "number") throw mismatch(name, v, "[x, y] or {x, y}");
    const { floats } = this.memory;
    floats[this.#next++] = isList(v) ? v[0] : v.x;
    floats[this.#next++] = isList(v) ? v[1] : v.y;
    return this;
  }

  vec3(v: Vec3Like, name: string): this {
    if (isList(v) ? v.length !== 3 : typeof v?.z !== "number") throw mismatch(name, v, "[x, y, z] or {x, y, z}");
    const { floats } = this.memory;
    floats[this.#next++] = isList(v) ? v[0] : v.x;
    floats[this.#next++] = isList(v) ? v[1] : v.y;
    floats[this.#next++] = isList(v) ? v[2] : v.z;
    return this;
  }

  quat(q: QuatLike, name: string): this {
    if (isList(q) ? q.length !== 4 : typeof q?.w !== "number") throw mismatch(name, q, "a quaternion");
    const { floats } = this.memory;
    floats[this.#next++] = isList(q) ? q[0] : q.x;
    floats[this.#next++] = isList(q) ? q[1] : q.y;
    floats[this.#next++] = isList(q) ? q[2] : q.z;
    floats[this.#next++] = isList(q) ? q[3] : q.w;
    return this;
  }

  pose(pose: PoseLike, name: string): this {
    return this.vec3(pose?.position, name).quat(pose.rotation ?? NO_ROTATION, name);
  }

  /** Claims bytes of data and returns their address. Memory may have grown afterwards. */
  #claim(bytes: number): number {
    this.#dataBytes += bytes;
    return this.memory.reserve(this.#dataBytes) + this.#dataBytes - bytes;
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

  array(numbers: ArrayLike<number>, name: string): this {
    if (!ArrayBuffer.isView(numbers) && !isList(numbers)) throw mismatch(name, numbers, "an array of numbers");
    return this.bytes(new Uint8Array(new Float64Array(numbers).buffer), name);
  }

  /** Writes settings for Go to check. */
  tree(value: unknown): this {
    writeTree(this, value);
    return this;
  }
}
