import { type AnimationClip, type KeyframeTrack, type Object3D, PropertyBinding } from "three";
import { mismatch } from "../error.js";

/** What `GLTFLoader` gives. For several characters, give each a `SkeletonUtils.clone` of the scene. */
export interface Model {
  scene: Object3D;
  animations: readonly AnimationClip[];
}

/** @internal */
export function checked(model: Model): Model {
  if (!model?.scene?.isObject3D || !Array.isArray(model.animations)) {
    throw mismatch("model", model, "what GLTFLoader gives, with a scene and animations");
  }
  return model;
}

/** @internal Returns what a track changes. */
export function targetOf(track: KeyframeTrack, scene: Object3D): { node: Object3D | undefined; property: string } {
  const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
  return { node: (PropertyBinding.findNode(scene, nodeName) as Object3D) ?? undefined, property: propertyName };
}
