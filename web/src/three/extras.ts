import { Vector3 } from "three";
import { AmbleError, mismatch } from "../error.js";

export const KINDS = [
  "ignore",
  "solid",
  "gravity_field",
  "ladder",
  "platform",
  "spawn",
  "surface",
  "trigger",
  "water",
] as const;

export type Kind = (typeof KINDS)[number];

/** The keys of all kinds, and those of a scenario that an object has no use for. */
const RESERVED = `layer surface radius yaw velocity swing period spin axis pivot pose strength direction priority
  traction speed max_slope one_way width flow depth box center file script bottom top`.split(/\s+/);

/** An object's custom properties. A game may keep its own among them, so an unknown key is an error only if it looks meant for amble. */
export class Extras {
  /** None without markup. */
  readonly kind?: Kind;
  readonly #left: Record<string, unknown>;
  readonly #known: string[] = [];

  constructor({ amble, ...others }: Record<string, unknown>) {
    this.#left = others;
    this.kind = KINDS.find((kind) => kind === amble);
    if (amble !== undefined && !this.kind) throw mismatch("amble", amble, `one of ${KINDS.join(", ")}`);
    for (const [key, value] of this.kind ? [] : Object.entries(others)) {
      if (typeof value === "string" && likeliest(key, ["amble"]) && likeliest(value, KINDS))
        throw misspelt(key, "amble");
    }
  }

  has(key: string): boolean {
    return key in this.#left;
  }

  /** Returns those of some keys that it has. The world checks their values. */
  take(...keys: string[]): Record<string, unknown> {
    this.#known.push(...keys);
    const taken = keys.filter((key) => key in this.#left).map((key) => [key, this.#left[key]]);
    for (const key of keys) delete this.#left[key];
    return Object.fromEntries(taken);
  }

  number(key: string): number | undefined {
    const { [key]: value } = this.take(key);
    if (value !== undefined && !Number.isFinite(value)) throw mismatch(key, value, "a number");
    return value as number | undefined;
  }

  length(key: string): number {
    const value = this.number(key) ?? 0;
    if (value < 0) throw mismatch(key, value, "0 or more");
    return value;
  }

  text(key: string): string | undefined {
    const { [key]: value } = this.take(key);
    if (value !== undefined && typeof value !== "string") throw mismatch(key, value, "text");
    return value;
  }

  vector(key: string): Vector3 | undefined {
    const { [key]: value } = this.take(key);
    return value === undefined ? undefined : new Vector3().fromArray(numbers(key, value, 3));
  }

  /** Returns the game's own keys, and refuses any that look meant for amble. */
  finish(): Record<string, unknown> {
    for (const key of Object.keys(this.#left)) {
      if (RESERVED.includes(key))
        throw new AmbleError(`${key}: does not apply to a ${this.kind}, which takes ${this.#known.join(", ")}`);
      const meant = likeliest(key, this.#known);
      if (meant) throw misspelt(key, meant);
    }
    return this.#left;
  }
}

export function numbers(key: string, value: unknown, count: number): number[] {
  if (Array.isArray(value) && value.length === count && value.every(Number.isFinite)) return value;
  throw mismatch(key, value, `a list of ${count} numbers`);
}

function misspelt(key: string, meant: string): AmbleError {
  return new AmbleError(`the key ${JSON.stringify(key)} is unknown; did you mean ${meant}?`);
}

/** Returns the word that a text may be a slip for: in another case, with blanks, cut short, or with a letter or two amiss after the first. */
function likeliest(text: string, words: readonly string[]): string | undefined {
  const typed = text.trim().toLowerCase().replace(/[ -]/g, "_");
  const isSlip = (word: string) =>
    (typed.length >= 3 && word.startsWith(typed)) || within(typed, word, word.length < 6 ? 1 : 2);
  return words.find((word) => typed.length >= 2 && typed[0] === word[0] && isSlip(word));
}

/** An edit adds, drops or changes a letter, or swaps two. */
function within(a: string, b: string, edits: number): boolean {
  if (!a || !b) return a.length + b.length <= edits;
  const after = (i: number, j: number, left: number) => left >= 0 && within(a.slice(i), b.slice(j), left);
  if (a[0] === b[0]) return after(1, 1, edits);
  const swapped = a[0] === b[1] && a[1] === b[0] && after(2, 2, edits - 1);
  return swapped || after(1, 0, edits - 1) || after(0, 1, edits - 1) || after(1, 1, edits - 1);
}
