import type { Player, Vec3 } from "amble";
import { applyPose } from "amble/three";
import {
  CylinderGeometry,
  Group,
  Line3,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Sprite,
  TorusGeometry,
  Vector3,
} from "three";
import type { Course } from "../course.js";
import { Fittings } from "./fittings.js";
import { makeLabel } from "./label.js";
import { makeClouds } from "./sky.js";
import { meshFromLevel } from "./surfaces.js";

const CLOUD_RADIANS_PER_SECOND = 0.003;

/** The course, drawn from the level and the platforms that the server sent. */
export class Island extends Group {
  readonly #platforms: { id: number; mesh: Mesh }[];
  readonly #signs: Sign[];
  readonly #pads: Pad[];
  readonly #fittings: Fittings;
  readonly #clouds = new Group();

  constructor({ world }: Player, course: Course, cheap: boolean) {
    super();
    this.#platforms = world.getPlatforms().map((each) => ({ id: each.id, mesh: meshFromLevel(each.getShape()) }));
    this.#pads = course.pads.map((pad) => new Pad(pad));
    this.#signs = course.signs.map((sign) => new Sign(sign));
    this.#fittings = new Fittings(course);
    if (!cheap) this.#clouds.add(makeClouds());
    this.add(meshFromLevel(world.getLevel()), this.#clouds, this.#fittings, ...this.#signs, ...this.#pads);
    this.add(...this.#platforms.map(({ mesh }) => mesh));
  }

  update(player: Player, camera: Vector3, seconds: number): void {
    for (const { id, mesh } of this.#platforms) applyPose(mesh, player.platform(id));
    for (const pad of this.#pads) pad.update(seconds);
    this.#fittings.update(seconds);
    const eyes = player.figure()?.eyes.position;
    for (const sign of this.#signs) sign.update(camera, eyes);
    this.#clouds.rotation.y += CLOUD_RADIANS_PER_SECOND * seconds;
  }
}

/** Metres from the camera: a sign fades in, grows no larger on screen within some, and a minor one fades out. */
const SIGN_NEAR = [3, 6] as const;
const SIGN_FULL_SIZE = 22;
const MINOR_SIGN_FAR = [25, 29] as const;

const SIGHT = new Line3();
const NEAREST = new Vector3();

class Sign extends Group {
  readonly #label: Sprite;
  readonly #minor: boolean;

  constructor({ text, position, minor }: Course["signs"][number]) {
    super();
    this.#label = makeLabel([text], minor ? 0.75 : 0.95, minor);
    this.#minor = minor;
    this.add(this.#label).position.set(...position);
  }

  update(camera: Vector3, eyes: Vec3 | undefined): void {
    const distance = this.position.distanceTo(camera);
    const lost = this.#minor ? MathUtils.smoothstep(distance, ...MINOR_SIGN_FAR) : 0;
    this.#label.material.opacity =
      (MathUtils.smoothstep(distance, ...SIGN_NEAR) - lost) * (eyes ? this.#clearOf(camera, eyes) : 1);
    this.scale.setScalar(Math.min(1, distance / SIGN_FULL_SIZE));
  }

  /** Falls to 0 as the sign comes between the camera and the blob. */
  #clearOf(camera: Vector3, eyes: Vec3): number {
    SIGHT.start.copy(camera);
    SIGHT.end.copy(eyes);
    if (SIGHT.distanceSq() === 0) return 1;
    const gap = SIGHT.closestPointToPoint(this.position, true, NEAREST).distanceTo(this.position);
    const reach = 1 + (this.scale.x * this.#label.scale.x) / 2;
    return MathUtils.smoothstep(gap, 0.7 * reach, 1.2 * reach);
  }
}

const PAD_COLOR = "#ff5d8f";
const RINGS = 3;
const RING_RISE = 1.8;
const RING_SECONDS = 1.8;

/** A disc with rings that rise from it. */
class Pad extends Group {
  readonly #rings: Mesh<TorusGeometry, MeshBasicMaterial>[];
  #phase = 0;

  constructor({ center, radius }: Course["pads"][number]) {
    super();
    // The base reaches down far enough to meet a planet's curve.
    const base = new Mesh(new CylinderGeometry(radius + 0.15, radius + 0.25, 0.4, 32), new MeshLambertMaterial());
    const glow = new Mesh(new CylinderGeometry(radius, radius, 0.44, 32), new MeshBasicMaterial({ color: PAD_COLOR }));
    base.position.y = glow.position.y = -0.16;
    const ring = new TorusGeometry(0.9 * radius, 0.035, 6, 40).rotateX(Math.PI / 2);
    this.#rings = Array.from(
      { length: RINGS },
      () => new Mesh(ring, new MeshBasicMaterial({ color: PAD_COLOR, transparent: true, depthWrite: false })),
    );
    this.add(base, glow, ...this.#rings).position.set(...center);
  }

  update(seconds: number): void {
    this.#phase += seconds / RING_SECONDS;
    for (let i = 0; i < RINGS; i++) {
      const [ring, share] = [this.#rings[i], (this.#phase + i / RINGS) % 1];
      ring.position.y = RING_RISE * share;
      ring.scale.setScalar(1 - 0.35 * share);
      ring.material.opacity = 1 - share;
    }
  }
}
