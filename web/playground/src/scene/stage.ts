import {
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  type Material,
  Mesh,
  NeutralToneMapping,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Texture,
  Vector3,
  type Vector3Like,
  WebGLRenderer,
} from "three";
import { HORIZON, makeSky } from "./sky.js";

const TO_SUN = new Vector3(-0.55, 0.72, 0.42).normalize();
/** Shadows reach this many metres to each side of the player. */
const SHADOW_REACH = 42;
const SHADOW_TEXELS = 4096;
/** Also what a headset starts with, before it hears of another. */
const FAR = 1000;

/** The renderer, the light and the sky. */
export class Stage {
  readonly renderer: WebGLRenderer;
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(55, 1, 0.08, FAR);
  /** Carries the camera. In VR it is the play space. */
  readonly rig = new Group().add(this.camera);

  readonly #sun = new DirectionalLight("#fff1dc", 2.3);
  readonly #sky = makeSky(TO_SUN, 0.9 * FAR);
  readonly #focus = new Vector3();

  /** `cheap` does without shadows, smooth edges and half the pixels each way. */
  constructor(
    canvas: HTMLCanvasElement,
    readonly cheap: boolean,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: !cheap, powerPreference: "high-performance" });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = !cheap;
    this.renderer.xr.enabled = true;

    const { shadow } = this.#sun;
    this.#sun.castShadow = true;
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    Object.assign(shadow, { intensity: 0.8, radius: 3.5, normalBias: 0.06, bias: -0.0002 });
    const reach = SHADOW_REACH;
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: -reach,
      far: 2 * reach,
    });
    shadow.camera.lookAt(TO_SUN.clone().negate());

    // Without this, all walls that face away from the sun would look alike.
    const fill = new DirectionalLight("#dfe6ff", 0.6);
    fill.position.set(0.9, 0.1, -0.35);

    this.scene.fog = new Fog(HORIZON, 45, 330);
    this.scene.add(
      this.rig,
      this.#sky,
      this.#sun,
      this.#sun.target,
      fill,
      new HemisphereLight("#d6deff", "#f7e2de", 2),
    );
    new ResizeObserver(() => this.#resize(canvas)).observe(canvas);
    this.renderer.xr.addEventListener("sessionend", () => this.#resize(canvas));
  }

  render(player: Vector3Like): void {
    this.#moveShadows(player);
    this.renderer.render(this.scene, this.camera);
  }

  /** Moves by whole texels, or the edges of shadows would crawl. */
  #moveShadows(player: Vector3Like): void {
    const texel = (2 * SHADOW_REACH) / SHADOW_TEXELS;
    const axes = this.#sun.shadow.camera.quaternion;
    this.#focus.copy(player).applyQuaternion(axes.invert()).divideScalar(texel).round().multiplyScalar(texel);
    this.#sun.target.position.copy(this.#focus.applyQuaternion(axes.invert()));
    this.#sun.position.copy(this.#focus).add(TO_SUN);
  }

  #resize({ clientWidth, clientHeight }: HTMLCanvasElement): void {
    if (this.renderer.xr.isPresenting || clientHeight === 0) return;
    this.renderer.setPixelRatio(this.cheap ? 0.5 : Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
  }
}

/** Takes an object out of the scene, and frees what it and all under it hold on the GPU. */
export function discard(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    if (object instanceof Mesh || "isLine" in object) geometry?.dispose();
    for (const each of [material].flat() as Material[]) {
      for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
      each.dispose();
    }
  });
}
