/**
 * A control that kept the focus after a click would swallow the keys that move the blob, or be changed by them. No event
 * tells that a list has closed unchanged, so the first key takes the focus away. A control reached with Tab keeps it.
 */
export function keepKeysForTheGame(controls: HTMLElement): void {
  let byPointer = false;
  const clicked = (target: unknown): target is HTMLElement =>
    byPointer && target instanceof HTMLElement && controls.contains(target);

  window.addEventListener("pointerdown", () => {
    byPointer = true;
  });
  window.addEventListener("change", ({ target }) => clicked(target) && target.blur());
  window.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Tab") byPointer = false;
      if (!clicked(event.target)) return;
      event.target.blur();
      event.stopImmediatePropagation();
      if (!document.body.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
    },
    { capture: true },
  );
}
