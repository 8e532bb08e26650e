import {
  type BatchedMesh,
  type InstancedMesh,
  type LOD,
  Matrix4,
  type Mesh,
  type Object3D,
  REVISION,
  type SkinnedMesh,
  Vector3,
} from "three";
import { AmbleError, mismatch } from "../error.js";
import type { LevelMesh } from "../level.js";

export function updated(object: Object3D): Object3D {
  if (!object?.isObject3D) throw mismatch("object", object, "an Object3D, such as gltf.scene");
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  return object;
}

/** Returns an object's children, without the coarser levels of detail. */
export function childrenOf(object: Object3D): Object3D[] {
  const coarser = "isLOD" in object ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
  return object.children.filter((child) => !coarser.includes(child));
}

/** A run of a geometry's corners, and where it is drawn. */
interface Draw {
  matrix: Matrix4;
  start: number;
  count: number;
}

/** Wide lines and the like are meshes too, whose shape only their shader knows. */
export function isSolid(object: Object3D): object is Mesh {
  const mesh = object as Mesh;
  return mesh.isMesh && mesh.geometry.hasAttribute("position") && !("isInstancedBufferGeometry" in mesh.geometry);
}

function* drawsOf(mesh: Mesh | InstancedMesh | BatchedMesh): Generator<Draw> {
  const { drawRange } = mesh.geometry;
  if ("isInstancedMesh" in mesh) {
    for (let i = 0; i < mesh.count; i++) {
      yield { matrix: new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i), ...drawRange };
    }
  } else if ("isBatchedMesh" in mesh) {
    yield* batchedDraws(mesh);
  } else {
    yield { matrix: new Matrix4(), ...drawRange };
  }
}

function* batchedDraws(mesh: BatchedMesh): Generator<Draw> {
  if (!mesh.getGeometryRangeAt)
    throw new AmbleError(`a BatchedMesh needs three.js r169 or later; this is r${REVISION}`);
  for (let i = 0; i < mesh.maxInstanceCount; i++) {
    const geometry = geometryOf(mesh, i);
    const range = geometry >= 0 && mesh.getGeometryRangeAt(geometry);
    if (range) yield { matrix: mesh.getMatrixAt(i, new Matrix4()), start: range.start, count: range.count };
  }
}

/** Returns -1 for an instance that is not in use, as three.js did before it took to throwing. */
function geometryOf(mesh: BatchedMesh, instance: number): number {
  try {
    return mesh.getGeometryIdAt(instance);
  } catch (error) {
    if (error instanceof Error && error.message.includes("Invalid instanceId")) return -1;
    throw error;
  }
}

/** Triangles gathered from many meshes. */
export class Soup implements LevelMesh {
  readonly vertices: number[] = [];
  readonly indices: number[] = [];
  readonly layers: number[] = [];
  readonly surfaces: number[] = [];
  readonly surfaceNames = [""];

  /** Adds a mesh as seen from some axes. A surface stands in for its materials' names. */
  add(mesh: Mesh, toAxes: Matrix4, layer: number, surface = ""): void {
    // Its bones need not be under the object that was updated.
    for (const bone of (mesh as SkinnedMesh).skeleton?.bones ?? []) bone.updateWorldMatrix(true, false);
    const toLevel = toAxes.clone().multiply(mesh.matrixWorld);
    for (const draw of drawsOf(mesh))
      this.#addDraw(mesh, { ...draw, matrix: draw.matrix.premultiply(toLevel) }, layer, surface);
  }

  #addDraw(mesh: Mesh, { matrix, start, count }: Draw, layer: number, name: string): void {
    const { index, attributes, groups } = mesh.geometry;
    const end = Math.min(start + count, (index ?? attributes.position).count);
    const materials = [mesh.material].flat();
    const runs = Array.isArray(mesh.material) ? groups : [{ start, count, materialIndex: 0 }];
    const added = new Map<number, number>();
    const point = new Vector3();

    const addCorner = (corner: number) => {
      const vertex = index ? index.getX(corner) : corner;
      if (!added.has(vertex)) {
        added.set(vertex, this.vertices.length / 3);
        mesh.getVertexPosition(vertex, point).applyMatrix4(matrix);
        this.vertices.push(point.x, point.y, point.z);
      }
      this.indices.push(added.get(vertex) as number);
    };

    for (const run of runs) {
      const surface = this.#surface(name || (materials[run.materialIndex ?? 0]?.name ?? ""));
      const runEnd = Math.min(end, run.start + run.count);
      for (let corner = Math.max(start, run.start); corner + 3 <= runEnd; corner += 3) {
        for (let i = 0; i < 3; i++) addCorner(corner + i);
        this.layers.push(layer);
        this.surfaces.push(surface);
      }
    }
  }

  #surface(name: string): number {
    const known = this.surfaceNames.indexOf(name);
    return known >= 0 ? known : this.surfaceNames.push(name) - 1;
  }
}
