import type { InteractorState } from "../locomotion.js";

/**
 * @internal Follows a selection by the session's events. A transient pointer leaves `inputSources` in the same task as
 * its last event, so no frame sees it let go.
 */
export class Pinch {
  /** The one that is selecting. */
  source: XRInputSource | undefined;
  /** Whether a frame has had its pose. */
  aimed = false;
  #completed = false;

  hear({ type, inputSource }: XRInputSourceEvent): void {
    if (type === "selectstart") {
      if (this.source || (inputSource.handedness === "left" && inputSource.targetRayMode !== "transient-pointer"))
        return;
      this.source = inputSource;
      this.aimed = false;
    } else if (inputSource === this.source) {
      // "selectend" without "select" is a cancel.
      if (type === "select") this.#completed = true;
      else this.source = undefined;
    }
  }

  cancel(): void {
    this.source = undefined;
    this.#completed = false;
  }

  /** Returns the state for this frame. */
  take(): InteractorState {
    const completed = this.#completed;
    this.#completed = false;
    if (completed) return "normal";
    return this.source && this.aimed ? "select" : "disabled";
  }
}
