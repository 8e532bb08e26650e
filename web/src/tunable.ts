import * as calls from "./wasm/calls.js";
import { Resource } from "./wasm/resource.js";

/** Something whose settings may change at any time. */
export abstract class Tunable<Config extends object> extends Resource {
  /** Changes the settings that are named. */
  configure(changes: Config): void {
    calls.configure(this.handle, changes);
  }
}
