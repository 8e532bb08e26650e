import { type Character, type CharacterConfig, type Device, Loop, type Vec3Like } from "amble";
import type { Object3D, Vector3 } from "three";
import { Crowd } from "../crowd/crowd.js";
import { discard } from "../scene/stage.js";
import type { Place } from "./place.js";

/** A world that runs in this page alone, and so can take a crowd and be rewound. It owns the character's world. */
export abstract class Solo implements Place {
  abstract readonly name: string;
  abstract readonly scenery: Object3D;
  readonly player: Loop;
  readonly others = [];
  crowd: Crowd | undefined;

  readonly #character: Character;
  readonly #home: Vec3Like;
  /** What has yet to be applied, or would be undone by a rewind. */
  #tuning: { changes: CharacterConfig; due: boolean } = { changes: {}, due: false };

  /** Whoever falls out of the world is put back at `home`, and a crowd gathers round it. */
  constructor(character: Character, home: Vec3Like, devices: readonly Device[]) {
    const { world } = character;
    this.#character = character;
    this.#home = home;
    this.player = new Loop(character, { devices });
    world.on("out_of_bounds", (event) => world.character(event.character)?.teleport(home));
  }

  abstract update(camera: Vector3, seconds: number): void;

  summon(): void {
    this.crowd ??= new Crowd(this.player, this.#home);
    this.scenery.add(this.crowd.view);
  }

  advance(seconds: number): void {
    const rewinding = this.crowd?.history.playBack(seconds) ?? false;
    if (this.#tuning.due && !rewinding) this.#character.configure(this.#tuning.changes);
    this.#tuning.due = rewinding;
    this.player.frame(rewinding ? 0 : Math.min(seconds, this.crowd?.longestFrame ?? seconds));
    this.crowd?.draw();
  }

  tune(changes: CharacterConfig): void {
    this.#tuning = { changes, due: true };
  }

  dispose(): void {
    this.crowd?.dispose();
    this.player.dispose();
    this.player.world.dispose();
    discard(this.scenery);
  }
}
