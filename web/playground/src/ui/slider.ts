import { MathUtils } from "three";
import { make } from "./dom.js";

/** Pixels that a finger goes sideways before it counts as a drag. */
const SLOP = 8;
const THUMB_RADIUS = 8;

/**
 * Returns a track round a range input, which takes the pointer in its place. The input itself would jump to a finger
 * that has only come to scroll. It still draws the slider, and answers the keyboard and screen readers.
 */
export function makeTrack(input: HTMLInputElement): HTMLElement {
  const track = make("span", { className: "track" }, input);
  let press: { x: number; y: number; dragging: boolean } | undefined;

  const slideTo = ({ clientX }: PointerEvent) => {
    const { left, right } = input.getBoundingClientRect();
    const [min, max] = [Number(input.min), Number(input.max)];
    input.valueAsNumber = MathUtils.mapLinear(clientX, left + THUMB_RADIUS, right - THUMB_RADIUS, min, max);
    input.dispatchEvent(new Event("input"));
  };

  track.onpointerdown = (event) => {
    if (event.button !== 0) return;
    press = { x: event.clientX, y: event.clientY, dragging: event.pointerType === "mouse" };
    track.setPointerCapture(event.pointerId);
    if (press.dragging) slideTo(event);
  };
  track.onpointermove = (event) => {
    if (!press) return;
    press.dragging ||= Math.abs(event.clientX - press.x) > Math.max(SLOP, Math.abs(event.clientY - press.y));
    if (press.dragging) slideTo(event);
  };
  // A scroll ends in "pointercancel" instead.
  track.onpointerup = (event) => {
    if (press && Math.abs(event.clientY - press.y) < SLOP) slideTo(event);
  };
  track.onlostpointercapture = () => {
    press = undefined;
  };
  return track;
}
