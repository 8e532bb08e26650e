// What each kind of markup makes. Package asset has the same rules, and test/markup.test.ts holds the two together.

import { MathUtils, type Object3D, Quaternion, Vector3 } from "three";
import type { GravityFieldConfig } from "../config.js";
import { AmbleError, keyCheck } from "../error.js";
import { Level } from "../level.js";
import type { Mark, Thing } from "../scene.js";
import { numbers } from "./extras.js";
import { Axes, headingOf, type Site } from "./site.js";

/** A mark of a three.js scene. Its `object` is the one that is marked, or the first to have a material that is. */
export type ObjectMark = Mark & { object: Object3D };

/** What a reader needs besides its site. */
interface Setting {
  /** The name that the site gives its triangles. */
  surface: string;
  /** The shape of the platform that it is under, or else the level. */
  walls: Level;
}

export const READERS = { platform, trigger, gravity_field: gravityField, ladder, water, surface, spawn };

const checkPose = keyCheck<{ position?: unknown; rotation?: unknown }>("pose", { position: true, rotation: true });

function platform(site: Site): Thing {
  const { pose = {}, ...timing } = site.extras.take("pose", "period", "spin") as { pose?: Record<string, unknown> };
  const [velocity, swing, axis, pivot] = ["velocity", "swing", "axis", "pivot"].map((key) => site.vector(key));
  checkPose(pose);
  const turn = new Quaternion().fromArray(numbers("pose.rotation", pose.rotation ?? [0, 0, 0, 1], 4));
  const shift = new Vector3().fromArray(numbers("pose.position", pose.position ?? [0, 0, 0], 3));
  const position = site.axes.position
    .clone()
    .sub(site.file.position)
    .applyQuaternion(turn)
    .add(shift.applyMatrix4(site.file.matrix));
  if (site.soup.indices.length === 0)
    throw new AmbleError("a platform needs triangles, and neither it nor an object under it has any");
  const config = {
    ...timing,
    velocity,
    swing,
    axis: axis?.normalize(),
    pivot: pivot?.add(site.file.position) ?? position,
    pose: { position, rotation: turn.multiply(site.axes.rotation).toArray() },
  };
  return { kind: "platform", config, shape: new Level(site.soup) };
}

function trigger(site: Site): Thing {
  const config = { name: site.name, ...site.volume(), ...site.extras.take("name", "layer") };
  if (!config.name) throw new AmbleError("a trigger needs a name, as its object's or as the key name");
  return { kind: "trigger", config };
}

function gravityField(site: Site): Thing {
  const config: GravityFieldConfig = {
    ...site.volume(),
    ...site.extras.take("strength", "priority"),
    direction: site.vector("direction")?.normalize(),
  };
  site.extras.finish(); // a misspelt key may be why this one is missing
  if (config.strength === undefined) throw new AmbleError("a gravity_field needs the key strength");
  return { kind: "gravity_field", config };
}

function ladder(site: Site, { walls }: Setting): Thing {
  const [[tall, thin, wide], hasYaw] = [site.sides(), site.extras.has("yaw")];
  const axes = site.carrier?.axes ?? new Axes();
  const [bottom, top] = [-tall.half, tall.half].map((rise) =>
    site.box().middle.addScaledVector(tall.direction, rise).applyMatrix4(axes.toOwn),
  );
  const yaw = MathUtils.degToRad(site.yaw(thin.direction));
  const facing = axes.turnIn(new Vector3(Math.sin(yaw), 0, -Math.cos(yaw)));
  if (Math.abs(facing.y) > 0.5)
    throw new AmbleError("the platform that this ladder is under lies on its side; apply that one's rotation");
  const upperHalf = { a: bottom.clone().lerp(top, 0.5), b: top, radius: 0 };
  const gap = (direction: Vector3) => walls.cast(upperHalf, direction)?.distance ?? 1;
  if (!hasYaw && gap(facing.clone().negate()) < gap(facing)) facing.negate();
  return {
    kind: "ladder",
    config: { bottom, top, yaw: headingOf(facing), width: site.length("width") || 2 * wide.half },
  };
}

function water(site: Site): Thing {
  const [[tall], box, depth] = [site.sides(), site.box(), site.length("depth")];
  if (depth > 0) {
    const [deeper, along] = [depth - 2 * tall.half, site.axes.turnIn(tall.direction)];
    box.middle.addScaledVector(tall.direction, -deeper / 2);
    box.size.addScaledVector(along.multiply(along), deeper);
  }
  const config = { ...site.volume(box), flow: carried(site, "flow") };
  if (!config.radius && depth === 0 && 2 * tall.half < 0.01)
    throw new AmbleError("water that is flat needs the key depth");
  return { kind: "water", config };
}

function surface(site: Site, { surface: name }: Setting): Thing {
  const keys = site.extras.take("name", "traction", "speed", "max_slope", "one_way");
  if (keys.one_way === 0 || keys.one_way === 1) keys.one_way = keys.one_way === 1; // as Blender wrote it before 3.5
  return { kind: "surface", config: { name, ...keys, velocity: carried(site, "velocity") } };
}

function spawn(site: Site): Thing {
  return { kind: "spawn", config: { position: site.axes.position, yaw: site.yaw(site.axes.turnOut(0, 0, -1)) } };
}

/** Returns a key's vector in the axes of the platform that the site is under, if any. */
function carried(site: Site, key: string): Vector3 | undefined {
  const vector = site.vector(key);
  return vector && (site.carrier?.axes.turnIn(vector) ?? vector);
}
