import type { World } from "amble";
import {
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshLambertMaterial,
  SphereGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { OTHER_SKINS } from "../scene/cast.js";

/** For each character, `World.packCharacters` gives its ID, x, y, z, yaw, and whether it is grounded. */
const PACKED = 6;

/** A crowd in one draw call. */
export class CrowdView extends InstancedMesh {
  readonly #matrix = new Matrix4();

  constructor(count: number, size: { radius: number; height: number }) {
    super(bean(size), new MeshLambertMaterial({ vertexColors: true }), count);
    for (let i = 0; i < count; i++) this.setColorAt(i, new Color(OTHER_SKINS[i % OTHER_SKINS.length]));
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = false;
  }

  /** Draws the characters from an ID up. */
  update(world: World, first: number): void {
    const packed = world.packCharacters();
    for (let at = 0, i = 0; at < packed.length; at += PACKED) {
      if (packed[at] < first) continue;
      this.#matrix.makeRotationY(-MathUtils.degToRad(packed[at + 4]));
      this.setMatrixAt(i++, this.#matrix.setPosition(packed[at + 1], packed[at + 2], packed[at + 3]));
    }
    this.instanceMatrix.needsUpdate = true;
  }
}

/** A capsule with two eyes, which faces -Z. */
function bean({ radius, height }: { radius: number; height: number }): BufferGeometry {
  const body = new CapsuleGeometry(radius, height - 2 * radius, 3, 8).translate(0, height / 2, 0);
  const eye = (side: number) =>
    new SphereGeometry(radius / 6, 4, 2).translate(0.36 * side * radius, height - radius, -0.88 * radius);
  return mergeGeometries([shaded(body, 1), shaded(eye(-1), 0.02), shaded(eye(1), 0.02)]);
}

function shaded(geometry: BufferGeometry, brightness: number): BufferGeometry {
  const colors = new Float32Array(3 * geometry.attributes.position.count).fill(brightness);
  return geometry.setAttribute("color", new Float32BufferAttribute(colors, 3));
}
