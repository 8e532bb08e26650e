// Settings in the binary form of Go's internal/fields. Go checks them, so its keys and errors are ours.

import { AmbleError, mismatch } from "../error.js";

interface Writer {
  byte(value: number): Writer;
  count(value: number): Writer;
  raw(data: Uint8Array): Writer;
  text(text: string, name: string): Writer;
}

interface Reader {
  byte(): number;
  count(): number;
  raw(length: number): Uint8Array<ArrayBuffer>;
  text(): string;
}

const Tag = { bool: 0, int: 1, float: 2, text: 3, list: 4, table: 5 } as const;
const MAX_DEPTH = 32;
const VECTOR_KEYS = ["x", "y", "z", "w"];

export function writeTree(to: Writer, value: unknown, path = "", depth = 0): void {
  if (depth > MAX_DEPTH) throw new AmbleError(`${path}: nests too deeply`);
  if (typeof value === "boolean") {
    to.byte(Tag.bool).byte(Number(value));
  } else if (typeof value === "number") {
    writeNumber(to, value);
  } else if (typeof value === "string") {
    to.byte(Tag.text).text(value, path);
  } else if (typeof value === "object" && value !== null) {
    writeObject(to, value, path, depth + 1);
  } else {
    throw mismatch(path || "settings", value, "a number, bool, text, list or table");
  }
}

function writeNumber(to: Writer, x: number): void {
  if (Object.is(x, x | 0)) {
    to.byte(Tag.int).count(x < 0 ? -2 * x - 1 : 2 * x);
  } else {
    to.byte(Tag.float).raw(new Uint8Array(Float64Array.of(x).buffer));
  }
}

function writeObject(to: Writer, value: object, path: string, depth: number): void {
  const list = asList(value);
  if (list) {
    to.byte(Tag.list).count(list.length);
    for (const [i, item] of list.entries()) writeTree(to, item, `${path}[${i}]`, depth);
    return;
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  to.byte(Tag.table).count(entries.length);
  for (const [key, item] of entries) writeTree(to.text(key, path), item, path ? `${path}.${key}` : key, depth);
}

/** Files write vectors as lists. Here they may also be {x, y, z}, or three.js's, which are iterable. */
function asList(value: object): unknown[] | undefined {
  if (Symbol.iterator in value) return [...(value as Iterable<unknown>)];
  const keys = VECTOR_KEYS.slice(0, Object.keys(value).length);
  const isVector = keys.length >= 2 && keys.length === Object.keys(value).length && keys.every((key) => key in value);
  return isVector ? keys.map((key) => Reflect.get(value, key)) : undefined;
}

/** Reads an unsigned varint. */
export function readCount(from: Pick<Reader, "byte">): number {
  let value = 0;
  for (let scale = 1; ; scale *= 0x80) {
    const byte = from.byte();
    value += (byte & 0x7f) * scale;
    if (byte < 0x80) return value;
  }
}

export function readTree(from: Reader, depth = 0): unknown {
  if (depth > MAX_DEPTH) throw new AmbleError("stored settings nest too deeply");
  switch (from.byte()) {
    case Tag.bool:
      return from.byte() !== 0;
    case Tag.int: {
      const zigzag = from.count();
      return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
    }
    case Tag.float:
      return new Float64Array(from.raw(Float64Array.BYTES_PER_ELEMENT).buffer)[0];
    case Tag.text:
      return from.text();
    case Tag.list:
      return readList(from, () => readTree(from, depth + 1));
    default:
      return Object.fromEntries(readList(from, () => [from.text(), readTree(from, depth + 1)]));
  }
}

function readList<T>(from: Reader, item: () => T): T[] {
  const items: T[] = [];
  for (let left = from.count(); left > 0; left--) items.push(item());
  return items;
}
