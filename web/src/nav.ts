// These need a module of their own: `await init(NAV_WASM)`.

import { type Vec3, type Vec3Like, Vector3 } from "./math.js";
import * as calls from "./wasm/calls.js";
import { listed } from "./wasm/engine.js";
import { handleOf, Resource } from "./wasm/resource.js";
import type { Character } from "./world.js";

export type { AgentStatus, PathMove, PathPoint } from "./wasm/calls.js";

export interface NavMeshOptions {
  /** Metres between the places that are tried; half the radius unless set. */
  cell?: number;
  /** Metres that a character may let itself fall; 10 unless set. */
  max_drop?: number;
  /** By the name of a surface, from 1 up. `Infinity` keeps characters off. */
  costs?: Record<string, number>;
  /** The part of the world to map. */
  bounds?: [min: Vec3Like, max: Vec3Like];
}

function settingsOf({ costs = {}, ...rest }: NavMeshOptions): object {
  return { ...rest, costs: Object.entries(costs).map(([surface, cost]) => ({ surface, cost })) };
}

/** Where characters with the settings of one can go in its world. It needs `NAV_WASM`. */
export class NavMesh extends Resource {
  /** Maps the character's world, or reads what `toBytes` or Go wrote for the same level and settings. */
  constructor(character: Character, source: NavMeshOptions | Uint8Array = {}) {
    const world = handleOf(character.world, "world");
    super(
      "mesh",
      source instanceof Uint8Array
        ? calls.navMeshDecode(world, character.id, source)
        : calls.navMeshBuild(world, character.id, settingsOf(source)),
    );
  }

  toBytes(): Uint8Array {
    return calls.navMeshEncode(this.handle);
  }

  /** Maps again the tiles in which a door or other scenery has changed, and returns how many. */
  update(): number {
    return calls.navMeshUpdate(this.handle);
  }

  /** Returns the place that is nearest to a point, if one is within reach. */
  nearest(point: Vec3Like, reach = 1): Vec3 | undefined {
    return calls.navMeshNearest(this.handle, point, reach, new Vector3());
  }

  /** Reports whether a character can walk straight from one point to another. */
  isClear(from: Vec3Like, to: Vec3Like): boolean {
    return calls.navMeshClear(this.handle, from, to);
  }

  /** Returns a place within a radius of a point that can be reached from it. */
  random(from: Vec3Like, radius: number, seed: number = Math.floor(Math.random() * 2 ** 32)): Vec3 | undefined {
    return calls.navMeshRandom(this.handle, from, radius, seed, new Vector3());
  }

  /** Returns a short way, both ends included, if there is one. */
  path(from: Vec3Like, to: Vec3Like): calls.PathPoint[] | undefined {
    const points = listed<calls.PathPoint>((handle, into) => calls.navMeshPath(handle, from, to, into), this.handle);
    return points.length > 0 ? points : undefined;
  }
}

export interface Pace {
  /** Metres from the goal that are near enough. */
  within?: number;
  run?: boolean;
}

/** Steers a character by its input alone. It needs `NAV_WASM`. */
export class Agent extends Resource {
  constructor(mesh: NavMesh, character: Character) {
    super("agent", calls.agentNew(handleOf(mesh, "mesh"), character.id));
  }

  goTo(goal: Vec3Like, { within = 0, run = false }: Pace = {}): void {
    calls.agentGoTo(this.handle, goal, within, run);
  }

  /** Makes another character the goal. The agent arrives beside it, and sets off again when it leaves. */
  follow(character: Character, { within = 0, run = false }: Pace = {}): void {
    calls.agentFollow(this.handle, character.id, within, run);
  }

  stop(): void {
    calls.agentStop(this.handle);
  }

  /** Gives the character its input. Call it before every step; with a `Loop`, in `beforeStep`. */
  steer(): calls.AgentStatus {
    return calls.agentSteer(this.handle);
  }
}
