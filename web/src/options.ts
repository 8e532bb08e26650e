// Options belong to the JavaScript side, so they are checked here. Settings go to Go, which checks those.

import { keyCheck, mismatch } from "./error.js";

/** What an option's value must be. */
export interface Rule {
  want: string;
  holds(value: unknown): boolean;
}

export type Rules<Options> = Record<keyof Options, Rule>;

export const aNumber: Rule = { want: "a number", holds: Number.isFinite };
export const aFlag: Rule = { want: "true or false", holds: (value) => typeof value === "boolean" };
export const aFunction: Rule = { want: "a function", holds: (value) => typeof value === "function" };
export const someButtons: Rule = { want: "some of Button, such as Button.jump", holds: Number.isInteger };
export const someDevices: Rule = {
  want: "a list of devices",
  holds: (value) => Array.isArray(value) && value.every((device) => aFunction.holds(device?.poll)),
};

export function between(least: number, most: number): Rule {
  return {
    want: `${least} to ${most}`,
    holds: (value) => typeof value === "number" && value >= least && value <= most,
  };
}

export function oneOf(...words: string[]): Rule {
  return { want: `one of ${words.join(", ")}`, holds: (value) => words.includes(value as string) };
}

export function either(a: Rule, b: Rule): Rule {
  return { want: `${a.want}, or ${b.want}`, holds: (value) => a.holds(value) || b.holds(value) };
}

export function tableOf(item: Rule): Rule {
  return {
    want: `an object whose values are ${item.want}`,
    holds: (value) =>
      typeof value === "object" &&
      value !== null &&
      Object.values(value).every((entry) => entry === undefined || item.holds(entry)),
  };
}

/** Refuses unknown keys and wrong values, and returns the options that are not undefined, to copy over defaults. */
export function checkOptions<Options extends object>(name: string, options: Options, rules: Rules<Options>): Options {
  keyCheck<Options>(name, rules)(options);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [key, value] of given) {
    const rule = rules[key as keyof Options];
    if (!rule.holds(value)) throw mismatch(`${name}.${key}`, value, rule.want);
  }
  return Object.fromEntries(given) as Options;
}

/** Refuses what `querySelector` returns when it finds nothing. */
export function checkElement(element: HTMLElement): HTMLElement {
  if (!element?.ownerDocument) throw mismatch("element", element, "an element of the page, such as the canvas");
  return element;
}
