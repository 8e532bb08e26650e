import { Button, type Device, type Player, type Sample, type Teleporter, Vignette, XRControls } from "amble";
import { applyPose } from "amble/three";
import {
  BackSide,
  CapsuleGeometry,
  Group,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  ShaderMaterial,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";
import { GameButton } from "../controls.js";
import { makeLabel } from "./label.js";
import type { Stage } from "./stage.js";

export interface Comfort {
  turn: "snap_at_start" | "smooth";
  snapDegrees: number;
  move: "slide" | "step" | "none";
  vignette: boolean;
}

/** The view is dark once the head is this many metres into a wall. */
const DARK_DEPTH = 0.08;
const LEFT_UPPER_BUTTON = 5;
const SWITCH_TURN = Button.game(6);
const LEGEND = [
  "Right stick: teleport, turn",
  "Left stick: move",
  "A jump · B crouch · X dash",
  "Y snap or smooth turn",
];

/** Everything that is only there in VR. */
export class Headset implements Device {
  readonly comfort: Comfort = { turn: "snap_at_start", snapDegrees: 45, move: "slide", vignette: true };
  readonly arc = new Arc();
  readonly blinder = new Blinder();
  /** Hears of a change to `comfort` that was made in the headset. */
  onComfortChange: (() => void) | undefined;

  readonly #stage: Stage;
  readonly #vignette = new Vignette();
  #controls: XRControls | undefined;
  #switchHeld = false;

  constructor(stage: Stage) {
    this.#stage = stage;
    stage.scene.add(this.arc);
    stage.camera.add(this.blinder);
    for (const index of [0, 1]) stage.rig.add(dress(stage.renderer.xr.getController(index)));
  }

  static async available(): Promise<boolean> {
    return (await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false)) ?? false;
  }

  get worn(): boolean {
    return this.#stage.renderer.xr.isPresenting;
  }

  async toggle(): Promise<void> {
    const { xr } = this.#stage.renderer;
    if (this.worn) return xr.getSession()?.end();
    if (!navigator.xr || !(await Headset.available())) {
      throw new Error("this browser has no headset. Open the page in one, over localhost or HTTPS");
    }
    await xr.setSession(await navigator.xr.requestSession("immersive-vr", { requiredFeatures: ["local-floor"] }));
  }

  detach(): void {
    this.#controls?.dispose();
    this.#controls = undefined;
  }

  /** Gives the controllers to a player. */
  attach(player: Player, body: { radius: number }): void {
    this.#controls = new XRControls(player, this.#stage.renderer.xr);
    this.#controls.leftButtons = { ...this.#controls.leftButtons, [LEFT_UPPER_BUTTON]: SWITCH_TURN };
    this.#controls.teleporter.configure({ radius: body.radius });
    player.devices.push(this.#controls, this);
    this.applyComfort();
  }

  applyComfort(): void {
    if (!this.#controls) return;
    this.#controls.move = this.comfort.move;
    this.#controls.turner.configure({ mode: this.comfort.turn, snap_degrees: this.comfort.snapDegrees });
  }

  poll(sample: Sample): void {
    if (sample.tracked) sample.held |= GameButton.firstPerson; // the body faces the look, whatever the flat view was
    const held = (sample.held & SWITCH_TURN) !== 0;
    if (held && !this.#switchHeld) {
      this.comfort.turn = this.comfort.turn === "smooth" ? "snap_at_start" : "smooth";
      this.applyComfort();
      this.onComfortChange?.();
    }
    this.#switchHeld = held;
  }

  update(player: Player, seconds: number): void {
    const { rig } = this.#stage;
    if (this.#controls) this.arc.update(this.#controls.teleporter);
    if (!this.worn) {
      rig.position.setScalar(0);
      rig.quaternion.identity();
      this.blinder.show(0, 0);
      return;
    }
    applyPose(rig, player.playSpace);
    const narrowing = this.#vignette.update(player, seconds);
    this.blinder.show(this.comfort.vignette ? narrowing : 0, MathUtils.smoothstep(player.headDepth, 0, DARK_DEPTH));
  }
}

/** Gives a controller something to look at, and the left one a list of the controls. */
function dress(controller: ReturnType<Stage["renderer"]["xr"]["getController"]>): Object3D {
  const shape = new CapsuleGeometry(0.022, 0.08, 4, 12).rotateX(Math.PI / 2).translate(0, 0, 0.04);
  const legend = makeLabel(LEGEND, 0.02);
  legend.position.y = 0.09;
  controller.addEventListener("connected", ({ data }) => {
    legend.visible = data.handedness === "left";
  });
  return controller.add(new Mesh(shape, new MeshLambertMaterial({ color: "#ff9d4d" })), legend);
}

const MAX_BEADS = 160;
const BEAD_SPACING = 0.16;
/** Each bead is larger by this share of the first, so that the far ones still show. */
const BEAD_GROWTH = 0.12;

/** The teleport's arc as a string of beads, and a ring where it would land. */
class Arc extends Group {
  readonly #material = new MeshBasicMaterial({ toneMapped: false });
  readonly #beads = new InstancedMesh(new SphereGeometry(0.007, 8, 6), this.#material, MAX_BEADS);
  readonly ring = new Mesh(new TorusGeometry(0.4, 0.04, 8, 40).rotateX(Math.PI / 2), this.#material);
  readonly #point = new Vector3();
  readonly #matrix = new Matrix4();

  constructor() {
    super();
    this.visible = this.#beads.frustumCulled = false;
    this.add(this.#beads, this.ring);
  }

  update({ arc, arcLength, refusal, target, normal }: Teleporter): void {
    this.visible = arcLength > 0;
    if (!this.visible) return;
    this.#material.color.set(refusal ? "#ff3b5c" : "#2563ff");
    this.ring.visible = !refusal;
    this.ring.position.copy(target.position);
    if (!refusal) this.ring.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, this.#point.copy(normal));

    let [count, along] = [0, BEAD_SPACING];
    for (let i = 1; i < arcLength; i++) {
      const length = this.#point.copy(arc[i - 1]).distanceTo(arc[i]);
      for (; along < length && count < MAX_BEADS; along += BEAD_SPACING) {
        this.#point.copy(arc[i - 1]).lerp(arc[i], along / length);
        const size = 1 + BEAD_GROWTH * count;
        this.#beads.setMatrixAt(count++, this.#matrix.makeScale(size, size, size).setPosition(this.#point));
      }
      along -= length;
    }
    this.#beads.count = count;
    this.#beads.instanceMatrix.needsUpdate = true;
  }
}

/** A ball round the head that darkens the edge of the view, or all of it. */
class Blinder extends Mesh<SphereGeometry, ShaderMaterial> {
  constructor() {
    const material = new ShaderMaterial({
      side: BackSide,
      transparent: true,
      depthTest: false,
      uniforms: { narrowing: { value: 0 }, fade: { value: 0 } },
      vertexShader: `
        varying vec3 ray;
        void main() {
          ray = position;
          gl_Position = projectionMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: `
        uniform float narrowing, fade;
        varying vec3 ray;
        void main() {
          float offAxis = degrees(acos(-normalize(ray).z));
          float clear = mix(65.0, 24.0, narrowing);
          float rim = smoothstep(clear, clear + 16.0, offAxis) * min(8.0 * narrowing, 1.0);
          gl_FragColor = vec4(0.04, 0.05, 0.1, max(rim, fade));
        }`,
    });
    super(new SphereGeometry(1, 16, 12), material);
    this.visible = this.frustumCulled = false;
    this.renderOrder = Number.MAX_SAFE_INTEGER;
  }

  /** Both run from 0 for a clear view to 1. */
  show(narrowing: number, fade: number): void {
    this.visible = narrowing > 0 || fade > 0;
    this.material.uniforms.narrowing.value = narrowing;
    this.material.uniforms.fade.value = fade;
  }
}
