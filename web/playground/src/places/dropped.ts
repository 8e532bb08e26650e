import { type Character, type CharacterConfig, type Device, type Level, Loop, World } from "amble";
import { levelFromObject } from "amble/three";
import { Color, Light, Mesh, MeshStandardMaterial, type Object3D } from "three";
import type { Course } from "../course.js";
import { discard } from "../scene/stage.js";
import { addWorldGrid } from "../scene/surfaces.js";
import { readGLB } from "./glb.js";
import type { Place } from "./place.js";
import { findSpawn } from "./spawn.js";

/** A level from the visitor's own file. It never leaves the page, so they play it alone. */
export class DroppedLevel implements Place {
  readonly player: Loop;
  readonly others = [];
  readonly triangleCount: number;
  readonly #blob: Character;

  static async open(file: File, course: Course, devices: readonly Device[]): Promise<DroppedLevel> {
    const scenery = await readGLB(file);
    const level = levelFromObject(scenery);
    try {
      return new DroppedLevel(file.name, scenery, level, course, devices);
    } finally {
      level.dispose();
    }
  }

  private constructor(
    readonly name: string,
    readonly scenery: Object3D,
    level: Level,
    { settings, roamer, pitch }: Course,
    devices: readonly Device[],
  ) {
    const position = findSpawn(level, roamer);
    const world = new World(level, settings);
    this.#blob = world.spawn({ ...roamer, position });
    this.#blob.forceLook(0, pitch);
    world.on("out_of_bounds", () => this.#blob.teleport(position));
    this.player = new Loop(this.#blob, { devices });
    this.triangleCount = level.triangleCount;
    scenery.traverse(fitToStage);
  }

  update(): void {}

  tune(changes: CharacterConfig): void {
    this.#blob.configure(changes);
  }

  dispose(): void {
    this.player.dispose();
    this.player.world.dispose();
    discard(this.scenery);
  }
}

/** A grid would not show on anything brighter. */
const BRIGHTEST = new Color("#c9c6c2");

function fitToStage(part: Object3D): void {
  if (part instanceof Light) part.layers.disableAll(); // the stage has its own
  if (!(part instanceof Mesh)) return;
  part.castShadow = part.receiveShadow = true;
  for (const material of [part.material].flat()) {
    if (!(material instanceof MeshStandardMaterial)) continue;
    material.metalness = 0; // metal is black with nothing to mirror, and glTF's default material is one
    if (material.map) continue;
    const { r, g, b } = material.color;
    material.color.setRGB(Math.min(r, BRIGHTEST.r), Math.min(g, BRIGHTEST.g), Math.min(b, BRIGHTEST.b));
    addWorldGrid(material);
  }
}
