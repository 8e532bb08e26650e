import {
  InterpolateDiscrete,
  type KeyframeTrack,
  Matrix4,
  type Mesh,
  type Object3D,
  Quaternion,
  type SkinnedMesh,
  Vector3,
} from "three";
import { engine } from "../init.js";
import { NEUTRAL, newPose, type Vec3Like } from "../math.js";
import { aFunction, checkOptions, type Rules } from "../options.js";
import type { Figure } from "../player.js";
import * as calls from "../wasm/calls.js";
import type { Handle } from "../wasm/engine.js";
import { handleOf, Resource } from "../wasm/resource.js";
import { checked, type Model, targetOf } from "./model.js";

export interface HeroOptions {
  /** Which joints are which parts, where their names do not say: `{ role: "left_shin", joint: "pierna_l" }`. */
  parts?: readonly { role: string; joint: string }[];
  /** The step is reused: copy what you keep. */
  onFootstep?: (step: Readonly<calls.Footstep>) => void;
}

const RULES: Rules<HeroOptions> = { parts: { want: "a list", holds: Array.isArray }, onFootstep: aFunction };

const PROPERTIES: Record<string, calls.Property | undefined> = {
  position: "position",
  quaternion: "rotation",
  scale: "scale",
  morphTargetInfluences: "morphs",
};

/**
 * Animates a humanoid model with clips that it finds by name, keeps its feet planted, and turns its head. Scale the
 * scene to metres first. It needs `EXTRAS_WASM`.
 */
export class Hero extends Resource {
  /** The point in the world to look at. */
  look: Vec3Like | undefined;
  onFootstep: HeroOptions["onFootstep"];

  /** The scene, and all in it. */
  readonly #joints: Object3D[];
  readonly #body = newPose();
  readonly #turn = new Quaternion();
  readonly #steps: calls.Footstep[] = [];
  #numbers: Float64Array | undefined;

  constructor(model: Model, options: HeroOptions = {}) {
    const { parts = [], onFootstep } = checkOptions("options", options, RULES);
    const joints: Object3D[] = [];
    checked(model).scene.traverse((joint) => joints.push(joint));
    super("hero", makeHero(model, joints, parts));
    this.#joints = joints;
    this.onFootstep = onFootstep;
  }

  /** Plays a clip once above the waist. */
  gesture(clip: string): void {
    calls.heroGesture(this.handle, clip);
  }

  /** Puts the model where a figure is, and poses it. Without a figure it does nothing. */
  update(figure: Readonly<Figure> | undefined, seconds: number): void {
    if (!figure) return;
    const { handle, look } = this;
    const player = handleOf(figure.player, "figure");
    const body = calls.heroUpdate(handle, player, figure.id, !!look, look ?? NEUTRAL.vec3, seconds, this.#body);
    this.#numbers = calls.heroJoints(handle, this.#numbers);
    pose(this.#joints, this.#numbers);

    const [scene] = this.#joints;
    scene.position.set(body.position.x, body.position.y, body.position.z);
    scene.quaternion.premultiply(this.#turn.set(body.rotation.x, body.rotation.y, body.rotation.z, body.rotation.w));
    const count = this.onFootstep ? calls.heroFootsteps(handle, this.#steps) : 0;
    for (let i = 0; i < count; i++) this.onFootstep?.(this.#steps[i]);
  }
}

function pose(joints: Object3D[], numbers: Float64Array): void {
  for (let i = 0, at = 0; i < joints.length; i++) {
    const { position, quaternion, scale, morphTargetInfluences: morphs } = joints[i] as Mesh;
    position.fromArray(numbers, at);
    quaternion.fromArray(numbers, at + 3);
    scale.fromArray(numbers, at + 7);
    at += 10;
    for (let j = 0; morphs && j < morphs.length; j++) morphs[j] = numbers[at++];
  }
}

function makeHero({ scene, animations }: Model, joints: Object3D[], parts: HeroOptions["parts"]): Handle {
  const indices = new Map<Object3D | null | undefined, number>(joints.map((joint, index) => [joint, index]));
  const model = calls.modelNew(engine());
  try {
    for (const joint of joints) {
      // GLTFLoader changes names to make them unique, and keeps the file's own.
      const name: string = joint.userData.name ?? joint.name;
      const rest = joint === scene ? NEUTRAL.pose : { position: joint.position, rotation: joint.quaternion };
      const { isMesh = false, morphTargetInfluences = [] } = joint as Partial<Mesh>;
      calls.modelAddJoint(
        model,
        name,
        indices.get(joint.parent) ?? -1,
        rest,
        joint.scale,
        isMesh,
        morphTargetInfluences,
      );
    }
    for (const clip of animations) {
      for (const track of clip.tracks) {
        const { node, property } = targetOf(track, scene);
        const [joint, kind] = [indices.get(node), PROPERTIES[property]];
        if (joint !== undefined && kind)
          calls.modelAddChannel(model, joint, kind, interpolationOf(track), track.times, track.values);
      }
      calls.modelAddClip(model, clip.name);
    }
    const size = (mesh: SkinnedMesh) => mesh.geometry.attributes.position.count;
    const [largest] = (joints as SkinnedMesh[]).filter((mesh) => mesh.isSkinnedMesh).sort((a, b) => size(b) - size(a));
    largest?.skeleton.bones.forEach((bone, i) => {
      calls.modelAddBone(model, indices.get(bone) ?? -1, largest.skeleton.boneInverses[i].elements);
    });
    const [position, rotation] = [scene.position.clone(), scene.quaternion.clone()];
    pose(joints, calls.modelPose(model, true));
    const vertices = outline(scene);
    pose(joints, calls.modelPose(model, false));
    scene.position.copy(position);
    scene.quaternion.copy(rotation);
    return calls.heroNew(model, vertices, { parts });
  } finally {
    calls.dispose(model);
  }
}

function interpolationOf(track: KeyframeTrack): calls.Interpolation {
  const { createInterpolant } = track as unknown as { createInterpolant: object };
  if ("isInterpolantFactoryMethodGLTFCubicSpline" in createInterpolant) return "cubic_spline";
  return track.getInterpolation() === InterpolateDiscrete ? "step" : "linear";
}

/** Returns the model's vertices, at its own scale but wherever it stands. */
function outline(scene: Object3D): Vector3[] {
  scene.updateWorldMatrix(true, false);
  scene.updateMatrixWorld(true);
  const toModel = new Matrix4().scale(scene.scale).multiply(scene.matrixWorld.clone().invert());
  const vertices: Vector3[] = [];
  scene.traverse((object) => {
    const mesh = object as Mesh;
    const count = mesh.isMesh ? (mesh.geometry.attributes.position?.count ?? 0) : 0;
    for (let i = 0; i < count; i++) {
      vertices.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld).applyMatrix4(toModel));
    }
  });
  return vertices;
}
