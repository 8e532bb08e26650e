/** What amble throws. The message names the cause, and amble is still usable. */
export class AmbleError extends Error {
  override name = "AmbleError";
}

/** @internal The error for an argument of the wrong type, in the words that Go uses for settings. */
export function mismatch(name: string, value: unknown, want: string): AmbleError {
  let got = String(typeof value === "object" || typeof value === "function" ? value && "another object" : value);
  if (typeof value === "string") got = JSON.stringify(value);
  if (Array.isArray(value)) got = `a list of ${value.length}`;
  return new AmbleError(`${name}: is ${got}; want ${want}`);
}

/** @internal Returns a check that an argument is an object with no keys but these. The check makes no garbage. */
export function keyCheck<T>(name: string, keys: Record<keyof T, unknown>): (value: T) => void {
  const known = new Set(Object.keys(keys));
  return (value) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      throw mismatch(name, value, `an object with some of ${[...known].join(", ")}`);
    }
    for (const key in value) {
      if (known.has(key)) continue;
      throw new AmbleError(`${name}: unknown key ${JSON.stringify(key)}; want one of ${[...known].join(", ")}`);
    }
  };
}

/** @internal Returns what to throw for the errors of one or more of the game's callbacks. */
export function joined(errors: readonly unknown[]): unknown {
  return errors.length === 1 ? errors[0] : new AggregateError(errors, `${errors[0]}, and ${errors.length - 1} more`);
}

/** @internal Puts a name in front of what amble throws. */
export function naming<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof AmbleError
      ? new AmbleError(`${JSON.stringify(name)}: ${error.message}`, { cause: error })
      : error;
  }
}
