import { Resource } from "./wasm/resource.js";

/** Something whose settings may change at any time. */
export abstract class Tunable<Config> extends Resource {
  /** Changes the settings that are named. */
  configure(changes: Config): void {
    this.begin().tree(changes).run("configure");
  }
}

/** What a query that is part of some settings can hit. */
export interface FilterConfig {
  ignore_layers?: readonly number[];
  characters?: boolean;
  /** The ID of one platform or character to pass through. */
  ignore?: number;
}
