import { Level } from "./level.js";
import { newPose, type Pose, type PoseLike } from "./math.js";
import type { Request } from "./wasm/request.js";
import type { World } from "./world.js";

/** A piece of geometry that moves and carries its riders. It needs no `dispose`. */
export class Platform {
  readonly world: World;
  readonly id: number;
  readonly #pose = newPose();

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  #begin(): Request {
    return this.world.begin().number(this.id);
  }

  /** At the end of the last tick. Each read refreshes the same object. To draw it, see `Player.platform`. */
  get pose(): Readonly<Pose> {
    const reply = this.#begin().run("platformState");
    reply.flag();
    return reply.pose(this.#pose);
  }

  /** One that is not enabled touches nothing, but still moves. */
  get enabled(): boolean {
    return this.#begin().run("platformState").flag();
  }

  set enabled(enabled: boolean) {
    this.#begin().flag(enabled).run("enablePlatform");
  }

  /** Sends it to a pose during the next tick. From then on it moves only when told to. */
  moveTo(pose: PoseLike): void {
    this.#begin().pose(pose, "pose").run("movePlatform");
  }

  /** Returns its triangles, in its own axes. Dispose of them when done. */
  getShape(): Level {
    return Level.adopt(this.#begin().make("platformShape"));
  }
}
