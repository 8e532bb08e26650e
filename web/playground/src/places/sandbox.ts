import { type Character, type Device, type Player, World } from "amble";
import type { Vector3 } from "three";
import type { Course } from "../course.js";
import { Island } from "../scene/island.js";
import { Solo } from "./solo.js";

/** The visitor's own copy of the island, which carries on from the room's as it is now. */
export class Sandbox extends Solo {
  readonly name = "Just you";
  readonly scenery: Island;

  constructor(room: Player, course: Course, devices: readonly Device[], cheap: boolean) {
    super(copyOf(room), course.stations[0].position, devices);
    this.scenery = new Island(this.player, course, cheap);
  }

  update(camera: Vector3, seconds: number): void {
    this.scenery.update(this.player, camera, seconds);
  }
}

/** Returns the player's character, in a new world. */
function copyOf({ world, id }: Player): Character {
  const [level, snapshot] = [world.getLevel(), world.save()];
  try {
    const copy = new World(level, world.getSettings());
    copy.load(snapshot);
    const character = copy.character(id);
    if (!character) throw new Error("you have no character yet");
    return character;
  } finally {
    level.dispose();
    snapshot.dispose();
  }
}
