import type { BoxCorners } from "./config.js";
import { AmbleError, keyCheck, mismatch } from "./error.js";
import { engine } from "./init.js";
import type { Vec3, Vec3Like } from "./math.js";
import { Querier } from "./query.js";
import * as calls from "./wasm/calls.js";
import { Handle, listed } from "./wasm/engine.js";

/** Triangles, which collide on both sides. */
export interface LevelMesh {
  /** x, y and z of each vertex. */
  readonly vertices: ArrayLike<number>;
  /** Three for each triangle. If left out, each three vertices make one. */
  readonly indices?: ArrayLike<number>;
  /** One for each triangle, from 0 to 31. */
  readonly layers?: ArrayLike<number>;
  /** One for each triangle: an index into `surfaceNames`. */
  readonly surfaces?: ArrayLike<number>;
  /** Tags for the game, say to choose a footstep sound. */
  readonly surfaceNames?: readonly string[];
}

export interface BoxPart {
  readonly box: BoxCorners;
  readonly layer?: number;
  readonly surface?: string;
}

/** Terrain: rows along +Z of columns along +X. A cell is cut from (column, row) to (column + 1, row + 1). */
export interface HeightsPart {
  /** Row by row. In a `Uint16Array`, 65,535 is as high as `size` says. In any other list 1 is, and they are rounded to 65,536 steps. */
  readonly heights: ArrayLike<number>;
  readonly columns: number;
  /** Metres from the first column to the last, up, and from the first row to the last. */
  readonly size: Vec3Like;
  /** Where the first sample is at height 0. */
  readonly origin?: Vec3Like;
  /** One for each cell: 1 for a hole, and otherwise 0. */
  readonly holes?: ArrayLike<number>;
  /** One for each cell: an index into `surfaceNames`. */
  readonly surfaces?: ArrayLike<number>;
  readonly surfaceNames?: readonly string[];
  readonly layer?: number;
}

export type LevelPart = LevelMesh | BoxPart | HeightsPart;

/**
 * Triangles made ready for collision: a world's level, or a platform's shape. It never changes, so worlds can
 * share it. Those that use it keep working after it is disposed.
 */
export class Level extends Querier {
  readonly triangleCount: number;
  readonly bounds: { readonly min: Readonly<Vec3>; readonly max: Readonly<Vec3> };

  /** Builds a level from a copy of meshes, boxes and heights. */
  constructor(parts: LevelPart | readonly LevelPart[]) {
    super("level", parts instanceof Handle ? parts : build([parts].flat()));
    const { triangles, min, max } = calls.levelMeasure(this.handle, new calls.LevelExtent());
    this.triangleCount = triangles;
    this.bounds = { min, max };
  }

  /** Builds a level from what `toBytes`, `amble bake` or Go's `Level.AppendBinary` wrote. For its marks too, see `sceneFromBytes`. */
  static fromBytes(data: Uint8Array): Level {
    return Level.adopt(calls.levelDecode(engine(), data));
  }

  /** @internal */
  static adopt(handle: Handle): Level {
    return new Level(handle as never);
  }

  toBytes(): Uint8Array {
    return calls.levelEncode(this.handle);
  }

  /** Returns a copy of the triangles. */
  toMesh(): Required<LevelMesh> {
    return withMesh(calls.levelMesh(this.handle), (mesh) => ({
      vertices: calls.meshVertices(mesh),
      indices: Uint32Array.from(listed(calls.meshIndices, mesh)),
      layers: Uint8Array.from(listed(calls.meshLayers, mesh)),
      surfaces: Uint16Array.from(listed(calls.meshSurfaces, mesh)),
      surfaceNames: listed(calls.meshSurfaceNames, mesh),
    }));
  }

  /** Identifies the triangles, on every platform and in every release. */
  hash(): string {
    return calls.levelHash(this.handle);
  }
}

function withMesh<T>(mesh: Handle, use: (mesh: Handle) => T): T {
  try {
    return use(mesh);
  } finally {
    calls.dispose(mesh);
  }
}

function build(parts: readonly LevelPart[]): Handle {
  return withMesh(calls.meshNew(engine()), (mesh) => {
    for (const part of parts) {
      if (typeof part !== "object" || part === null) throw mismatch("level", part, "{vertices, indices} or {box}");
      if ("box" in part) addBox(mesh, part);
      else if ("heights" in part) addHeights(mesh, part);
      else addTriangles(mesh, part);
    }
    return calls.levelNew(mesh);
  });
}

const checkBox = keyCheck<BoxPart>("part", { box: true, layer: true, surface: true });

function addBox(mesh: Handle, part: BoxPart): void {
  checkBox(part);
  const { box, layer = 0, surface = "" } = part;
  if (box?.length !== 2) throw mismatch("box", box, "[min, max]");
  calls.meshAddBox(mesh, box[0], box[1], layer, surface);
}

const checkHeights = keyCheck<HeightsPart>("part", {
  heights: true,
  columns: true,
  size: true,
  origin: true,
  holes: true,
  surfaces: true,
  surfaceNames: true,
  layer: true,
});

function addHeights(mesh: Handle, part: HeightsPart): void {
  checkHeights(part);
  const { heights, columns, size, origin = [0, 0, 0], holes = [], surfaces = [], surfaceNames, layer = 0 } = part;
  const [whole, levels] = heights instanceof Uint16Array ? [heights, []] : [[], heights];
  calls.meshAddHeights(
    mesh,
    columns,
    whole,
    levels,
    origin,
    size,
    Uint8Array.from(holes),
    layer,
    surfaces,
    surfaceNames,
  );
}

const checkMesh = keyCheck<LevelMesh>("mesh", {
  vertices: true,
  indices: true,
  layers: true,
  surfaces: true,
  surfaceNames: true,
});

function addTriangles(mesh: Handle, part: LevelMesh): void {
  checkMesh(part);
  const { vertices, layers, surfaces, surfaceNames } = part;
  const vertexCount = vertices?.length / 3;
  if (!part.indices && Number.isInteger(vertexCount) && vertexCount % 3 !== 0) {
    throw new AmbleError(`a mesh without indices has ${vertexCount} vertices; want a multiple of 3`);
  }
  const indices = part.indices ?? Uint32Array.from({ length: vertexCount }, (_, i) => i);
  calls.meshAddTriangles(mesh, vertices, indices, layers ?? [], surfaces ?? [], surfaceNames);
}
