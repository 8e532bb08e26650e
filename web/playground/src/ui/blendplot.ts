import type { Vec2 } from "amble";
import { POSES } from "../tuning.js";
import { find, setText } from "./dom.js";

/** In the plot's units: an input of 1, and the circle of a pose with all the weight. */
const REACH = 62;
const FULL_WEIGHT = 17;

/** Draws the blend space: the input as a dot, and each pose's weight as the area of a circle. */
export class BlendPlot {
  readonly #svg = find<SVGElement>("#blend");
  readonly #poses: { name: string; circle: SVGElement; share: SVGElement }[];
  readonly #input: SVGElement;

  constructor() {
    this.#add("circle", { class: "axes", r: REACH });
    this.#add("path", { class: "axes", d: `M${-REACH} 0H${REACH}M0 ${-REACH}V${REACH}` });
    this.#poses = POSES.map(({ clip, point: [right, forward] }) => {
      const [cx, cy] = [right * REACH, -forward * REACH];
      const [x, y] = right === 0 && forward === 0 ? [0, 31] : [1.85 * cx, 1.4 * cy + 4];
      this.#add("circle", { cx, cy, r: 2 });
      // To the sides there is room for the name only on a line of its own.
      if (right !== 0) this.#add("text", { x, y: y - 7 }).textContent = clip.replace("_", " ");
      return {
        name: right === 0 ? `${clip} ` : "",
        circle: this.#add("circle", { class: "weight", cx, cy }),
        share: this.#add("text", { x, y: right === 0 ? y : y + 7 }),
      };
    });
    this.#input = this.#add("circle", { class: "input", r: 6 });
  }

  draw(dots: Vec2, weights: ArrayLike<number>): void {
    this.#input.setAttribute("transform", `translate(${dots.x * REACH} ${-dots.y * REACH})`);
    for (const [i, { name, circle, share }] of this.#poses.entries()) {
      circle.setAttribute("r", `${FULL_WEIGHT * Math.sqrt(weights[i])}`);
      setText(share, `${name}${Math.round(100 * weights[i])}%`);
    }
  }

  #add(tag: string, attributes: Record<string, string | number>): SVGElement {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    return this.#svg.appendChild(element);
  }
}
