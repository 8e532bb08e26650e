import type { PickupConfig } from "./config.js";
import * as calls from "./wasm/calls.js";
import type { Resource } from "./wasm/resource.js";

/** A volume in a world that characters claim: a coin, a boost, a pad or a button. It needs no `dispose`. */
export class PickupOf<World extends Resource> {
  readonly world: World;
  readonly id: number;
  readonly #state = new calls.PickupState();

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  /** At the end of the last tick, as predicted on a client. Each read refreshes the same object. */
  get state(): Readonly<calls.PickupState> {
    return calls.pickupRead(this.world.handle, this.id, this.#state);
  }

  getConfig(): Required<PickupConfig> {
    return calls.pickupSettings(this.world.handle, this.id) as Required<PickupConfig>;
  }
}
