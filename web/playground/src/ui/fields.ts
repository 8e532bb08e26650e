import type { Dial } from "../course.js";
import { find, make, setText } from "./dom.js";
import { makeTrack } from "./slider.js";

/** Fills an element with form fields, each of which edits one key of an object. */
export class Fields<Target> {
  readonly #parent: HTMLElement;
  readonly #target: Target;
  readonly #changed: (key: string) => void;
  readonly #shows: (() => void)[] = [];

  constructor(selector: string, target: Target, changed: (key: string) => void) {
    this.#parent = find(selector);
    this.#parent.replaceChildren();
    this.#target = target;
    this.#changed = changed;
  }

  /** Shows what the object holds now. */
  refresh(): void {
    for (const show of this.#shows) show();
  }

  /** The slider shows the value times `scale`. */
  slider(key: keyof Target, { label, unit, min, max, step }: Omit<Dial, "key">, scale = 1): this {
    const input = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label });
    const output = make("output");
    const show = () => {
      input.valueAsNumber = Number(this.#target[key]) * scale;
      setText(output, input.value + unit);
    };
    return this.#add(key, input, show, () => input.valueAsNumber / scale, [label, makeTrack(input), output]);
  }

  toggle(key: keyof Target, label: string): this {
    const input = make("input", { type: "checkbox" });
    const show = () => Object.assign(input, { checked: this.#target[key] });
    return this.#add(key, input, show, () => input.checked, [label, input]);
  }

  /** `choices` has the words to show for each value. */
  choice<Key extends keyof Target>(
    key: Key,
    label: string,
    choices: Partial<Record<Target[Key] & string, string>>,
  ): this {
    const select = make("select", {}, ...Object.entries(choices).map(([value, text]) => new Option(`${text}`, value)));
    const show = () => Object.assign(select, { value: this.#target[key] });
    return this.#add(key, select, show, () => select.value, [label, select]);
  }

  #add(key: keyof Target, input: HTMLElement, show: () => void, read: () => unknown, row: (Node | string)[]): this {
    input.addEventListener("input", () => {
      this.#target[key] = read() as Target[keyof Target];
      show();
      this.#changed(String(key));
    });
    show();
    this.#shows.push(show);
    this.#parent.append(make("label", {}, ...row));
    return this;
  }
}
