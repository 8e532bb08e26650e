import type { BoxCorners } from "./config.js";
import { AmbleError, keyCheck, mismatch } from "./error.js";
import { engine } from "./init.js";
import { type Vec3, Vector3 } from "./math.js";
import { Querier } from "./query.js";
import type { Request } from "./wasm/request.js";
import { Made } from "./wasm/resource.js";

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

export type LevelPart = LevelMesh | BoxPart;

/**
 * Triangles made ready for collision: a world's level, or a platform's shape. It never changes, so worlds can
 * share it. Those that use it keep working after it is disposed.
 */
export class Level extends Querier {
  readonly triangleCount: number;
  readonly bounds: { readonly min: Readonly<Vec3>; readonly max: Readonly<Vec3> };

  /** Builds a level from a copy of meshes and boxes. */
  constructor(parts: LevelPart | readonly LevelPart[]) {
    super("level", parts instanceof Made ? parts : build([parts].flat()));
    const reply = this.begin().run("describeLevel");
    this.triangleCount = reply.whole();
    this.bounds = { min: reply.vec3(new Vector3()), max: reply.vec3(new Vector3()) };
  }

  /** Builds a level from what `toBytes`, or Go's `Level.AppendBinary`, wrote. */
  static fromBytes(data: Uint8Array): Level {
    return Level.adopt(engine().begin().bytes(data, "data").make("decodeLevel"));
  }

  /** @internal */
  static adopt(made: Made): Level {
    return new Level(made as never);
  }

  toBytes(): Uint8Array {
    return this.begin().run("encodeLevel").bytes();
  }

  /** Returns a copy of the triangles. */
  toMesh(): Required<LevelMesh> {
    const reply = this.begin().run("levelMesh");
    return {
      vertices: reply.array(),
      indices: Uint32Array.from(reply.array()),
      layers: Uint8Array.from(reply.array()),
      surfaces: Uint16Array.from(reply.array()),
      surfaceNames: Array.from({ length: reply.whole() }, () => reply.text()),
    };
  }

  /** Identifies the triangles, on every platform and in every release. */
  hash(): string {
    return this.begin().run("hashLevel").hash();
  }
}

function build(parts: readonly LevelPart[]): Made {
  const request = engine().begin().number(parts.length);
  for (const part of parts) {
    if (typeof part !== "object" || part === null) throw mismatch("level", part, "{vertices, indices} or {box}");
    if ("box" in part) request.byte(1).tree(part);
    else writeMesh(request.byte(0), part);
  }
  return request.make("newLevel");
}

const checkMesh = keyCheck<LevelMesh>("mesh", {
  vertices: true,
  indices: true,
  layers: true,
  surfaces: true,
  surfaceNames: true,
});

function writeMesh(request: Request, mesh: LevelMesh): void {
  checkMesh(mesh);
  request.array(mesh.vertices, "vertices");
  const vertexCount = mesh.vertices.length / 3;
  if (!mesh.indices && Number.isInteger(vertexCount) && vertexCount % 3 !== 0) {
    throw new AmbleError(`a mesh without indices has ${vertexCount} vertices; want a multiple of 3`);
  }
  request
    .array(mesh.indices ?? Uint32Array.from({ length: vertexCount }, (_, i) => i), "indices")
    .array(mesh.layers ?? [], "layers")
    .array(mesh.surfaces ?? [], "surfaces")
    .tree(mesh.surfaceNames ?? []);
}
