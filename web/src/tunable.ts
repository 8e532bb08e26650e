import { Resource } from "./wasm/resource.js";

/** Something whose settings may change at any time. */
export abstract class Tunable<Config> extends Resource {
  /** Changes the settings that are named. */
  configure(changes: Config): void {
    this.begin().tree(changes).run("configure");
  }
}
