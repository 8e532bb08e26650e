import type { Dial } from "../course.js";
import { find, make } from "./dom.js";

/** Fills an element with form fields, each of which edits one key of an object. */
export class Fields<Target> {
  readonly #parent: HTMLElement;
  readonly #target: Target;
  readonly #changed: () => void;

  constructor(selector: string, target: Target, changed = () => {}) {
    this.#parent = find(selector);
    this.#parent.replaceChildren();
    this.#target = target;
    this.#changed = changed;
  }

  /** The slider shows the value times `scale`. */
  slider(key: keyof Target, { label, unit, min, max, step }: Omit<Dial, "key">, scale = 1): this {
    const input = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label });
    input.valueAsNumber = Number(this.#target[key]) * scale;
    const output = make("output");
    const show = () => output.replaceChildren(input.value + unit);
    input.addEventListener("input", show);
    show();
    return this.#add(key, label, () => input.valueAsNumber / scale, input, output);
  }

  toggle(key: keyof Target, label: string): this {
    const input = make("input", { type: "checkbox", checked: Boolean(this.#target[key]) });
    return this.#add(key, label, () => input.checked, input);
  }

  /** `choices` has the words to show for each value. */
  choice<Key extends keyof Target>(
    key: Key,
    label: string,
    choices: Partial<Record<Target[Key] & string, string>>,
  ): this {
    const select = make("select", {}, ...Object.entries(choices).map(([value, text]) => new Option(`${text}`, value)));
    select.value = `${this.#target[key]}`;
    return this.#add(key, label, () => select.value, select);
  }

  #add(key: keyof Target, label: string, read: () => unknown, input: HTMLElement, ...rest: Node[]): this {
    input.addEventListener("input", () => {
      this.#target[key] = read() as Target[keyof Target];
      this.#changed();
    });
    this.#parent.append(make("label", {}, label, input, ...rest));
    return this;
  }
}
