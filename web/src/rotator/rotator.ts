import { AmbleError } from "../error.js";
import type { Quat, Vec3 } from "../math.js";

const TURN = 65536;
const DEGREES_PER_UNIT = 360 / TURN;
const UNITS_PER_RADIAN = TURN / (2 * Math.PI);

/** @internal Rounds halves away from zero and overflows at 32 bits, as Go does. What is not finite is 0. */
export function round(units: number): number {
  return (Math.sign(units) * Math.round(Math.abs(units))) | 0;
}

const wrap = (angle: number) => (angle << 16) >> 16;
const angleOf = (y: number, x: number) => Math.atan2(y, x) * UNITS_PER_RADIAN;
const dot = (a: Readonly<Vec3>, b: Readonly<Vec3>) => a.x * b.x + a.y * b.y + a.z * b.z;
const length = (v: Readonly<Vec3>) => Math.hypot(v.x, v.y, v.z);

function sinCos(units: number): [sin: number, cos: number] {
  const pair = [Math.sin(units / UNITS_PER_RADIAN), Math.cos(units / UNITS_PER_RADIAN)];
  // Right angles are exact, so that straight up has no heading.
  const [sin, cos] = units % (TURN / 4) === 0 ? pair.map(Math.round) : pair;
  return [sin, cos];
}

function mix(a: Vec3, ka: number, b: Vec3, kb: number): Vec3 {
  return { x: a.x * ka + b.x * kb, y: a.y * ka + b.y * kb, z: a.z * ka + b.z * kb };
}

/**
 * An orientation as three whole angles, with 65536 units to the turn. The zero rotator faces -Z. Roll applies first,
 * then pitch (up), then yaw (to the right). It never changes, and needs no `init`.
 */
export class Rotator {
  static readonly TURN = TURN;

  readonly pitch: number;
  readonly yaw: number;
  readonly roll: number;

  /** Takes units, and rounds them. */
  constructor(pitch = 0, yaw = 0, roll = 0) {
    this.pitch = round(pitch);
    this.yaw = round(yaw);
    this.roll = round(roll);
  }

  /** Keeps whole turns. */
  static fromDegrees(pitch = 0, yaw = 0, roll = 0): Rotator {
    return new Rotator(pitch / DEGREES_PER_UNIT, yaw / DEGREES_PER_UNIT, roll / DEGREES_PER_UNIT);
  }

  /** Faces along a vector of any length, without roll. Straight up or down, yaw is 0. */
  static fromDirection({ x, y, z }: Readonly<Vec3>): Rotator {
    return new Rotator(angleOf(y, Math.hypot(x, z)), x === 0 && z === 0 ? 0 : angleOf(x, -z)).normalize();
  }

  /** Has a pitch of at most a quarter turn. Straight up or down, roll folds into yaw. */
  static fromQuat({ x, y, z, w }: Readonly<Quat>): Rotator {
    if (Math.hypot(x, y, z, w) === 0) return new Rotator();
    const pitch = round(2 * angleOf(Math.hypot(w + x, z - y), Math.hypot(w - x, y + z)) - TURN / 4);
    let [halfDifference, halfSum] = [angleOf(z - y, w + x), angleOf(-y - z, w - x)];
    if (pitch === TURN / 4) halfSum = halfDifference;
    if (pitch === -TURN / 4) halfDifference = halfSum;
    return new Rotator(pitch, halfSum + halfDifference, halfSum - halfDifference).normalize();
  }

  /** Undoes `axes`. They may have any length. */
  static fromAxes(forward: Readonly<Vec3>, right: Readonly<Vec3>, up: Readonly<Vec3>): Rotator {
    const level = Rotator.fromDirection(forward);
    if (Math.abs(level.pitch) === TURN / 4) return new Rotator(level.pitch, angleOf(right.z, right.x)).normalize();
    const side = level.axes().right;
    const roll = angleOf(dot(up, side) / length(up), dot(right, side) / length(right));
    return new Rotator(level.pitch, level.yaw, roll).normalize();
  }

  /** Each angle is uniform over a turn. Roll is 0 unless asked for. */
  static random(roll = false, source: () => number = Math.random): Rotator {
    const angle = () => Math.floor(source() * TURN);
    return new Rotator(angle(), angle(), roll ? angle() : 0).normalize();
  }

