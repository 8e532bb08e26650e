import { Button, type Device, type Sample } from "../input.js";
import type { Vec2 } from "../math.js";
import { aFlag, aNumber, between, checkOptions, oneOf, type Rules, someButtons, tableOf } from "../options.js";

export interface GamepadOptions {
  /** The `Button`s that each button of the standard layout holds, by index. */
  buttons?: Readonly<Record<number, number | undefined>>;
  /** The deflection, from 0 to 0.99, that counts as none. */
  deadZone?: number;
  /** Degrees per second at full deflection. */
  lookSpeed?: number;
  invertY?: boolean;
  /** "aim" suits "top_down" and "side_view". */
  rightStick?: "look" | "aim";
  /** Which pad to read; all of them if left out. */
  index?: number;
}

const RULES: Rules<GamepadOptions> = {
  buttons: tableOf(someButtons),
  deadZone: between(0, 0.99),
  lookSpeed: aNumber,
  invertY: aFlag,
  rightStick: oneOf("look", "aim"),
  index: aNumber,
};

const Pad = { south: 0, east: 1, west: 2, leftStick: 10 } as const;
const LEFT_STICK = 0;
const RIGHT_STICK = 2;

/** Gamepads with the standard layout. Its options may change at any time. */
export class GamepadControls implements Device, GamepadOptions {
  buttons: Readonly<Record<number, number | undefined>> = {
    [Pad.south]: Button.jump,
    [Pad.east]: Button.crouch,
    [Pad.west]: Button.game(0),
    [Pad.leftStick]: Button.run,
  };
  deadZone = 0.15;
  lookSpeed = 180;
  invertY = false;
  rightStick: "look" | "aim" = "look";
  index: number | undefined;

  readonly #listening = new AbortController();
  /** The browser makes a new list on each request, so it is asked only while there is a pad. */
  #mayHavePad = true;

  constructor(options: GamepadOptions = {}) {
    Object.assign(this, checkOptions("options", options, RULES));
    const connected = () => {
      this.#mayHavePad = true;
    };
    window.addEventListener("gamepadconnected", connected, { signal: this.#listening.signal });
  }

  poll(sample: Sample, seconds: number): void {
    if (!this.#mayHavePad) return;
    this.#mayHavePad = false;
    // Pages that are not served securely may lack the function.
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad?.connected) continue;
      this.#mayHavePad = true;
      // Wheels and throttles rest at full deflection, so another layout is read only if asked for.
      if (this.index === undefined ? pad.mapping === "standard" : pad.index === this.index)
        this.#read(pad, sample, seconds);
    }
  }

  dispose(): void {
    this.#listening.abort();
    this.#mayHavePad = false;
  }

  #read(pad: Gamepad, sample: Sample, seconds: number): void {
    this.#addStick(sample.move, pad, LEFT_STICK, 1, 1);
    const degrees = this.lookSpeed * seconds;
    if (this.rightStick === "aim") this.#addStick(sample.aim, pad, RIGHT_STICK, 1, 1);
    else this.#addStick(sample.turn, pad, RIGHT_STICK, degrees, this.invertY ? -degrees : degrees);
    for (let i = 0; i < pad.buttons.length; i++) if (pad.buttons[i].pressed) sample.held |= this.buttons[i] ?? 0;
  }

  /** The dead zone is round, and the deflection starts from 0 at its edge. */
  #addStick(to: Vec2, pad: Gamepad, axis: number, scaleX: number, scaleY: number): void {
    const right = pad.axes[axis] ?? 0;
    const forward = -(pad.axes[axis + 1] ?? 0);
    const length = Math.sqrt(right * right + forward * forward);
    if (length <= this.deadZone) return;
    const share = (Math.min(length, 1) - this.deadZone) / (1 - this.deadZone) / length;
    to.x += right * share * scaleX;
    to.y += forward * share * scaleY;
  }
}
