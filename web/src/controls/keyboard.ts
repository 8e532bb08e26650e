import { Button, type Device, type Sample } from "../input.js";
import {
  aFlag,
  aNumber,
  checkElement,
  checkOptions,
  either,
  oneOf,
  type Rules,
  someButtons,
  tableOf,
} from "../options.js";

/** What a key does: move one way, or hold some `Button`s. */
export type KeyBinding = "forward" | "back" | "left" | "right" | number;

/** By `KeyboardEvent.code`, which names a key's place and so suits any layout; or "Mouse0" and so on. */
export type KeyBindings = Readonly<Record<string, KeyBinding | undefined>>;

// Not Control to crouch: with W it would close the tab.
export const DEFAULT_KEYS: KeyBindings = {
  KeyW: "forward",
  KeyS: "back",
  KeyA: "left",
  KeyD: "right",
  ArrowUp: "forward",
  ArrowDown: "back",
  ArrowLeft: "left",
  ArrowRight: "right",
  Space: Button.jump,
  KeyC: Button.crouch,
  ShiftLeft: Button.run,
  ShiftRight: Button.run,
  KeyE: Button.game(0),
};

export interface KeyboardOptions {
  /** In place of `DEFAULT_KEYS`. Spread those into it to change only some. */
  keys?: KeyBindings;
  /** Degrees of look for each pixel that the mouse moves. */
  sensitivity?: number;
  invertY?: boolean;
  /** Whether a click captures the mouse. While it is not captured, dragging looks. */
  pointerLock?: boolean;
}

const RULES: Rules<KeyboardOptions> = {
  keys: tableOf(either(oneOf("forward", "back", "left", "right"), someButtons)),
  sensitivity: aNumber,
  invertY: aFlag,
  pointerLock: aFlag,
};

/** Keyboard and mouse. Its options may change at any time. */
export class KeyboardControls implements Device, Required<KeyboardOptions> {
  keys = DEFAULT_KEYS;
  sensitivity = 0.12;
  invertY = false;
  pointerLock = true;

  readonly #element: HTMLElement;
  readonly #listening = new AbortController();
  #down: string[] = [];
  /** Keys that went down since the last frame, even if up again by now. */
  readonly #struck: string[] = [];
  #dragging = false;
  #movedX = 0;
  #movedY = 0;

  /** `element` takes the mouse, and is mostly the canvas. Keys count anywhere but in a form field. */
  constructor(element: HTMLElement, options: KeyboardOptions = {}) {
    Object.assign(this, checkOptions("options", options, RULES));
    this.#element = checkElement(element);
    const page = element.ownerDocument;
    const until = { signal: this.#listening.signal };
    page.addEventListener("keydown", (event) => this.#keyDown(event), until);
    page.addEventListener("keyup", (event) => this.#keyUp(event), until);
    page.defaultView?.addEventListener("blur", () => this.#releaseAll(), until);
    element.addEventListener("click", (event) => this.#click(event), until);
    // Touches make mouse events too, but only after they end, so these never see a finger drag.
    element.addEventListener("mousedown", (event) => this.#mouseDown(event), until);
    page.addEventListener("mouseup", (event) => this.#mouseUp(event), until);
    page.addEventListener("mousemove", (event) => this.#mouseMove(event), until);
  }

  /** Whether the mouse is captured. */
  get locked(): boolean {
    return this.#element.ownerDocument.pointerLockElement === this.#element;
  }

  poll(sample: Sample): void {
    sample.move.x += this.#asks("right") - this.#asks("left");
    sample.move.y += this.#asks("forward") - this.#asks("back");
    sample.held |= this.#buttons(this.#down);
    sample.pressed |= this.#buttons(this.#struck);
    sample.turn.x += this.#movedX * this.sensitivity;
    sample.turn.y += this.#movedY * this.sensitivity * (this.invertY ? 1 : -1);
    this.#movedX = this.#movedY = this.#struck.length = 0;
  }

  dispose(): void {
    this.#listening.abort();
    this.#releaseAll();
    if (this.locked) this.#element.ownerDocument.exitPointerLock();
  }

  #asks(direction: KeyBinding): number {
    for (let i = 0; i < this.#down.length; i++) if (this.keys[this.#down[i]] === direction) return 1;
    for (let i = 0; i < this.#struck.length; i++) if (this.keys[this.#struck[i]] === direction) return 1;
    return 0;
  }

  #buttons(codes: readonly string[]): number {
    let buttons = 0;
    for (let i = 0; i < codes.length; i++) {
      const binding = this.keys[codes[i]];
      if (typeof binding === "number") buttons |= binding;
    }
    return buttons;
  }

  #press(code: string): void {
    if (this.#down.includes(code)) return;
    this.#down.push(code);
    if (!this.#struck.includes(code)) this.#struck.push(code);
  }

  #release(code: string): void {
    this.#down = this.#down.filter((other) => other !== code);
  }

  #releaseAll(): void {
    this.#down = [];
    this.#dragging = false;
  }

  #keyDown(event: KeyboardEvent): void {
    const isShortcut = event.metaKey || (!this.locked && (event.ctrlKey || event.altKey));
    if (this.keys[event.code] === undefined || isShortcut || (!this.locked && isFormField(event))) return;
    event.preventDefault();
    this.#press(event.code);
  }

  #keyUp(event: KeyboardEvent): void {
    // macOS reports no release of a key that is let go while Command is down.
    if (event.key === "Meta") this.#releaseAll();
    else this.#release(event.code);
  }

  #click(event: MouseEvent): void {
    if (!this.pointerLock || this.locked || (event as PointerEvent).pointerType === "touch") return;
    // Browsers refuse for a moment after Escape, and in some frames. Dragging still looks.
    this.#element.requestPointerLock?.()?.catch((error) => {
      if (!(error instanceof DOMException)) throw error;
    });
  }

  #mouseDown(event: MouseEvent): void {
    this.#dragging = true;
    if (this.locked || !this.pointerLock) this.#press(`Mouse${event.button}`);
  }

  #mouseUp(event: MouseEvent): void {
    this.#dragging = event.buttons !== 0 && this.#dragging;
    this.#release(`Mouse${event.button}`);
  }

  #mouseMove(event: MouseEvent): void {
    if (!this.locked && !this.#dragging) return;
    this.#movedX += event.movementX;
    this.#movedY += event.movementY;
  }
}

function isFormField(event: Event): boolean {
  const target = event.composedPath()[0] as Partial<HTMLElement>;
  return Boolean(target.isContentEditable || target.matches?.("input, textarea, select"));
}
