/** The shapes here match three.js, so `camera.position.copy(player.eyes.position)` and the reverse both work. */
export interface Vec2 {
  x: number;
  y: number;
}

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

export interface Pose {
  position: Vec3;
  rotation: Quat;
}

export type Vec2Like = Readonly<Vec2> | readonly [x: number, y: number];
export type Vec3Like = Readonly<Vec3> | readonly [x: number, y: number, z: number];
export type QuatLike = Readonly<Quat> | readonly [x: number, y: number, z: number, w: number];

export interface PoseLike {
  readonly position: Vec3Like;
  /** None if left out. */
  readonly rotation?: QuatLike;
}

// Classes, not literals: V8 gives all {x, y, z} literals in a program one layout, and boxes
// their numbers on every write once any of them has held something else.

/** @internal */
export class Vector2 implements Vec2 {
  x = 0;
  y = 0;
}

/** @internal */
export class Vector3 implements Vec3 {
  x = 0;
  y = 0;
  z = 0;
}

/** @internal */
export class Quaternion implements Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;
}

/** @internal */
export function newPose(): Pose {
  return { position: new Vector3(), rotation: new Quaternion() };
}

/** @internal What stands for an argument that is left out. */
export const NEUTRAL = {
  vec2: new Vector2(),
  vec3: new Vector3(),
  quat: new Quaternion(),
  pose: newPose(),
  bytes: new Uint8Array(),
} as const;
