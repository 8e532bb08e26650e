import type { Waypoint } from "./config.js";
import { Level } from "./level.js";
import type { Pose, PoseLike } from "./math.js";
import * as calls from "./wasm/calls.js";
import type { Resource } from "./wasm/resource.js";

/** A piece of geometry in a world, that moves and carries its riders. It needs no `dispose`. */
export class PlatformOf<World extends Resource> {
  readonly world: World;
  readonly id: number;
  readonly #state = new calls.PlatformState();
  readonly #path = new calls.PathState();

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  /** At the end of the last tick. Each read refreshes the same object. To draw it, see `Player.platform`. */
  get pose(): Readonly<Pose> {
    return calls.platformRead(this.world.handle, this.id, this.#state).pose;
  }

  /** One that is not enabled touches nothing, but still moves. */
  get enabled(): boolean {
    return calls.platformRead(this.world.handle, this.id, this.#state).enabled;
  }

  set enabled(enabled: boolean) {
    calls.platformEnable(this.world.handle, this.id, enabled);
  }

  /** Sends it to a pose during the next tick. From then on it moves only when told to. */
  moveTo(pose: PoseLike): void {
    calls.platformMove(this.world.handle, this.id, pose);
  }

  /** Puts it at the first waypoint. It goes to each in turn, then to the first again. A door is two that wait. */
  setPath(waypoints: readonly Waypoint[]): void {
    calls.platformSetPath(this.world.handle, this.id, waypoints);
  }

  /** Sends it on from the waypoint at which it waits. Reports false if it is on its way. */
  startPath(): boolean {
    return calls.platformStartPath(this.world.handle, this.id);
  }

  /** Where it is on its path, if it has one. Each read refreshes the same object. */
  get path(): Readonly<calls.PathState> | undefined {
    return calls.platformReadPath(this.world.handle, this.id, this.#path);
  }

  /** Returns its triangles, in its own axes. */
  getShape(): Level {
    return Level.adopt(calls.platformShape(this.world.handle, this.id));
  }
}
