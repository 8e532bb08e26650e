import { Button, type Device, type Sample } from "../input.js";
import { Slider, Stepper, Teleporter, Thumbstick, Turner } from "../locomotion.js";
import { type Pose, type Vec2, Vector2 } from "../math.js";
import { aFlag, checkOptions, oneOf, type Rules, someButtons, tableOf } from "../options.js";
import type { Player } from "../player.js";
import { Pinch } from "./pinch.js";

/** Gives the present `XRFrame` and its `XRReferenceSpace`, or null outside VR. `renderer.xr` of three.js is one. */
export interface XRSource {
  getFrame(): object | null | undefined;
  getReferenceSpace(): object | null | undefined;
}

export interface XROptions {
  /** The left stick, or touchpad, slides, or takes one step for each push. */
  move?: "slide" | "step" | "none";
  /** The right stick, to either side, turns. */
  turn?: boolean;
  /** The right stick, pushed forward, aims an arc, and teleports when let go. Without a stick, a pinch does. */
  teleport?: boolean;
  /** Rolling the stick while aiming chooses the way to face. */
  chooseFacing?: boolean;
  /** The `Button`s that each button of the "xr-standard" layout holds, by index. */
  leftButtons?: Readonly<Record<number, number | undefined>>;
  rightButtons?: Readonly<Record<number, number | undefined>>;
}

const RULES: Rules<XROptions> = {
  move: oneOf("slide", "step", "none"),
  turn: aFlag,
  teleport: aFlag,
  chooseFacing: aFlag,
  leftButtons: tableOf(someButtons),
  rightButtons: tableOf(someButtons),
};

const Pad = { touchpadClick: 2, stickClick: 3, lower: 4, upper: 5 } as const;

/** Returns the first axis of a controller's stick or, without one, of its touchpad. A hand has neither. */
function stickOf({ hand, gamepad }: XRInputSource): number | undefined {
  const axes = hand ? 0 : (gamepad?.axes.length ?? 0);
  return axes >= 4 ? 2 : axes >= 2 ? 0 : undefined;
}

/**
 * A headset and its controllers. Outside a session it does nothing. Its options may change at any time, and so may
 * the settings of its broadcasters: `turner.configure({ mode: "smooth" })`.
 */
export class XRControls implements Device, Required<XROptions> {
  move: "slide" | "step" | "none" = "slide";
  turn = true;
  teleport = true;
  chooseFacing = false;
  leftButtons: Required<XROptions>["leftButtons"] = {
    [Pad.touchpadClick]: Button.run,
    [Pad.stickClick]: Button.run,
    [Pad.lower]: Button.game(0),
  };
  rightButtons: Required<XROptions>["rightButtons"] = {
    [Pad.touchpadClick]: Button.jump,
    [Pad.lower]: Button.jump,
    [Pad.upper]: Button.crouch,
  };

  readonly turner: Turner;
  readonly slider: Slider;
  readonly stepper: Stepper;
  readonly teleporter: Teleporter;

  readonly #source: XRSource;
  readonly #turnStick: Thumbstick;
  readonly #teleportStick: Thumbstick;
  readonly #stepStick: Thumbstick;
  readonly #left = new Vector2();
  readonly #right = new Vector2();
  readonly #atRest = new Vector2();

  #space: XRReferenceSpace | undefined;
  #listening = new AbortController();
  #recentered = false;
  readonly #pinch = new Pinch();
  #hasRightStick = false;

  /** Add it to the player's `devices`. */
  constructor(player: Player, source: XRSource, options: XROptions = {}) {
    Object.assign(this, checkOptions("options", options, RULES));
    this.#source = source;
    this.turner = new Turner(player);
    this.slider = new Slider(player);
    this.stepper = new Stepper(player);
    this.teleporter = new Teleporter(player);
    this.#turnStick = new Thumbstick({ directions: ["left", "right"] });
    this.#teleportStick = new Thumbstick({ directions: ["forward"] });
    this.#stepStick = new Thumbstick({ directions: ["left", "right", "forward", "back"] });
  }

