import { keyCheck, mismatch } from "./error.js";
import { type Vec3, type Vec3Like, Vector3 } from "./math.js";
import type { Reply } from "./wasm/reply.js";
import type { Request } from "./wasm/request.js";
import { Resource } from "./wasm/resource.js";

/** Every point within `radius` of the segment from `a` to `b`: a capsule, or without `b` a sphere. */
export interface QueryShape {
  readonly a: Vec3Like;
  readonly b?: Vec3Like;
  readonly radius: number;
}

/** What a query can hit, here and in settings. By default that is all geometry and no character. */
export interface Filter {
  readonly ignore_layers?: readonly number[];
  /** Also hit characters. */
  readonly characters?: boolean;
  /** The ID of one platform or character to pass through, such as the one asking. */
  readonly ignore?: number;
}

/** A contact found by a query. Make one to pass as a target, and the query makes no garbage. */
export class Hit {
  /** On the thing that was hit. */
  readonly point: Vec3 = new Vector3();
  /** From that thing toward the shape. */
  readonly normal: Vec3 = new Vector3();
  /** Of the triangle; differs from `normal` at an edge. */
  readonly faceNormal: Vec3 = new Vector3();
  /** Travelled by a cast; in an overlap, minus the depth. */
  distance = 0;
  /** Of the platform or character; 0 for the level. */
  id = 0;
  /** The index in the source mesh; -1 for a character. */
  triangle = 0;
  layer = 0;
  surface = "";

  /** @internal */
  read(reply: Reply): this {
    reply.vec3(this.point);
    reply.vec3(this.normal);
    reply.vec3(this.faceNormal);
    this.distance = reply.number();
    this.id = reply.whole();
    this.triangle = reply.index();
    this.layer = reply.whole();
    this.surface = reply.text();
    return this;
  }
}

const EVERYTHING: Filter = {};
const LAYER_COUNT = 32;

const checkShape = keyCheck<QueryShape>("shape", { a: true, b: true, radius: true });
const checkFilter = keyCheck<Filter>("filter", { ignore_layers: true, characters: true, ignore: true });

/** What answers questions about what is where: a level, or a world with its platforms and characters. */
export abstract class Querier extends Resource {
  /** Returns the first thing on the way from `origin` to `origin + travel`, written into `target` if given. */
  raycast(origin: Vec3Like, travel: Vec3Like, filter: Filter = EVERYTHING, target?: Hit): Hit | undefined {
    return cast(this.begin().vec3(origin, "origin").vec3(origin, "origin").number(0), travel, filter, target);
  }

  /** Moves a shape by `travel` and returns the first thing that it touches, written into `target` if given. */
  cast(shape: QueryShape, travel: Vec3Like, filter: Filter = EVERYTHING, target?: Hit): Hit | undefined {
    return cast(writeShape(this.begin(), shape), travel, filter, target);
  }

  /** Returns everything that a shape overlaps. A `target` list is reused, along with the hits in it. */
  overlap(shape: QueryShape, filter: Filter = EVERYTHING, target: Hit[] = []): Hit[] {
    const reply = writeFilter(writeShape(this.begin(), shape), filter).run("overlap");
    const count = reply.whole();
    for (let i = 0; i < count; i++) target[i] = (target[i] ?? new Hit()).read(reply);
    target.length = count;
    return target;
  }
}

function cast(request: Request, travel: Vec3Like, filter: Filter, target?: Hit): Hit | undefined {
  const reply = writeFilter(request.vec3(travel, "travel"), filter).run("cast");
  return reply.flag() ? (target ?? new Hit()).read(reply) : undefined;
}

function writeShape(request: Request, shape: QueryShape): Request {
  checkShape(shape);
  return request
    .vec3(shape.a, "shape.a")
    .vec3(shape.b ?? shape.a, "shape.b")
    .number(shape.radius);
}

function writeFilter(request: Request, filter: Filter): Request {
  checkFilter(filter);
  const { ignore_layers: ignored, characters, ignore = 0 } = filter;
  let layers = 0;
  if (ignored !== undefined) {
    if (!Array.isArray(ignored)) throw mismatch("ignore_layers", ignored, "a list");
    for (let i = 0; i < ignored.length; i++) {
      const layer = ignored[i];
      if (layer !== (layer & (LAYER_COUNT - 1))) throw mismatch(`ignore_layers[${i}]`, layer, "0 to 31");
      layers |= 1 << layer;
    }
  }
  return request
    .number(layers >>> 0)
    .flag(characters)
    .number(ignore);
}
