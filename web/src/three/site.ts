import { Box3, MathUtils, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Volume } from "../config.js";
import type { Extras } from "./extras.js";
import { Soup } from "./triangles.js";

/** Where an object is, without its scale. */
export class Axes {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly scale = new Vector3();
  readonly toOwn: Matrix4;

  constructor(readonly matrix = new Matrix4()) {
    matrix.decompose(this.position, this.rotation, this.scale);
    this.toOwn = new Matrix4().compose(this.position, this.rotation.normalize(), new Vector3(1, 1, 1)).invert();
  }

  turnOut(x: number, y: number, z: number): Vector3 {
    return new Vector3(x, y, z).applyQuaternion(this.rotation);
  }

  turnIn(direction: Vector3): Vector3 {
    return direction.clone().applyQuaternion(this.rotation.clone().invert());
  }
}

export function headingOf({ x, z }: Vector3): number {
  return MathUtils.euclideanModulo(MathUtils.radToDeg(Math.atan2(x, -z)), 360);
}

/** One of a box's three axes in the world, and half its length along it. */
interface Side {
  direction: Vector3;
  half: number;
}

/** A marked object, and the triangles under it in its own axes. */
export class Site {
  readonly axes: Axes;
  readonly soup = new Soup();

  constructor(
    readonly object: Object3D,
    readonly name: string,
    readonly extras: Extras,
    /** Of the whole scene, in which the keys' lengths and directions are. */
    readonly file: Axes,
    /** The platform that it is under. */
    readonly carrier?: Site,
  ) {
    this.axes = new Axes(object.matrixWorld);
  }

  /** Returns a key's vector in the world's units and axes. */
  vector(key: string): Vector3 | undefined {
    return this.extras.vector(key)?.multiply(this.file.scale).applyQuaternion(this.file.rotation);
  }

  length(key: string): number {
    return this.extras.length(key) * Math.abs(this.file.scale.x);
  }

  /** Returns the key yaw as a heading in the world, or else the heading of a direction. */
  yaw(otherwise: Vector3): number {
    const yaw = this.extras.number("yaw");
    return yaw === undefined
      ? headingOf(otherwise)
      : MathUtils.euclideanModulo(yaw + headingOf(this.file.turnOut(0, 0, -1)), 360);
  }

  /** Returns the middle and the size of its triangles' box. Without any it is a cube from -1 to 1, as Blender draws an empty. */
  box(): { middle: Vector3; size: Vector3 } {
    const { toOwn, matrix, position, rotation } = this.axes;
    const box = new Box3().setFromArray(this.soup.vertices);
    if (box.isEmpty()) box.expandByPoint(new Vector3()).expandByScalar(1).applyMatrix4(toOwn.clone().multiply(matrix));
    return {
      middle: box.getCenter(new Vector3()).applyQuaternion(rotation).add(position),
      size: box.getSize(new Vector3()),
    };
  }

  /** Returns the axis of its box that is nearest to up, then the thinner and the wider of the others. */
  sides(): [tall: Side, thin: Side, wide: Side] {
    const { size } = this.box();
    const side = (length: number, x: number, y: number, z: number) => ({
      direction: this.axes.turnOut(x, y, z),
      half: length / 2,
    });
    let [tall, thin, wide] = [side(size.y, 0, 1, 0), side(size.z, 0, 0, -1), side(size.x, 1, 0, 0)];
    if (Math.abs(thin.direction.y) > Math.abs(tall.direction.y)) [tall, thin] = [thin, tall];
    if (Math.abs(wide.direction.y) > Math.abs(tall.direction.y)) [tall, wide] = [wide, tall];
    if (tall.direction.y < 0) tall.direction.negate();
    return wide.half < thin.half - 1e-4 ? [tall, wide, thin] : [tall, thin, wide];
  }

  /** Returns a box, or with the key radius a ball about its origin, in the axes of its platform or the world. */
  volume({ middle, size } = this.box()): Volume {
    const { toOwn, rotation } = this.carrier?.axes ?? new Axes();
    const radius = this.length("radius");
    const center = (radius > 0 ? this.axes.position : middle).clone().applyMatrix4(toOwn);
    if (radius > 0) return { center, radius };
    const box = [center.clone().addScaledVector(size, -0.5), center.clone().addScaledVector(size, 0.5)] as const;
    return { box, center, rotation: rotation.clone().invert().multiply(this.axes.rotation).toArray() };
  }
}
