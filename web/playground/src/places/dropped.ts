import { type Device, type MarkedScene, type Platform, World } from "amble";
import { applyPose, type ObjectMark, sceneFromObject } from "amble/three";
import { Color, Light, Mesh, MeshStandardMaterial, type Object3D } from "three";
import type { Course } from "../course.js";
import { addPeephole } from "../scene/peephole.js";
import { addWorldGrid } from "../scene/surfaces.js";
import { readLevel } from "./files.js";
import { Solo } from "./solo.js";
import { findSpawn } from "./spawn.js";

/** A level from the visitor's own file. It never leaves the page, so they play it alone. */
export class DroppedLevel extends Solo {
  readonly name: string;
  readonly scenery: Object3D;
  readonly triangleCount: number;
  readonly #platforms = new Map<Object3D, Platform>();

  static async open(files: readonly File[], course: Course, devices: readonly Device[]): Promise<DroppedLevel> {
    const { name, scenery } = await readLevel(files);
    const marked = sceneFromObject(scenery);
    try {
      return new DroppedLevel(name, scenery, marked, course, devices);
    } finally {
      marked.level.dispose();
    }
  }

  private constructor(
    name: string,
    scenery: Object3D,
    { level, marks, spawns, addTo }: MarkedScene<ObjectMark>,
    { settings, roamer, pitch }: Course,
    devices: readonly Device[],
  ) {
    const { position, yaw } = spawns[0] ?? { position: findSpawn(level, roamer), yaw: 0 };
    const world = new World(level, settings);
    const added = addTo(world);
    const blob = world.spawn({ ...roamer, position, yaw });
    blob.forceLook(yaw, pitch);
    super(blob, position, devices);
    this.name = name;
    this.scenery = scenery;
    for (const [i, thing] of added.entries()) {
      const { kind, object } = marks[i];
      if (typeof thing !== "number") this.#platforms.set(object, thing);
      if (["trigger", "gravity_field", "spawn"].includes(kind)) object.visible = false;
    }
    for (const object of this.#platforms.keys()) scenery.attach(object); // poses are in the world's axes
    this.triangleCount = level.triangleCount;
    scenery.traverse(fitToStage);
  }

  update(): void {
    for (const [object, platform] of this.#platforms) applyPose(object, this.player.platform(platform));
  }
}

/** A grid would not show on anything brighter. */
const BRIGHTEST = new Color("#c9c6c2");

function fitToStage(part: Object3D): void {
  if (part instanceof Light) part.layers.disableAll(); // the stage has its own
  if (!(part instanceof Mesh)) return;
  part.castShadow = part.receiveShadow = true;
  for (const material of [part.material].flat()) {
    material.onBeforeCompile = addPeephole;
    if (!(material instanceof MeshStandardMaterial)) continue;
    material.metalness = 0; // metal is black with nothing to mirror, and glTF's default material is one
    if (material.map) continue;
    const { r, g, b } = material.color;
    material.color.setRGB(Math.min(r, BRIGHTEST.r), Math.min(g, BRIGHTEST.g), Math.min(b, BRIGHTEST.b));
    addWorldGrid(material);
  }
}
