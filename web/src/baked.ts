// The marks in a baked level, as asset.Bake writes them. docs/levels.md describes the sections.

import { AmbleError } from "./error.js";
import { Level } from "./level.js";
import { type Mark, type MarkedScene, sceneOf } from "./scene.js";
import { readCount, readTree } from "./wasm/tree.js";

const [VERSION_AT, HEADER_BYTES, LENGTH_BYTES, CHECKSUM_BYTES] = [8, 12, 8, 4];
const KINDS = ["platform", "trigger", "gravity_field", "ladder", "water", "surface", "spawn"];
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Is `Level.fromBytes`, with the marks that `amble bake` kept. They have the same bits as in Go. */
export function sceneFromBytes(data: Uint8Array): MarkedScene {
  const level = Level.fromBytes(data); // which checks the version, the checksum and the sections' lengths
  const marks: Mark[] = [];
  const hasSections = data[VERSION_AT] > 1;
  for (const file = new Bytes(data.subarray(HEADER_BYTES, -CHECKSUM_BYTES)); hasSections && file.left.length > 0; ) {
    const name = file.text();
    const body = file.take(file.take(LENGTH_BYTES).reduceRight((length, byte) => length * 256 + byte, 0));
    if (name === "mark") marks.push(readMark(new Bytes(body), marks));
  }
  return sceneOf(level, marks);
}

function readMark(from: Bytes, earlier: readonly Mark[]): Mark {
  const [kind, name, extras, zigzag] = [from.text(), from.text(), from.text(), from.count()];
  const fixedTo = earlier[earlier.length - (zigzag + 1) / 2]; // stored as an offset from this one, or 0
  if (!KINDS.includes(kind) || (zigzag > 0 && fixedTo?.kind !== "platform")) throw damaged();
  const config = readTree(from) as { position?: unknown };
  if (kind === "spawn") {
    if (!Array.isArray(config.position)) throw damaged();
    const [x, y, z] = config.position;
    config.position = { x, y, z };
  }
  const shape = kind === "platform" ? { shape: Level.fromBytes(from.left) } : {};
  return { kind, name, config, ...shape, extras: parse(extras), fixedTo } as Mark;
}

function parse(extras: string): Mark["extras"] {
  try {
    return JSON.parse(extras) ?? {};
  } catch (cause) {
    throw damaged(cause);
  }
}

function damaged(cause?: unknown): AmbleError {
  return new AmbleError("level: the data is damaged: a mark cannot be read", { cause });
}

/** Takes values off the front of some bytes. */
class Bytes {
  constructor(public left: Uint8Array) {}

  take(length: number): Uint8Array {
    if (!(length <= this.left.length)) throw damaged();
    const taken = this.left.subarray(0, length);
    this.left = this.left.subarray(length);
    return taken;
  }

  raw(length: number): Uint8Array<ArrayBuffer> {
    return Uint8Array.from(this.take(length));
  }

  byte(): number {
    return this.take(1)[0];
  }

  count(): number {
    return readCount(this);
  }

  text(): string {
    return decoder.decode(this.take(this.count()));
  }
}
