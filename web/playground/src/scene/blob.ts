import { type BlendSpace, type Figure, type Pose, Tracker } from "amble";
import { applyPose } from "amble/three";
import {
  type AnimationAction,
  type AnimationClip,
  AnimationMixer,
  AnimationUtils,
  Group,
  LoopOnce,
  MathUtils,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  SkinnedMesh,
  SphereGeometry,
  Vector2,
} from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { POSES } from "../tuning.js";

const MODEL_HEIGHT = 1.8;
const CROUCHED_HEIGHT = 1;

/** The spring that a landing sets going: per second squared, per second, and per m/s of the fall. */
const STIFFNESS = 260;
const FRICTION = 13;
const LANDING_KICK = 0.62;
const HARDEST_LANDING = 14;
/** Steps any longer would shake the spring apart. */
const SPRING_STEP = 1 / 120;
/** One hop in this many metres, this high. */
const STRIDE = 1.7;
const HOP = 0.09;

/** The m/s of a walk and of a run, as far as the looks go. */
const WALK = 5;
const RUN = 8;
/** How fast the blob's top catches up with a change of speed, per second. */
const CATCH_UP = 7;
/** Stretch for each m/s of rise. */
const RISE_STRETCH = 0.035;
/** How much flatter a runner is at touch-down than halfway up a bound. */
const BOUND_SQUASH = 0.1;
/** How fast the lean and the hops come and go, per second. A dash is over in a fifth of one. */
const GAIT_RATE = 22;
/** Radians by which a runner leans. */
const LEAN = 0.3;

const HAND = new SphereGeometry(0.09, 16, 12);

export async function loadBlobModel(url: string): Promise<GLTF> {
  const model = await new GLTFLoader().loadAsync(url);
  for (const name of ["idle", "interact"]) AnimationUtils.makeClipAdditive(clip(model, name), 0, clip(model, "rest"));
  return model;
}

function clip({ animations }: GLTF, name: string): AnimationClip {
  const found = animations.find((each) => each.name === name);
  if (!found) throw new Error(`the blob has no clip named ${name}`);
  return found;
}

/** One character. amble gives the weights of its poses, and three.js mixes them. */
export class Blob extends Group {
  readonly tracker = new Tracker();
  readonly weights = new Float64Array(POSES.length);

  readonly #space: BlendSpace;
  readonly #body: Object3D;
  readonly #mixer: AnimationMixer;
  readonly #poses: AnimationAction[];
  readonly #wave: AnimationAction;
  readonly #hands = [new Mesh(HAND), new Mesh(HAND)];
  #skin: MeshStandardMaterial | undefined;
  #height = MODEL_HEIGHT;
  #squash = 0;
  #squashSpeed = 0;
  #fallSpeed = 0;
  readonly #lagging = new Vector2();
  readonly #push = new Vector2();
  #running = 0;
  #strides = 0;
  #hop = 0;

