import { type CharacterConfig, Client, type Device } from "amble";
import type { Vector3 } from "three";
import type { Course } from "../course.js";
import type { Options } from "../options.js";
import { Island } from "../scene/island.js";
import { discard } from "../scene/stage.js";
import { defaultTuning, toConfig } from "../tuning.js";
import type { Place } from "./place.js";

/** The island, played on the server with whoever else has the page open. */
export class Room implements Place {
  readonly scenery: Island;
  /** As messages: the tuning that the server starts a character with, and that which the panel shows. */
  readonly #standard: string;
  #wanted: string;
  #sent = { character: 0, tuning: "" };

  static async join(options: Options, course: Course, devices: readonly Device[]): Promise<Room> {
    const url = new URL(`rooms/${encodeURIComponent(options.room)}`, location.href.replace(/^http/, "ws"));
    return new Room(await Client.connect(url, { devices, buffer: options.buffer }), course, options.cheap);
  }

  private constructor(
    readonly player: Client,
    course: Course,
    cheap: boolean,
  ) {
    this.scenery = new Island(player, course, cheap);
    this.#standard = this.#wanted = JSON.stringify(toConfig(defaultTuning(course)));
  }

  get others(): readonly number[] {
    return this.player.others;
  }

  update(camera: Vector3, seconds: number): void {
    this.scenery.update(this.player, camera, seconds);
    this.#sendTuning();
  }

  /** Only the server can change a character. The client cannot foresee when, so each change is a correction. */
  tune(changes: CharacterConfig): void {
    this.#wanted = JSON.stringify(changes);
  }

  dispose(): void {
    this.player.dispose();
    discard(this.scenery);
  }

  /** After a long disconnection the character is a new one, and needs the tuning again. */
  #sendTuning(): void {
    const { id, status } = this.player;
    if (id !== this.#sent.character) this.#sent = { character: id, tuning: this.#standard };
    if (status !== "joined" || this.#sent.tuning === this.#wanted) return;
    this.player.send(this.#wanted);
    this.#sent.tuning = this.#wanted;
  }
}
