import { Button, type Device, type Sample } from "../input.js";
import { type InteractorState, Slider, Stepper, Teleporter, Thumbstick, Turner } from "../locomotion.js";
import { type Pose, Vector2 } from "../math.js";
import { aFlag, checkOptions, oneOf, type Rules, someButtons, tableOf } from "../options.js";
import type { Player } from "../player.js";

/** Gives the present `XRFrame` and its `XRReferenceSpace`, or null outside VR. `renderer.xr` of three.js is one. */
export interface XRSource {
  getFrame(): object | null | undefined;
  getReferenceSpace(): object | null | undefined;
}

export interface XROptions {
  /** The left stick slides, or takes one step for each push. */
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

const Pad = { stickClick: 3, lower: 4, upper: 5 } as const;
const STICK_AXIS = 2;

/**
 * A headset and its controllers. Outside a session it does nothing. Its options may change at any time, and so may
 * the settings of its broadcasters: `turner.configure({ mode: "smooth" })`.
 */
export class XRControls implements Device, Required<XROptions> {
  move: "slide" | "step" | "none" = "slide";
  turn = true;
  teleport = true;
  chooseFacing = false;
  leftButtons: Required<XROptions>["leftButtons"] = { [Pad.stickClick]: Button.run, [Pad.lower]: Button.game(0) };
  rightButtons: Required<XROptions>["rightButtons"] = { [Pad.lower]: Button.jump, [Pad.upper]: Button.crouch };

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
  #pinching = false;
  #rightHand: "absent" | "controller" | "bare" = "absent";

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
    const canTurn = this.turn && this.#rightHand === "controller";
    const turning = this.#turnStick.update(this.#right);
    const stepping = this.#stepStick.update(this.#left);
    this.turner.update(canTurn ? turning : "disabled", this.#right.x);
    this.slider.update(this.move === "slide" ? this.#left : this.#atRest);
    this.stepper.update(this.move === "step" ? stepping : "disabled", this.#left);
  }

  /** Aims only now, so that the arc starts from where the hand is drawn. */
  afterFrame(): void {
    let state: InteractorState = this.#teleportStick.update(this.#right);
    if (this.#rightHand === "bare") state = this.#pinching ? "select" : "normal";
    if (!this.teleport || this.#rightHand === "absent") state = "disabled";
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
    this.#rightHand = "absent";
    const frame = this.#source.getFrame() as XRFrame | null;
    const space = this.#source.getReferenceSpace() as XRReferenceSpace | null;
    if (!frame || !space) return;

    const head = frame.getViewerPose(space);
    if (head && space !== this.#space) this.#listen(frame.session, space);
    // While tracking is lost, the sample keeps the last poses.
    sample.tracked = space === this.#space;
    if (!head) return;
    copyTransform(head.transform, sample.head);
    sample.recentered = this.#recentered;
    this.#recentered = false;

    const { inputSources } = frame.session;
    for (let i = 0; i < inputSources.length; i++) {
      const input = inputSources[i];
      const pose = frame.getPose(input.targetRaySpace, space);
      if (pose) this.#readHand(input, pose.transform, sample);
    }
  }

  #readHand(input: XRInputSource, transform: XRRigidTransform, sample: Sample): void {
    const isLeft = input.handedness === "left";
    copyTransform(transform, isLeft ? sample.leftHand : sample.rightHand);
    const pad = input.hand ? undefined : input.gamepad;
    const hasStick = pad !== undefined && pad !== null && pad.axes.length > STICK_AXIS;
    if (!isLeft) this.#rightHand = hasStick ? "controller" : "bare";
    if (!hasStick) return;

    const stick = isLeft ? this.#left : this.#right;
    stick.x = pad.axes[STICK_AXIS];
    stick.y = -pad.axes[STICK_AXIS + 1];
    const bindings = isLeft ? this.leftButtons : this.rightButtons;
    for (let i = 0; i < pad.buttons.length; i++) if (pad.buttons[i]?.pressed) sample.held |= bindings[i] ?? 0;
  }

  #listen(session: XRSession, space: XRReferenceSpace): void {
    this.#listening.abort();
    this.#listening = new AbortController();
    const until = { signal: this.#listening.signal };
    const recenter = () => {
      this.#recentered = true;
    };
    const pinch = (event: XRInputSourceEvent) => {
      if (event.inputSource.handedness !== "left") this.#pinching = event.type === "selectstart";
    };
    space.addEventListener("reset", recenter, until);
    session.addEventListener("selectstart", pinch, until);
    session.addEventListener("selectend", pinch, until);
    // To the player, a change of space is a reset like any other.
    this.#recentered = this.#space !== undefined;
    this.#pinching = false;
    this.#space = space;
  }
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