  constructor(model: GLTF, space: BlendSpace, color: string) {
    super();
    this.#space = space;
    this.#body = clone(model.scene);
    this.#body.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      part.castShadow = part.receiveShadow = true;
      part.frustumCulled = false; // its bounds are those of the rest pose
      if (part.material.name !== "skin") return;
      this.#skin ??= part.material.clone();
      part.material = this.#skin;
    });
    this.#skin?.color.set(color);
    for (const hand of this.#hands) hand.material = this.#skin ?? hand.material;
    this.add(this.#body, ...this.#hands);

    this.#mixer = new AnimationMixer(this.#body);
    this.#poses = POSES.map((pose) => this.#mixer.clipAction(clip(model, pose.clip)).setEffectiveTimeScale(0).play());
    this.#mixer.clipAction(clip(model, "idle")).play();
    this.#wave = this.#mixer.clipAction(clip(model, "interact")).setLoop(LoopOnce, 1);
  }

  wave(): void {
    this.#wave.reset().play();
  }

  update(figure: Readonly<Figure>, seconds: number): void {
    applyPose(this, figure.body);
    this.tracker.update(figure, seconds);
    this.weights.set(this.#space.weights(this.#feelPush(seconds)));
    this.#height = MathUtils.damp(this.#height, figure.height, 22, seconds);

    // A crouching blob holds its rest pose, as a stretch would poke through the ceiling.
    const upright = MathUtils.smoothstep(this.#height, CROUCHED_HEIGHT, MODEL_HEIGHT);
    for (let i = 0; i < POSES.length; i++) this.#poses[i].weight = MathUtils.lerp(+(i === 0), this.weights[i], upright);
    this.#mixer.update(seconds);

    this.#placeHand(this.#hands[0], figure.leftHand, figure.tracked);
    this.#placeHand(this.#hands[1], figure.rightHand, figure.tracked);
    this.#bounce(seconds);
    const bound = this.#waddle(seconds);
    const tall = (this.#height / MODEL_HEIGHT) * (1 - this.#squash) * (1 + upright * bound);
    const wide = tall ** -0.4;
    this.#body.scale.set(wide, tall, wide);
  }

  override dispose(): void {
    this.removeFromParent();
    this.tracker.dispose();
    this.#skin?.dispose();
    this.#body.traverse((part) => part instanceof SkinnedMesh && part.skeleton.dispose());
  }

  /** A player in VR has hands that float free. */
  #placeHand(hand: Mesh, pose: Pose, tracked: boolean): void {
    hand.visible = tracked;
    if (tracked) this.worldToLocal(hand.position.copy(pose.position));
  }

  /** The stick, and changes of speed that it does not account for: a dash stretches, and a stop squashes. */
  #feelPush(seconds: number): Vector2 {
    const { dots, velocity } = this.tracker;
    const lagging = this.#lagging.lerp(velocity, 1 - Math.exp(-CATCH_UP * seconds));
    this.#running = MathUtils.damp(
      this.#running,
      MathUtils.smoothstep(Math.hypot(velocity.x, velocity.y), WALK, RUN),
      GAIT_RATE,
      seconds,
    );
    const push = this.#push.subVectors(velocity, lagging).multiplyScalar(1.5 / WALK);
    return push.addScaledVector(dots, MathUtils.lerp(0.75, 1, this.#running)).clampLength(0, 1);
  }

  #bounce(seconds: number): void {
    const { gait, riseSpeed } = this.tracker;
    if (gait === "fall") {
      this.#fallSpeed = Math.max(this.#fallSpeed, -riseSpeed);
    } else {
      this.#squashSpeed += LANDING_KICK * Math.min(this.#fallSpeed, HARDEST_LANDING);
      this.#fallSpeed = 0;
    }
    const rest = gait === "rise" ? -RISE_STRETCH * Math.min(riseSpeed, HARDEST_LANDING) : 0;
    for (let left = seconds; left > 0; left -= SPRING_STEP) {
      const step = Math.min(left, SPRING_STEP);
      this.#squashSpeed -= (STIFFNESS * (this.#squash - rest) + FRICTION * this.#squashSpeed) * step;
      this.#squash += this.#squashSpeed * step;
    }
  }

  /** A walker rocks from side to side, and a runner leans and bounds. Returns how much that stretches it. */
  #waddle(seconds: number): number {
    const { gait, velocity } = this.tracker;
    const speed = Math.hypot(velocity.x, velocity.y);
    this.#strides += (speed * seconds) / (STRIDE * (1 + 0.4 * this.#running));
    this.#hop = MathUtils.damp(this.#hop, gait === "move" ? Math.min(1, speed / WALK) : 0, GAIT_RATE, seconds);
    const swing = this.#hop * Math.sin(Math.PI * this.#strides);
    this.#body.position.y = HOP * (1 + 1.5 * this.#running) * Math.abs(swing);
    this.#body.rotation.z = 0.09 * (1 - this.#running) * swing;
    this.#body.rotation.x = (-LEAN * this.#running * velocity.y) / Math.max(speed, WALK);
    return BOUND_SQUASH * this.#running * (2 * swing ** 2 - 1.5 * this.#hop);
  }
}
