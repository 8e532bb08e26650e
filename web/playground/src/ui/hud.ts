import type { CharacterState, Vec3 } from "amble";
import { MathUtils, Vector3 } from "three";
import type { View } from "../controls.js";
import type { Station } from "../course.js";
import type { Game } from "../game.js";
import { complain, find, make, plural, say, setText } from "./dom.js";
import { onFile } from "./opener.js";
import { Panel } from "./panel.js";
import { TouchOverlay } from "./touch.js";

/** Words change no more often than they can be read. */
const TEXT_SECONDS = 0.1;

/** Everything that is drawn over the scene. */
export class Hud {
  readonly #game: Game;
  readonly #panel: Panel;
  readonly #touch: TouchOverlay;
  readonly #views = [...find("#views").querySelectorAll("button")];
  readonly #stations: HTMLButtonElement[];
  #sinceText = TEXT_SECONDS;

  constructor(game: Game) {
    this.#game = game;
    this.#panel = new Panel(game);
    this.#touch = new TouchOverlay(game.controls.touch);
    this.#stations = game.course.stations.map(({ name }, i) =>
      make(
        "button",
        { onclick: () => game.controls.travelTo(i) },
        make("kbd", { ariaHidden: "true" }, `${i + 1}`),
        name,
      ),
    );
    find("#stations").append(...this.#stations);
    for (const button of this.#views) button.onclick = () => game.setView(button.value as View);
    onToggle("#tune", (on) => Object.assign(find("#panel"), { hidden: !on }));
    onToggle("#debug", (on) => Object.assign(game.debug, { visible: on }));
    find("#vr").onclick = () => game.headset.toggle().catch(complain("Cannot enter VR"));
    find("#rejoin").onclick = () => game.join().catch(complain("Cannot join the room"));
    onFile((file) => this.#open(file));
    window.addEventListener("keydown", (event) => this.#shortcut(event));
    dropFocusAfterClicks();
  }

  update(seconds: number): void {
    this.#panel.update();
    this.#touch.update();
    this.#sinceText += seconds;
    if (this.#sinceText < TEXT_SECONDS) return;
    this.#sinceText = 0;

    const { controls, shot, headset, room, character, debug } = this.#game;
    document.body.dataset.shot = shot;
    for (const button of this.#views) button.ariaPressed = `${button.value === controls.view}`;
    find("#vr").ariaPressed = `${headset.worn}`;
    setText(find("#status"), this.#status());
    const inRoom = room !== undefined && room.player.status !== "closed";
    find("#rejoin").hidden = inRoom;
    find("#stations").hidden = !inRoom;
    this.#panel.showTraffic(room?.player.stats);
    this.#showStation(room && character?.state.position);
    find("#readout").hidden = !debug.visible;
    if (debug.visible && character) setText(find("#readout"), describe(character.state, debug.contactCount));
  }

  #status(): string {
    const { room, dropped } = this.#game;
    if (dropped) return dropped.name;
    if (!room) return "Not connected";
    const { status, error, others, stats } = room.player;
    if (status !== "joined") return status === "closed" ? `Offline: ${error?.message}` : "Reconnecting…";
    return `${plural(others.length + 1, "player")} · ${plural(stats.corrections, "correction")}`;
  }

  #showStation(feet: Vec3 | undefined): void {
    const { stations } = this.#game.course;
    const here = feet ? stations.findIndex((station) => holds(station, feet)) : -1;
    for (const [i, button] of this.#stations.entries()) button.ariaPressed = `${i === here}`;
    find("#hint").hidden = here < 0;
    if (here < 0) return;
    setText(find("#hint b"), stations[here].name);
    setText(find("#hint span"), stations[here].hint);
  }

  #open(file: File): void {
    say(`Opening ${file.name}…`);
    this.#game
      .open(file)
      .then(
        (level) => level && say(`${file.name}: ${plural(level.triangleCount, "triangle")}. It stays on this device.`),
        complain(`Cannot open ${file.name}`),
      );
  }

  #shortcut({ code, repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void {
    if (repeat || ctrlKey || metaKey || altKey || target instanceof HTMLSelectElement) return;
    if (code.startsWith("Digit")) this.#stations[Number(code.at(-1)) - 1]?.click();
    if (code !== "KeyV") return;
    const current = this.#views.findIndex(({ value }) => value === this.#game.controls.view);
    this.#views[(current + 1) % this.#views.length].click();
  }
}

/** A field that kept the focus would swallow the keys that move the blob. One reached with Tab keeps it. */
function dropFocusAfterClicks(): void {
  let byPointer = false;
  window.addEventListener("pointerdown", () => {
    byPointer = true;
  });
  window.addEventListener("keydown", () => {
    byPointer = false;
  });
  for (const type of ["click", "change"]) {
    window.addEventListener(type, ({ target }) => {
      const opensList = type === "click" && target instanceof HTMLSelectElement;
      if (byPointer && !opensList && target instanceof HTMLElement) target.blur();
    });
  }
}

function onToggle(selector: string, toggled: (on: boolean) => void): void {
  const button = find(selector);
  button.onclick = () => {
    const on = button.ariaPressed !== "true";
    button.ariaPressed = `${on}`;
    toggled(on);
  };
}

function holds({ area: [min, max] }: Station, { x, y, z }: Vec3): boolean {
  return [x, y, z].every((value, axis) => min[axis] <= value && value <= max[axis]);
}

function describe(state: Readonly<CharacterState>, contacts: number): string {
  const { position, velocity, ground, grounded, sliding, up } = state;
  const slope = MathUtils.radToDeg(new Vector3().copy(ground.normal).angleTo(new Vector3().copy(up)));
  const numbers = ({ x, y, z }: Vec3) => [x, y, z].map((value) => value.toFixed(2).padStart(7)).join("");
  const footing = `${sliding ? "sliding" : "standing"} on ${ground.surface || "ground"} at ${slope.toFixed(0)}°`;
  return [
    grounded || sliding ? footing : "in the air",
    `position        ${numbers(position)}`,
    `velocity (blue) ${numbers(velocity)}`,
    `normal (green)  ${numbers(ground.normal)}`,
    `contacts (red)  ${`${contacts}`.padStart(7)}`,
  ].join("\n");
}
