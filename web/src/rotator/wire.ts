// Rotators in a stream of bits, as Unreal has them: each angle is a flag bit, and then a value unless that is zero.
// Bits fill each byte from the least significant.

import { AmbleError, mismatch } from "../error.js";
import { Rotator } from "./rotator.js";

/** 16 bits an angle, or 8: the nearest as from Unreal Engine 4 on, or rounded down as before. */
export type RotatorFormat = "short" | "byte_round" | "byte_floor";

function widthOf(format: RotatorFormat): number {
  if (format === "short") return 16;
  if (format === "byte_round" || format === "byte_floor") return 8;
  throw mismatch("format", format, "one of short, byte_round, byte_floor");
}

function compress({ pitch, yaw, roll }: Rotator, format: RotatorFormat): number[] {
  const half = format === "byte_round" ? 128 : 0;
  return [pitch, yaw, roll].map((angle) => ((angle + half) & 0xffff) >> (16 - widthOf(format)));
}

function checkRoom(data: Uint8Array, at: number, end: number): void {
  if (!(Number.isInteger(at) && at >= 0 && end <= 8 * data.length)) {
    throw new AmbleError(`${data.length} bytes hold no whole rotator at bit ${at}`);
  }
}

/** Returns what the receiver will read: predict with that. */
export function quantizeRotator(rotator: Rotator, format: RotatorFormat): Rotator {
  return new Rotator(...compress(rotator, format).map((value) => value << (16 - widthOf(format))));
}

/** Writes at most 51 bits from the offset `at`, and returns the offset after them. */
export function writeRotator(data: Uint8Array, at: number, rotator: Rotator, format: RotatorFormat): number {
  const bitsOf = (value: number) => Array.from({ length: widthOf(format) }, (_, i) => (value >> i) & 1);
  const bits = compress(rotator, format).flatMap((value) => (value ? [1, ...bitsOf(value)] : [0]));
  checkRoom(data, at, at + bits.length);
  bits.forEach((bit, i) => {
    const [index, shift] = [Math.floor((at + i) / 8), (at + i) % 8];
    data[index] = (data[index] & ~(1 << shift)) | (bit << shift);
  });
  return at + bits.length;
}

/** Returns the rotator at a bit offset, and the offset after it. */
export function readRotator(data: Uint8Array, at: number, format: RotatorFormat): { rotator: Rotator; next: number } {
  let next = at;
  const read = (count: number) => {
    checkRoom(data, at, next + count);
    let value = 0;
    for (let i = 0; i < count; i++, next++) value |= ((data[Math.floor(next / 8)] >> (next % 8)) & 1) << i;
    return value;
  };
  const width = widthOf(format);
  const angle = () => read(read(1) * width) << (16 - width);
  return { rotator: new Rotator(angle(), angle(), angle()), next };
}

/** Returns the fixed size that UnrealScript games use for a view: 15 bits each of pitch and yaw, and 8 of roll. */
export function packRotator({ pitch, yaw, roll }: Rotator): { view: number; roll: number } {
  return { view: (((pitch / 2) & 0x7fff) << 15) | ((yaw / 2) & 0x7fff), roll: (roll >> 8) & 0xff };
}

/** Undoes `packRotator`. The roll is multiplied by 256 or, `asScript`, by 257 as the usual UnrealScript code does. */
export function unpackRotator({ view, roll }: { view: number; roll: number }, asScript = false): Rotator {
  return new Rotator(((view >> 15) & 0x7fff) * 2, (view & 0x7fff) * 2, (roll & 0xff) * (asScript ? 257 : 256));
}
