import type { CharacterState, Vec3 } from "amble";
import { MathUtils, Vector3 } from "three";
import type { View } from "../controls.js";
import type { Game } from "../game.js";
import { mainFile } from "../places/files.js";
import { complain, find, hush, plural, say, setText } from "./dom.js";
import { keepKeysForTheGame } from "./focus.js";
import { Guide } from "./guide.js";
import { onFiles } from "./opener.js";
import { Panel } from "./panel.js";
import { Showcase } from "./showcase.js";
import { TouchOverlay } from "./touch.js";

/** Words change no more often than they can be read. */
const TEXT_SECONDS = 0.1;

/** Everything that is drawn over the scene. */
export class Hud {
  readonly #game: Game;
  readonly #panel: Panel;
  readonly #guide: Guide;
  readonly #showcase: Showcase;
  readonly #touch: TouchOverlay;
  readonly #views = [...find("#views").querySelectorAll<HTMLButtonElement>("button[value]")];
  #sinceText = TEXT_SECONDS;

  constructor(game: Game) {
    this.#game = game;
    this.#panel = new Panel(game);
    this.#guide = new Guide(game, (key) => this.#panel.showInHint(key));
    this.#showcase = new Showcase(game);
    this.#touch = new TouchOverlay(game.controls.touch);
    for (const button of this.#views) button.onclick = () => game.setView(button.value as View);
    onToggle("#hero", (on) => Object.assign(game.controls, { hero: on }));
    onToggle("#tune", (on) => Object.assign(find("#panel"), { hidden: !on }));
    onToggle("#debug", (on) => Object.assign(game.debug, { visible: on }));
    find("#vr").onclick = () => game.headset.toggle().then(hush, complain("Cannot enter VR"));
    find("#rejoin").onclick = () => {
      hush();
      void game.join();
    };
    onFiles((files) => this.#open(files));
    window.addEventListener("keydown", (event) => this.#shortcut(event));
    keepKeysForTheGame(find("#hud"));
  }

  update(seconds: number): void {
    this.#panel.update();
    this.#touch.update();
    this.#sinceText += seconds;
    if (this.#sinceText < TEXT_SECONDS) return;
    this.#sinceText = 0;

    const { controls, shot, headset, place, room, onIsland, trouble, character, debug } = this.#game;
    document.body.dataset.shot = shot;
    for (const button of this.#views) button.ariaPressed = `${button.value === controls.view}`;
    find("#vr").ariaPressed = `${headset.worn}`;
    setText(find("#status"), this.#status());
    find("#trouble").hidden = !trouble;
    if (trouble) setText(find("#trouble"), `Trying to reach the server (${trouble.message})`);
    find("#rejoin").hidden = !place || room !== undefined;
    setText(find("#rejoin"), onIsland ? "Leave the crowd" : "Back to the island");
    this.#panel.showLink();
    this.#guide.update();
    this.#showcase.update();
    find("#readout").hidden = !debug.visible;
    if (debug.visible && character) setText(find("#readout"), describe(character.state, debug.contactCount));
  }

  #status(): string {
    const { room, solo } = this.#game;
    if (solo) return solo.name;
    return room?.player.status === "joined" ? plural(room.others.length + 1, "player") : "Offline";
  }

  #open(files: readonly File[]): void {
    const { name } = mainFile(files);
    say(`Opening ${name}…`);
    this.#game
      .open(files)
      .then(
        (level) => level && say(`${name}: ${plural(level.triangleCount, "triangle")}. It stays on this device.`),
        complain(`Cannot open ${name}`),
      );
  }

  #shortcut({ code, repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void {
    if (repeat || ctrlKey || metaKey || altKey || target instanceof HTMLSelectElement) return;
    if (/^Digit[1-9]$/.test(code)) this.#game.controls.travelTo(Number(code.at(-1)) - 1);
    if (code === "KeyH") find("#hero").click();
    if (code !== "KeyV") return;
    const current = this.#views.findIndex(({ value }) => value === this.#game.controls.view);
    this.#views[(current + 1) % this.#views.length].click();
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
