/** Returns the element of index.html that a selector names. */
export function find<T extends Element = HTMLElement>(selector: string): T {
  const element = document.querySelector<T>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Leaves text that has not changed alone, which spares a layout and keeps a selection. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const MESSAGE_MILLISECONDS = { notice: 6000, error: 20_000 };
let messageTimer = 0;

/** Shows a message, as text, for a while or until it is clicked. */
export function say(text: string, kind: "notice" | "error" = "notice"): void {
  Object.assign(find("#message"), { textContent: text, className: `card ${kind}`, hidden: false, onclick: hush });
  window.clearTimeout(messageTimer);
  messageTimer = window.setTimeout(hush, MESSAGE_MILLISECONDS[kind]);
}

export function hush(): void {
  find("#message").hidden = true;
}

/** Returns a handler that shows an error after the words for what failed. */
export function complain(what: string): (error: unknown) => void {
  return (error) => say(`${what}: ${error instanceof Error ? error.message : error}`, "error");
}
