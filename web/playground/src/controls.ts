import { Button, type Device, GamepadControls, KeyboardControls, type Sample, TouchControls } from "amble";

export type View = "third" | "first" | "top";

/** As in cmd/amble/internal/playground/course/player.go. */
export const GameButton = {
  dash: Button.game(0),
  firstPerson: Button.game(1),
  topDown: Button.game(2),
  travel: Button.game(3),
  hero: Button.game(4),
  blob: Button.game(5),
} as const;

/** Nearer than this to the blob, in pixels, the cursor points nowhere. */
const AIM_DEAD_ZONE = 24;

/**
 * The flat devices, and one more for the page's own choices. The view, the body and the station go to the simulation as
 * input, not as commands, so a client predicts what comes of them.
 */
export class Controls implements Device {
  readonly keyboard: KeyboardControls;
  readonly touch: TouchControls;
  readonly devices: Device[];
  /** Whether to be the hero, not the blob. */
  hero = false;

  readonly #gamepad = new GamepadControls();
  readonly #cursor = { x: 0, y: 0 };
  #view: View = "third";
  #station = 0;
  #pressed = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.keyboard = new KeyboardControls(canvas);
    this.touch = new TouchControls(canvas, { tap: 0 });
    this.devices = [this.keyboard, this.#gamepad, this.touch, this];
    canvas.addEventListener("pointermove", (event) => this.#point(event, canvas));
    canvas.addEventListener("pointerleave", () => Object.assign(this.#cursor, { x: 0, y: 0 }));
  }

  get view(): View {
    return this.#view;
  }

  set view(view: View) {
    this.#view = view;
    this.keyboard.pointerLock = view !== "top";
    this.#gamepad.rightStick = view === "top" ? "aim" : "look";
    if (view === "top") document.exitPointerLock?.();
  }

  travelTo(station: number): void {
    this.#station = station;
    this.#pressed |= GameButton.travel;
  }

  poll(sample: Sample): void {
    sample.game[0] = this.#station;
    sample.pressed |= this.#pressed;
    this.#pressed = 0;
    sample.held |= this.hero ? GameButton.hero : GameButton.blob;
    if (this.#view === "first") sample.held |= GameButton.firstPerson;
    if (this.#view !== "top") return;
    sample.held |= GameButton.topDown;
    sample.aim.x += this.#cursor.x;
    sample.aim.y += this.#cursor.y;
  }

  #point({ pointerType, offsetX, offsetY }: PointerEvent, canvas: HTMLCanvasElement): void {
    if (pointerType !== "mouse") return;
    const [x, y] = [offsetX - canvas.clientWidth / 2, canvas.clientHeight / 2 - offsetY];
    const distance = Math.hypot(x, y);
    this.#cursor.x = distance > AIM_DEAD_ZONE ? x / distance : 0;
    this.#cursor.y = distance > AIM_DEAD_ZONE ? y / distance : 0;
  }
}
