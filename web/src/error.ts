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
