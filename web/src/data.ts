import { mismatch } from "./error.js";
import * as calls from "./wasm/calls.js";
import { handleOf, type Resource } from "./wasm/resource.js";

/** Which clients of a server are sent a value: all, the player of the character that it is on, or none. */
export type Audience = "everyone" | "owner" | "server";

/** A character or its ID. The world itself is 0. */
export type Owner = number | { readonly id: number };

/**
 * One kind of a game's own state, such as a score or a round: a table on the world or on any character. It is in
 * snapshots and hashes. On a client it is what the server's `amble.RegisterData` of that name holds, with the keys of
 * that struct in snake_case, and vectors as lists.
 */
export class Data<Value extends object> {
  constructor(
    readonly name: string,
    readonly audience: Audience,
  ) {}

  /** Returns a new copy of an owner's value, if it has one. */
  get(world: Resource, owner: Owner = 0): Value | undefined {
    const handle = handleOf(world, "world");
    if (!calls.worldHasData(handle, idOf(owner), this.name)) return undefined;
    return calls.worldData(handle, idOf(owner), this.name) as Value;
  }

  /** Returns a new map of each owner's ID to its value, in order. */
  getAll(world: Resource): Map<number, Value> {
    const owners: number[] = [];
    calls.worldDataOwners(handleOf(world, "world"), this.name, owners);
    return new Map(owners.map((owner) => [owner, this.get(world, owner) as Value]));
  }

  set(world: Resource, owner: Owner, value: Value): void {
    calls.worldSetData(handleOf(world, "world"), idOf(owner), this.name, this.audience, value);
  }

  clear(world: Resource, owner: Owner = 0): void {
    calls.worldClearData(handleOf(world, "world"), idOf(owner), this.name);
  }
}

function idOf(owner: Owner): number {
  const id = typeof owner === "number" ? owner : owner?.id;
  if (typeof id !== "number") throw mismatch("owner", owner, "a character, its ID, or 0 for the world");
  return id;
}
