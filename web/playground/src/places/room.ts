import { type CharacterConfig, Client, type Device } from "amble";
import type { Vector3 } from "three";
import type { Course } from "../course.js";
import type { Options } from "../options.js";
import { Island } from "../scene/island.js";
import { discard } from "../scene/stage.js";
import { defaultTuning, toConfig } from "../tuning.js";
import type { Place } from "./place.js";

/** While a slider is dragged, the server hears of it this often. */
const TUNING_SECONDS = 0.1;

/** The island, played on the server with whoever else has the page open. */
export class Room implements Place {
  readonly scenery: Island;
  /** As messages: the tuning that the panel shows, and that which the server has, if that is known. */
  #wanted: string;
  #sent: string | undefined;
  #sinceSent = TUNING_SECONDS;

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
    const standard = JSON.stringify(toConfig(defaultTuning(course)));
    this.#sent = this.#wanted = standard;
    // After a reconnection the character may be a new one, even with the same ID.
    player.onStatus = () => {
      if (this.#sent !== standard) this.#sent = undefined;
    };
  }

  get others(): readonly number[] {
    return this.player.others;
  }

  advance(seconds: number): void {
    this.player.frame(seconds);
    this.#sendTuning(seconds);
  }

  update(camera: Vector3, seconds: number): void {
    this.scenery.update(this.player, camera, seconds);
  }

  /** Only the server can change a character. The client cannot foresee when, so each change is a correction. */
  tune(changes: CharacterConfig): void {
    this.#wanted = JSON.stringify(changes);
  }

  dispose(): void {
    this.player.dispose();
    discard(this.scenery);
  }

  #sendTuning(seconds: number): void {
    this.#sinceSent += seconds;
    if (this.player.status !== "joined" || this.#sent === this.#wanted || this.#sinceSent < TUNING_SECONDS) return;
    this.player.send(this.#wanted);
    this.#sent = this.#wanted;
    this.#sinceSent = 0;
  }
}
