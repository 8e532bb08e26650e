import type { Vec3 } from "amble";
import type { Station } from "../course.js";
import type { Game } from "../game.js";
import { find, make, setText } from "./dom.js";

const NUMBER_KEYS = 9;

/** The stations, as buttons and as a list for small windows, and the hint of the one that the visitor is at. */
export class Guide {
  readonly #game: Game;
  readonly #showDial: (key: string) => void;
  readonly #buttons: HTMLButtonElement[];
  #here: Station | undefined;

  constructor(game: Game, showDial: (key: string) => void) {
    this.#game = game;
    this.#showDial = showDial;
    const { stations } = game.course;
    this.#buttons = stations.map(({ name }, i) => {
      const key = i < NUMBER_KEYS ? make("kbd", { ariaHidden: "true" }, `${i + 1}`) : "";
      return make("button", { onclick: () => game.controls.travelTo(i) }, key, name);
    });
    find("#stations").append(...this.#buttons);

    const list = find<HTMLSelectElement>("#goto");
    list.append(...stations.map(({ name }, i) => new Option(name, `${i}`)));
    list.onchange = () => game.controls.travelTo(Number(list.value));
    // So that the same station can be chosen again.
    list.onblur = () => Object.assign(list, { value: "" });
  }

  update(): void {
    const { onIsland, character, course } = this.#game;
    find("#stations").hidden = find("#goto").hidden = !onIsland;
    const feet = onIsland ? character?.state.position : undefined;
    const here = feet && course.stations.find((station) => holds(station, feet));
    if (here === this.#here) return;
    this.#here = here;
    for (const [i, button] of this.#buttons.entries()) button.ariaPressed = `${course.stations[i] === here}`;
    find("#hint").hidden = !here;
    if (!here) return;
    setText(find("#hint b"), here.name);
    setText(find("#hint span"), here.hint);
    this.#showDial(here.dial);
  }
}

function holds({ area: [min, max] }: Station, { x, y, z }: Vec3): boolean {
  return [x, y, z].every((value, axis) => min[axis] <= value && value <= max[axis]);
}
