import { BlendSpace, type Figure, type Player } from "amble";
import { Hero } from "amble/three";
import { Group, type Object3D } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { BLEND } from "../tuning.js";
import { Blob } from "./blob.js";

const OWN_SKIN = "#ff9d4d";
export const OTHER_SKINS = ["#6fb7ff", "#ff86b3", "#b79bff", "#ffd75e", "#62d6c0"];

export interface Models {
  blob: GLTF;
  hero: GLTF;
}

/** A body for each character in sight: a blob, or the hero for whoever has chosen that. */
export class Cast extends Group {
  readonly blobs = new Map<number, Blob>();
  readonly heroes = new Map<number, { body: Object3D; animation: Hero }>();
  /** False while the camera is inside the player. */
  showsPlayer = true;
  readonly #models: Models;
  readonly #space = new BlendSpace(BLEND);
  #damping = 0;

  constructor(models: Models) {
    super();
    this.#models = models;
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
    if (!figure) return;
    const [own, isHero] = [id === player.id, figure.abilityActive("hero_mode")];
    const shown = this.showsPlayer || !own;
    const blob = this.blobs.get(id) ?? this.#greet(id, own);
    blob.update(figure, seconds);
    blob.visible = shown && !isHero;
    if (isHero) this.#drawHero(figure, seconds).visible = shown;
    else this.#dismissHero(id);
  }

  #drawHero(figure: Readonly<Figure>, seconds: number): Object3D {
    let hero = this.heroes.get(figure.id);
    if (!hero) {
      const { scene, animations } = this.#models.hero;
      const body = scene.clone();
      body.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true }));
      hero = { body, animation: new Hero({ scene: body, animations }) };
      hero.animation.gesture("wave");
      this.heroes.set(figure.id, hero);
      this.add(body);
    }
    hero.animation.update(figure, seconds);
    return hero.body;
  }

  #dismissHero(id: number): void {
    this.heroes.get(id)?.body.removeFromParent();
    this.heroes.get(id)?.animation.dispose();
    this.heroes.delete(id);
  }

  /** Everybody is orange on their own screen. */
  #greet(id: number, own: boolean): Blob {
    const blob = new Blob(this.#models.blob, this.#space, own ? OWN_SKIN : OTHER_SKINS[id % OTHER_SKINS.length]);
    blob.tracker.configure({ half_life: this.#damping });
    blob.wave();
    this.blobs.set(id, blob);
    this.add(blob);
    return blob;
  }

  #dismiss(id: number): void {
    this.blobs.get(id)?.dispose();
    this.blobs.delete(id);
    this.#dismissHero(id);
  }
}
