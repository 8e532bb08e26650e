// The entry point "amble/three". Nothing but it and its folder imports three.js.

import {
  BufferGeometry,
  Float32BufferAttribute,
  Matrix4,
  type Mesh,
  type Object3D,
  Quaternion,
  Uint32BufferAttribute,
  Vector3,
} from "three";
import type { PlatformConfig } from "./config.js";
import { AmbleError } from "./error.js";
import { Level, type LevelMesh } from "./level.js";
import type { Pose } from "./math.js";
import { aFunction, checkOptions } from "./options.js";
import { childrenOf, isSolid, Soup, updated } from "./three/triangles.js";
import type { Platform, World } from "./world.js";

export { Hero, type HeroOptions } from "./three/hero.js";
export type { ObjectMark } from "./three/marks.js";
export { sceneFromObject } from "./three/markup.js";
export type { Model } from "./three/model.js";
export { SquashStretch } from "./three/squashstretch.js";

export interface ObjectOptions {
  /** Leaves out an object and all under it. Invisible ones count otherwise, as collision proxies often are. */
  skip?: (object: Object3D) => boolean;
  /** The collision layer of a mesh, from 0 to 31. */
  layer?: (mesh: Mesh) => number;
}

/** Builds a level from every mesh under an object, where it stands now, whatever its markup says. Materials' names become surfaces. */
export function levelFromObject(object: Object3D, options: ObjectOptions = {}): Level {
  return new Level(collect(updated(object), new Matrix4(), options));
}

/** Makes a platform of an object, starting where it stands now. Draw it with `applyPose`. */
export function platformFromObject(
  world: World,
  object: Object3D,
  config: PlatformConfig & ObjectOptions = {},
): Platform {
  const { skip, layer, ...motion } = config;
  const [position, rotation] = [new Vector3(), new Quaternion()];
  updated(object).matrixWorld.decompose(position, rotation, new Vector3());
  const toOwnAxes = new Matrix4().compose(position, rotation.normalize(), new Vector3(1, 1, 1)).invert();
  const shape = new Level(collect(object, toOwnAxes, { skip, layer }));
  try {
    return world.addPlatform(shape, { pose: { position, rotation }, pivot: position, ...motion });
  } finally {
    shape.dispose();
  }
}

/** Sets an object's position and quaternion. Poses are in world axes, so its parent should not be moved. */
export function applyPose(object: Object3D, pose: Readonly<Pose> | undefined): void {
  if (!pose) return;
  const { position, rotation } = pose;
  object.position.set(position.x, position.y, position.z);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
}

/** Returns a level's triangles with flat normals, say to draw one that came from a server. */
export function geometryFromLevel(level: Level): BufferGeometry {
  const { vertices, indices } = level.toMesh();
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(Float32Array.from(vertices), 3))
    .setIndex(new Uint32BufferAttribute(Uint32Array.from(indices), 1))
    .toNonIndexed();
  geometry.computeVertexNormals();
  return geometry;
}

function collect(root: Object3D, toAxes: Matrix4, options: ObjectOptions): LevelMesh {
  const { skip, layer } = checkOptions("options", options, { skip: aFunction, layer: aFunction });
  const soup = new Soup();
  const visit = (object: Object3D) => {
    if (skip?.(object)) return;
    if (isSolid(object)) soup.add(object, toAxes, layer?.(object) ?? 0);
    childrenOf(object).forEach(visit);
  };
  visit(root);
  if (soup.indices.length === 0) throw new AmbleError("the object has no triangles");
  return soup;
}
