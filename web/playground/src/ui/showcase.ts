import type { Game } from "../game.js";
import { complain, find, hush, plural, setText } from "./dom.js";

/** The card that offers a crowd, and then the one that times and rewinds it. */
export class Showcase {
  readonly #game: Game;
  readonly #summon = find<HTMLButtonElement>("#summon");
  readonly #rewind = find<HTMLButtonElement>("#rewind");
  #busy = false;

  constructor(game: Game) {
    this.#game = game;
    this.#summon.onclick = () => this.#dropIn();
    this.#rewind.onclick = () => game.solo?.crowd?.history.rewind();
  }

  update(): void {
    const crowd = this.#game.solo?.crowd;
    find("#intro").hidden = crowd !== undefined;
    find("#crowd").hidden = crowd === undefined;
    this.#summon.disabled = this.#busy || !this.#game.character;
    if (!crowd) return;
    const { step, steering } = crowd.milliseconds;
    setText(find("#tick"), `${step.toFixed(1)} ms a tick`);
    setText(
      find("#census"),
      `for ${plural(crowd.count, "character")} in this page, and ${steering.toFixed(1)} ms to find their own way.`,
    );
    setText(this.#rewind, crowd.history.rewinding ? "Rewinding…" : "Rewind");
  }

  async #dropIn(): Promise<void> {
    this.#busy = this.#summon.disabled = true;
    hush();
    // Mapping the level holds the page up, so let it draw the pressed button first.
    await new Promise((resolve) => setTimeout(resolve, 50));
    await this.#game.summon().catch(complain("Cannot drop in a crowd"));
    this.#busy = false;
  }
}
