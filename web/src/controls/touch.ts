import { Button, type Device, type Sample } from "../input.js";
import { type Vec2, Vector2 } from "../math.js";
import { aNumber, checkElement, checkOptions, type Rules, someButtons } from "../options.js";

export interface TouchOptions {
  /** Pixels from where a thumb came down to full deflection. */
  stickRadius?: number;
  /** Degrees of look for each pixel dragged. */
  sensitivity?: number;
  /** The `Button`s that a tap on the right half presses; 0 for none. */
  tap?: number;
}

const RULES: Rules<TouchOptions> = { stickRadius: aNumber, sensitivity: aNumber, tap: someButtons };

/** A touch is a tap if it stays within these. */
const TAP_MILLISECONDS = 250;
const TAP_PIXELS = 12;
/** A tap has no length of its own. Holding it this long lets a jump rise in full. */
const TAP_HOLD_SECONDS = 0.5;

/** A stick that appears under a thumb on the left half, and dragging to look on the right. It draws nothing. */
export class TouchControls implements Device, Required<TouchOptions> {
  stickRadius = 56;
  sensitivity = 0.3;
  tap: number = Button.jump;
  /** For drawing: where the thumb came down, in client pixels, and its deflection right and forward. */
  readonly stick: { active: boolean; readonly center: Vec2; readonly deflection: Vec2 } = {
    active: false,
    center: new Vector2(),
    deflection: new Vector2(),
  };

  readonly #listening = new AbortController();
  #stickPointer = 0;
  #look: { pointer: number; x: number; y: number; since: number; travelled: number } | undefined;
  readonly #turn = new Vector2();
  #held = 0;
  #pressed = 0;
  #tapSecondsLeft = 0;

  constructor(element: HTMLElement, options: TouchOptions = {}) {
    Object.assign(this, checkOptions("options", options, RULES));
    this.#listen(
      element,
      (event) => this.#start(event, element),
      (event) => this.#end(event),
    );
    element.addEventListener("pointermove", (event) => this.#move(event), { signal: this.#listening.signal });
  }

  /** Makes an element of the page hold some `Button`s while it is touched. */
  addButton(element: HTMLElement, buttons: number): void {
    const press = () => {
      this.#held |= buttons;
      this.#pressed |= buttons;
    };
    const release = () => {
      this.#held &= ~buttons;
    };
    this.#listen(element, press, release);
  }

  poll(sample: Sample, seconds: number): void {
    sample.move.x += this.stick.deflection.x;
    sample.move.y += this.stick.deflection.y;
    sample.turn.x += this.#turn.x;
    sample.turn.y += this.#turn.y;
    sample.held |= this.#held | (this.#tapSecondsLeft > 0 ? this.tap : 0);
    sample.pressed |= this.#pressed;
    this.#turn.x = this.#turn.y = this.#pressed = 0;
    this.#tapSecondsLeft -= seconds;
  }

  dispose(): void {
    this.#listening.abort();
    this.#releaseStick();
    this.#held = 0;
  }

  #listen(element: HTMLElement, start: (event: PointerEvent) => void, end: (event: PointerEvent) => void): void {
    const { signal } = this.#listening;
    const { touchAction } = checkElement(element).style;
    element.style.touchAction = "none";
    signal.addEventListener("abort", () => Object.assign(element.style, { touchAction }));
    element.addEventListener("pointerdown", (event) => event.pointerType === "touch" && start(event), { signal });
    element.addEventListener("pointerup", end, { signal });
    element.addEventListener("pointercancel", end, { signal });
  }

  #start(event: PointerEvent, element: HTMLElement): void {
    const { left, width } = element.getBoundingClientRect();
    if (event.clientX >= left + width / 2) {
      this.#look ??= {
        pointer: event.pointerId,
        x: event.clientX,
        y: event.clientY,
        since: event.timeStamp,
        travelled: 0,
      };
    } else if (!this.stick.active) {
      this.stick.active = true;
      this.stick.center.x = event.clientX;
      this.stick.center.y = event.clientY;
      this.#stickPointer = event.pointerId;
    }
  }

  #move({ pointerId, clientX, clientY }: PointerEvent): void {
    const look = this.#look;
    if (this.stick.active && pointerId === this.#stickPointer) {
      const { center, deflection } = this.stick;
      const reach = Math.max(this.stickRadius, Math.hypot(clientX - center.x, clientY - center.y));
      deflection.x = (clientX - center.x) / reach;
      deflection.y = (center.y - clientY) / reach;
    } else if (pointerId === look?.pointer) {
      this.#turn.x += (clientX - look.x) * this.sensitivity;
      this.#turn.y += (look.y - clientY) * this.sensitivity;
      look.travelled += Math.hypot(clientX - look.x, clientY - look.y);
      look.x = clientX;
      look.y = clientY;
    }
  }

  #end(event: PointerEvent): void {
    const look = this.#look;
    if (event.pointerId === this.#stickPointer) this.#releaseStick();
    if (event.pointerId !== look?.pointer) return;
    this.#look = undefined;
    if (event.type === "pointerup" && look.travelled < TAP_PIXELS && event.timeStamp - look.since < TAP_MILLISECONDS) {
      this.#pressed |= this.tap;
      this.#tapSecondsLeft = TAP_HOLD_SECONDS;
    }
  }

  #releaseStick(): void {
    this.stick.active = false;
    this.stick.deflection.x = this.stick.deflection.y = 0;
  }
}
