import { BlendSpace, type Player } from "amble";
import { Group } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { BLEND } from "../tuning.js";
import { Blob } from "./blob.js";

const OWN_SKIN = "#ff9d4d";
const OTHER_SKINS = ["#6fb7ff", "#ff86b3", "#b79bff", "#ffd75e", "#62d6c0"];

/** A blob for each character in sight. */
export class Cast extends Group {
  readonly blobs = new Map<number, Blob>();
  readonly #model: GLTF;
  readonly #space = new BlendSpace(BLEND);
  #damping = 0;

  constructor(model: GLTF) {
    super();
    this.#model = model;
  }

  set damping(seconds: number) {
    this.#damping = seconds;
    for (const { tracker } of this.blobs.values()) tracker.configure({ half_life: seconds });
  }

  update(player: Player, others: readonly number[], seconds: number): void {
    const own = player.id;
    for (const id of this.blobs.keys()) if (id !== own && !others.includes(id)) this.#dismiss(id);
    this.#draw(player, own, seconds);
    for (const id of others) this.#draw(player, id, seconds);
  }

  dismissAll(): void {
    for (const id of this.blobs.keys()) this.#dismiss(id);
  }

  #draw(player: Player, id: number, seconds: number): void {
    const figure = player.figure(id);
    if (figure) (this.blobs.get(id) ?? this.#greet(id, id === player.id)).update(figure, seconds);
  }

  /** Everybody is orange on their own screen. */
  #greet(id: number, own: boolean): Blob {
    const blob = new Blob(this.#model, this.#space, own ? OWN_SKIN : OTHER_SKINS[id % OTHER_SKINS.length]);
    blob.tracker.configure({ half_life: this.#damping });
    blob.wave();
    this.blobs.set(id, blob);
    this.add(blob);
    return blob;
  }

  #dismiss(id: number): void {
    this.blobs.get(id)?.dispose();
    this.blobs.delete(id);
  }
}