  /** Reads what `toString` or `toFullString` wrote. */
  static parse(text: string): Rotator {
    const fields = String(text)
      .trim()
      .replace(/^\((.*)\)$/s, "$1")
      .split(",");
    const angles = fields.map((field) => (/^\s*[+-]?\d+\s*$/.test(field) ? Number(field) : Number.NaN));
    if (angles.length !== 3 || angles.some((angle) => angle !== (angle | 0))) {
      throw new AmbleError(`${JSON.stringify(String(text).slice(0, 48))} is not three whole angles of 32 bits`);
    }
    return new Rotator(...angles);
  }

  /** Angle by angle, which is not one rotation after the other. */
  add(other: Rotator): Rotator {
    return new Rotator(this.pitch + other.pitch, this.yaw + other.yaw, this.roll + other.roll);
  }

  /** Angle by angle. Normalize it for the short way round. */
  sub(other: Rotator): Rotator {
    return new Rotator(this.pitch - other.pitch, this.yaw - other.yaw, this.roll - other.roll);
  }

  scale(by: number): Rotator {
    return new Rotator(this.pitch * by, this.yaw * by, this.roll * by);
  }

  /** By 0, it gives the zero rotator. */
  div(by: number): Rotator {
    return new Rotator(this.pitch / by, this.yaw / by, this.roll / by);
  }

  /** Brings each angle into -32768 to 32767. */
  normalize(): Rotator {
    return new Rotator(wrap(this.pitch), wrap(this.yaw), wrap(this.roll));
  }

  /** Ignores whole turns. */
  equals(other: Rotator): boolean {
    return wrap((this.pitch - other.pitch) | (this.yaw - other.yaw) | (this.roll - other.roll)) === 0;
  }

  /** The short way, angle by angle. */
  lerp(to: Rotator, share: number): Rotator {
    return this.add(to.sub(this).normalize().scale(share));
  }

  /** Like `lerp`, but starts and ends at rest. */
  smoothLerp(to: Rotator, share: number): Rotator {
    const t = Math.min(Math.max(share, 0), 1);
    return this.lerp(to, t * t * (3 - 2 * t));
  }

  toDegrees(): { pitch: number; yaw: number; roll: number } {
    const k = DEGREES_PER_UNIT;
    return { pitch: this.pitch * k, yaw: this.yaw * k, roll: this.roll * k };
  }

  toQuat(): Quat {
    const [[sp, cp], [sy, cy], [sr, cr]] = [this.pitch, this.yaw, this.roll].map((angle) => sinCos(wrap(angle) / 2));
    return {
      x: cy * sp * cr + sy * cp * sr,
      y: cy * sp * sr - sy * cp * cr,
      z: sy * sp * cr - cy * cp * sr,
      w: cy * cp * cr + sy * sp * sr,
    };
  }

  /** The unit vector that it faces. */
  toDirection(): Vec3 {
    return this.axes().forward;
  }

  /** Its own axes, in the world's. */
  axes(): { forward: Vec3; right: Vec3; up: Vec3 } {
    const [[sp, cp], [sy, cy], [sr, cr]] = [this.pitch, this.yaw, this.roll].map((angle) => sinCos(wrap(angle)));
    const levelRight = { x: cy, y: 0, z: sy };
    const levelUp = { x: -sp * sy, y: cp, z: sp * cy };
    const forward = { x: cp * sy, y: sp, z: -cp * cy };
    return { forward, right: mix(levelRight, cr, levelUp, -sr), up: mix(levelUp, cr, levelRight, sr) };
  }

  /** Takes a vector from its own axes to the world's. */
  rotate({ x, y, z }: Readonly<Vec3>): Vec3 {
    const { forward, right, up } = this.axes();
    return mix(mix(right, x, up, y), 1, forward, -z);
  }

  /** Takes a vector from the world's axes to its own. */
  unrotate(world: Readonly<Vec3>): Vec3 {
    const { forward, right, up } = this.axes();
    return { x: dot(world, right), y: dot(world, up), z: -dot(world, forward) };
  }

  /** "pitch,yaw,roll", each from 0 to 65535. */
  toString(): string {
    return [this.pitch, this.yaw, this.roll].map((angle) => angle & (TURN - 1)).join();
  }

  /** "(pitch,yaw,roll)", with signs and whole turns. */
  toFullString(): string {
    return `(${this.pitch},${this.yaw},${this.roll})`;
  }
}
