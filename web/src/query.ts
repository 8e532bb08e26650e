import { keyCheck, mismatch } from "./error.js";
import type { Vec3Like } from "./math.js";
import * as calls from "./wasm/calls.js";
import { Hit } from "./wasm/calls.js";
import { Resource } from "./wasm/resource.js";

/** Every point within `radius` of the segment from `a` to `b`: a capsule, or without `b` a sphere. */
export type QueryShape = Readonly<calls.ShapeLike>;

/** What a query can hit, here and in settings. By default that is all geometry and no character. */
export interface Filter {
  readonly ignore_layers?: readonly number[];
  /** Also hit characters. */
  readonly characters?: boolean;
  /** The ID of one platform or character to pass through, such as the one asking. */
  readonly ignore?: number;
}

const EVERYTHING: Filter = {};
const LAYER_COUNT = 32;

const checkFilter = keyCheck<Filter>("filter", { ignore_layers: true, characters: true, ignore: true });

/** What answers questions about what is where: a level, or a world with its platforms and characters. */
export abstract class Querier extends Resource {
  /** Returns the first thing on the way from `origin` to `origin + travel`, written into `target` if given. */
  raycast(origin: Vec3Like, travel: Vec3Like, filter: Filter = EVERYTHING, target = new Hit()): Hit | undefined {
    return calls.raycast(this.handle, origin, travel, packed(filter), target);
  }

  /** Moves a shape by `travel` and returns the first thing that it touches, written into `target` if given. */
  cast(shape: QueryShape, travel: Vec3Like, filter: Filter = EVERYTHING, target = new Hit()): Hit | undefined {
    return calls.cast(this.handle, shape, travel, packed(filter), target);
  }

  /** Returns everything that a shape overlaps. A `target` list is reused, along with the hits in it. */
  overlap(shape: QueryShape, filter: Filter = EVERYTHING, target: Hit[] = []): Hit[] {
    target.length = calls.overlap(this.handle, shape, packed(filter), target);
    return target;
  }
}

const lastFilter: calls.FilterLike = { ignoreLayers: 0, characters: false, ignore: 0 };

/** Returns a filter with its layers as bits, in an object that is reused. */
function packed(filter: Filter): calls.FilterLike {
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
  lastFilter.ignoreLayers = layers >>> 0;
  lastFilter.characters = Boolean(characters);
  lastFilter.ignore = ignore;
  return lastFilter;
}
