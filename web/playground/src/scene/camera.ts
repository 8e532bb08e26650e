import { Arm, type Figure, Hit, type Player } from "amble";
import { Euler, MathUtils, type PerspectiveCamera, Quaternion, Vector3 } from "three";
import type { View } from "../controls.js";

/** The player's choice, or the lane's. */
export type Shot = View | "side";

const SHOTS = {
  first: { fov: 72 },
  third: { fov: 55 },
  top: { fov: 40, pitch: -58, offset: new Vector3(0, 0, 24) },
  side: { fov: 36, pitch: -7, offset: new Vector3(1.5, 0.8, 19) },
} as const;

const ARM = new Vector3(0, 0.9, 7.8);
/** The blob is 1.8 m tall, and from any nearer it fills the screen. */
const NEAREST = 2.2;
/** Degrees by which the camera looks further down on a planet, whose ground falls away. */
const PLANET_TILT = -26;
/** A ceiling within this many metres of a crouching blob's eyes levels the arm, so that it fits under too. */
const LOW_CEILING = 0.5;
const CROUCHING_HEIGHT = 1.3;
/** How fast a tilt comes and goes, per second. */
const TILT_RATE = 7;

/** The least Y of an up that counts as the island's. */
const UPRIGHT = 0.7;

const CUT_SECONDS = 0.55;
/** How fast the pivot closes on the eyes, per second. The lag takes the jolt out of jumps and landings. */
const FOLLOW = 14;
/** Eyes that are further than this from the pivot have been teleported. */
const TELEPORT_METRES = 3.5;
/** A screen that is narrower than this gets a wider lens. */
const NARROW_ASPECT = 1.2;

/** Places the flat camera, and glides it from one kind of shot to the next. */
export class Director {
  readonly #camera: PerspectiveCamera;
  readonly #arm = new Arm({ offset: ARM, radius: 0.25, min_length: NEAREST, half_life: 0.2 });
  readonly #pivot = { position: new Vector3(), rotation: new Quaternion() };
  readonly #from = { position: new Vector3(), rotation: new Quaternion(), fov: 0 };
  readonly #scratch = { position: new Vector3(), rotation: new Quaternion(), angles: new Euler(0, 0, 0, "YXZ") };
  readonly #crown = { a: new Vector3(), radius: 0.3 };
  readonly #hit = new Hit();
  #tilt = 0;
  /** From 0 to 1: how far a distant shot ignores what is in its way, and leaves that to the peephole. */
  #aloof = 1;
  #shot: Shot = "third";
  #sinceCut = CUT_SECONDS;

  constructor(camera: PerspectiveCamera) {
    this.#camera = camera;
  }

  update(shot: Shot, player: Player, figure: Readonly<Figure>, seconds: number): void {
    if (shot !== this.#shot) this.#cut(shot);
    this.#follow(player, seconds);
    this.#tilt = MathUtils.damp(this.#tilt, this.#wantedTilt(player, figure), TILT_RATE, seconds);
    this.#place(player, figure, seconds);

    const camera = this.#camera;
    this.#sinceCut += seconds;
    const left = 1 - MathUtils.smootherstep(this.#sinceCut, 0, CUT_SECONDS);
    camera.position.lerp(this.#scratch.position.addVectors(this.#pivot.position, this.#from.position), left);
    camera.quaternion.slerp(this.#from.rotation, left);
    const fov = SHOTS[shot].fov * Math.max(1, NARROW_ASPECT / camera.aspect) ** 0.35;
    camera.fov = MathUtils.lerp(fov, this.#from.fov, left);
    camera.updateProjectionMatrix();
  }

  #cut(shot: Shot): void {
    this.#shot = shot;
    this.#arm.configure({ offset: shot === "top" || shot === "side" ? SHOTS[shot].offset : ARM });
    this.#sinceCut = 0;
    this.#from.position.subVectors(this.#camera.position, this.#pivot.position);
    this.#from.rotation.copy(this.#camera.quaternion);
    this.#from.fov = this.#camera.fov;
  }

  #follow({ eyes, world }: Player, seconds: number): void {
    const { position, rotation } = this.#pivot;
    const rigid = this.#shot === "first" || position.distanceTo(eyes.position) > TELEPORT_METRES;
    position.lerp(eyes.position, rigid ? 1 : 1 - Math.exp(-FOLLOW * seconds));
    // The arm keeps only its pivot in sight, so that must not lag round a corner.
    const lag = this.#scratch.position.subVectors(position, eyes.position);
    this.#crown.a.copy(eyes.position);
    if (world.cast(this.#crown, lag, undefined, this.#hit))
      position.copy(eyes.position).add(lag.setLength(this.#hit.distance));
    rotation.copy(eyes.rotation);
  }

  #wantedTilt({ world, look }: Player, { eyes, height }: Readonly<Figure>): number {
    const { position: vector } = this.#scratch;
    const gravity = world.gravityAt(eyes.position, vector);
    if (gravity.x !== 0 || gravity.z !== 0) return PLANET_TILT;
    this.#crown.a.copy(eyes.position);
    const covered =
      height < CROUCHING_HEIGHT && world.cast(this.#crown, vector.set(0, LOW_CEILING, 0), undefined, this.#hit);
    return covered ? MathUtils.radToDeg(Math.atan2(ARM.y, ARM.z)) - look.pitch : 0;
  }

  #place(player: Player, figure: Readonly<Figure>, seconds: number): void {
    const { position, quaternion } = this.#camera;
    const { angles, rotation } = this.#scratch;
    if (this.#shot === "third")
      this.#pivot.rotation.multiply(rotation.setFromEuler(angles.set(MathUtils.degToRad(this.#tilt), 0, 0)));
    if (this.#shot === "top" || this.#shot === "side") {
      angles.set(MathUtils.degToRad(SHOTS[this.#shot].pitch), -MathUtils.degToRad(player.look.yaw), 0);
      this.#pivot.rotation.copy(figure.frame.rotation).multiply(rotation.setFromEuler(angles));
    }
    const pose = this.#shot === "first" ? this.#pivot : this.#arm.place(player, seconds, this.#pivot);
    position.copy(pose.position);
    quaternion.copy(pose.rotation);
    if (this.#shot !== "top" && this.#shot !== "side") return;

    // On a planet the arm has its way, or the camera would go under the island.
    const upright = this.#scratch.position.set(0, 1, 0).applyQuaternion(figure.frame.rotation).y > UPRIGHT;
    this.#aloof = MathUtils.damp(this.#aloof, +upright, TILT_RATE, seconds);
    const far = this.#scratch.position.copy(SHOTS[this.#shot].offset).applyQuaternion(this.#pivot.rotation);
    position.lerp(far.add(this.#pivot.position), this.#aloof);
    quaternion.slerp(this.#pivot.rotation, this.#aloof);
  }
}