  poll(sample: Sample): void {
    this.#track(sample);
    const canTurn = this.turn && this.#hasRightStick;
    const turning = this.#turnStick.update(this.#right);
    const stepping = this.#stepStick.update(this.#left);
    this.turner.update(canTurn ? turning : "disabled", this.#right.x);
    this.slider.update(this.move === "slide" ? this.#left : this.#atRest);
    this.stepper.update(this.move === "step" ? stepping : "disabled", this.#left);
  }

  /** Aims only now, so that the arc starts from where the hand is drawn. */
  afterFrame(): void {
    const pushed = this.#teleportStick.update(this.#right);
    const pinched = this.#pinch.take();
    const state = !this.teleport ? "disabled" : this.#hasRightStick ? pushed : pinched;
    this.teleporter.update(state, this.chooseFacing ? this.#right : this.#atRest);
  }

  dispose(): void {
    this.#listening.abort();
    const { turner, slider, stepper, teleporter } = this;
    for (const part of [turner, slider, stepper, teleporter, this.#turnStick, this.#teleportStick, this.#stepStick]) {
      part.dispose();
    }
  }

  #track(sample: Sample): void {
    this.#left.x = this.#left.y = this.#right.x = this.#right.y = 0;
    this.#hasRightStick = false;
    const frame = this.#source.getFrame() as XRFrame | null;
    const space = this.#source.getReferenceSpace() as XRReferenceSpace | null;
    if (!frame || !space) {
      this.#pinch.cancel();
      return;
    }

    const head = frame.getViewerPose(space);
    if (head && space !== this.#space) this.#listen(frame.session, space);
    // While tracking is lost, the sample keeps the last poses.
    sample.tracked = space === this.#space;
    if (head) {
      copyTransform(head.transform, sample.head);
      sample.recentered = this.#recentered;
      this.#recentered = false;
    }
    // Behind the system's own menu every stick reads as let go, which must not teleport.
    if (!sample.tracked || frame.session.visibilityState === "visible-blurred") {
      this.#pinch.cancel();
      return;
    }

    const { inputSources } = frame.session;
    let left: XRInputSource | undefined;
    let right: XRInputSource | undefined;
    for (let i = 0; i < inputSources.length; i++) {
      const input = inputSources[i];
      if (input.targetRayMode === "transient-pointer") continue;
      if (input.handedness === "left") left = input;
      else if (input.handedness === "right" || !right) right = input;
    }
    this.#hasRightStick = right !== undefined && stickOf(right) !== undefined;
    const pinching = this.#hasRightStick ? undefined : this.#pinch.source;
    readPose(frame, space, left, sample.leftHand);
    if (readPose(frame, space, pinching ?? right, sample.rightHand) && pinching) this.#pinch.aimed = true;
    sample.held |= readPad(left, this.leftButtons, this.#left) | readPad(right, this.rightButtons, this.#right);
  }

  #listen(session: XRSession, space: XRReferenceSpace): void {
    this.#listening.abort();
    this.#listening = new AbortController();
    const until = { signal: this.#listening.signal };
    const recenter = () => {
      this.#recentered = true;
    };
    space.addEventListener("reset", recenter, until);
    for (const type of ["selectstart", "select", "selectend"] as const) {
      session.addEventListener(type, (event) => this.#pinch.hear(event), until);
    }
    // To the player, a change of space is a reset like any other.
    this.#recentered = this.#space !== undefined;
    this.#pinch.cancel();
    this.#space = space;
  }
}

/** A pose that is lost for a moment keeps its last value. */
function readPose(frame: XRFrame, space: XRReferenceSpace, input: XRInputSource | undefined, to: Pose): boolean {
  const pose = input && frame.getPose(input.targetRaySpace, space);
  if (pose) copyTransform(pose.transform, to);
  return Boolean(pose);
}

/** Fills in the stick, and returns the buttons that are held. */
function readPad(input: XRInputSource | undefined, bindings: Required<XROptions>["leftButtons"], stick: Vec2): number {
  const pad = input?.gamepad;
  if (!pad || input.hand) return 0;
  const axis = stickOf(input);
  if (axis !== undefined) {
    stick.x = pad.axes[axis];
    stick.y = -pad.axes[axis + 1];
  }
  let held = 0;
  for (let i = 0; i < pad.buttons.length; i++) if (pad.buttons[i]?.pressed) held |= bindings[i] ?? 0;
  return held;
}

function copyTransform({ position, orientation }: XRRigidTransform, to: Pose): void {
  to.position.x = position.x;
  to.position.y = position.y;
  to.position.z = position.z;
  to.rotation.x = orientation.x;
  to.rotation.y = orientation.y;
  to.rotation.z = orientation.z;
  to.rotation.w = orientation.w;
}
