import { Button, type TouchControls } from "amble";
import { GameButton } from "../controls.js";
import { find } from "./dom.js";

/** The buttons and the stick that a touch screen shows. */
export class TouchOverlay {
  readonly #touch: TouchControls;
  readonly #ring = find("#stick").style;
  readonly #knob = find("#stick div").style;
  #drawnActive = false;

  constructor(touch: TouchControls) {
    this.#touch = touch;
    const buttons = { jump: Button.jump, crouch: Button.crouch, run: Button.run, dash: GameButton.dash };
    for (const [name, button] of Object.entries(buttons)) touch.addButton(find(`#touch-${name}`), button);
  }

  update(): void {
    const { stick, stickRadius } = this.#touch;
    if (!stick.active && !this.#drawnActive) return;
    this.#drawnActive = stick.active;
    this.#ring.left = stick.active ? `${stick.center.x}px` : "";
    this.#ring.top = stick.active ? `${stick.center.y}px` : "";
    this.#knob.translate = `${stick.deflection.x * stickRadius}px ${-stick.deflection.y * stickRadius}px`;
  }
}
