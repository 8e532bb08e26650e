import {
  type AnimationAction,
  AnimationClip,
  AnimationMixer,
  AnimationUtils,
  type KeyframeTrack,
  LoopOnce,
  NumberKeyframeTrack,
  type Object3D,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from "three";
import { BlendSpace, Tracker } from "../blend.js";
import { AmbleError } from "../error.js";
import type { Figure } from "../player.js";
import { checked, type Model, targetOf } from "./model.js";

const POSES = { rest: [0, 0], stretch: [0, 1], squash: [0, -1], twist_left: [-1, 0], twist_right: [1, 0] } as const;

/** Seconds between idling and interacting. */
const GESTURE_FADE = 0.15;

/**
 * Poses a soft character: it twists toward a turn, and then stretches into it. The model has the still clips rest,
 * stretch, squash, twist_left and twist_right. The clips idle and interact, if it has them, are added on top.
 */
export class SquashStretch {
  /** Its `half_life` softens the poses. */
  readonly tracker = new Tracker({ half_life: 0.08 });

  readonly #scene: Object3D;
  readonly #space = new BlendSpace({ type: "cartesian", points: Object.values(POSES) });
  readonly #mixer: AnimationMixer;
  readonly #poses: AnimationAction[];
  readonly #idle: AnimationAction | undefined;
  readonly #interact: AnimationAction | undefined;
  #interacting = 0;

  constructor(model: Model) {
    const { scene, animations } = checked(model);
    const [rest, ...others] = Object.keys(POSES).map((name) => {
      const clip = findClip(animations, name);
      if (!clip) throw new AmbleError(`there is no clip named ${name}; the rig needs ${Object.keys(POSES).join(", ")}`);
      return clip;
    });
    this.#scene = scene;
    this.#mixer = new AnimationMixer(scene);
    this.#poses = [rest, ...others].map((clip) => this.#mixer.clipAction(clip).play());
    [this.#idle, this.#interact] = ["idle", "interact"].map((name) => {
      const clip = findClip(animations, name);
      return clip && this.#mixer.clipAction(additive(clip, rest, scene));
    });
    this.#idle?.play();
    if (this.#interact) this.#interact.setLoop(LoopOnce, 1).clampWhenFinished = true;
  }

  /** Plays the interact clip once, unless it is playing already. */
  interact(): void {
    if (!this.#interact?.isRunning()) this.#interact?.reset().play();
  }

  /** Puts the model where a figure is, and poses it. Without a figure it does nothing. */
  update(figure: Readonly<Figure> | undefined, seconds: number): void {
    if (!figure) return;
    const { position, rotation } = figure.body;
    this.#scene.position.set(position.x, position.y, position.z);
    this.#scene.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);

    const weights = this.#space.weights(this.tracker.update(figure, seconds).dots);
    for (let i = 0; i < weights.length; i++) this.#poses[i].weight = weights[i];
    const change = (this.#interact?.isRunning() ? seconds : -seconds) / GESTURE_FADE;
    this.#interacting = Math.min(Math.max(this.#interacting + change, 0), 1);
    if (this.#interact) this.#interact.weight = this.#interacting;
    if (this.#idle) this.#idle.weight = 1 - this.#interacting;
    this.#mixer.update(seconds);
  }

  dispose(): void {
    this.#mixer.stopAllAction();
    this.tracker.dispose();
    this.#space.dispose();
  }
}

/** Case, separators and Blender's "Armature|" count only where they tell two clips apart. */
function findClip(clips: readonly AnimationClip[], name: string): AnimationClip | undefined {
  const plain = (text: string) => text.replace(/^.*\||[ ._-]/g, "").toLowerCase();
  const exact = clips.filter((clip) => clip.name === name);
  const found = exact.length > 0 ? exact : clips.filter((clip) => plain(clip.name) === plain(name));
  if (found.length > 1) throw new AmbleError(`more than one clip is named ${name}`);
  return found[0];
}

/** three.js subtracts only what the reference has tracks for, so the rest is taken from the model as it stands. */
function additive(clip: AnimationClip, rest: AnimationClip, scene: Object3D): AnimationClip {
  const tracks = clip.tracks.map((track) => rest.tracks.find(({ name }) => name === track.name) ?? still(track, scene));
  return AnimationUtils.makeClipAdditive(clip.clone(), 0, new AnimationClip("", -1, tracks));
}

function still(track: KeyframeTrack, scene: Object3D): KeyframeTrack {
  const { node, property } = targetOf(track, scene);
  const value = (node as unknown as Record<string, Iterable<number> | undefined> | undefined)?.[property];
  const Track = { quaternion: QuaternionKeyframeTrack, vector: VectorKeyframeTrack }[track.ValueTypeName as string];
  return value?.[Symbol.iterator] ? new (Track ?? NumberKeyframeTrack)(track.name, [0], [...value]) : track;
}
