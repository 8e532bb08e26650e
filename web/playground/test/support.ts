import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "../../test/support/browser.js";
import type {} from "../src/main.js";

/** Built by `make dist/amble`. */
export const AMBLE = fileURLToPath(new URL("../../../dist/amble", import.meta.url));

interface Visit extends BrowserContextOptions {
  /** Without this, shaders are compiled but triangles are not drawn, which in software is most of the work. */
  paint?: boolean;
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

/** Starts the real server and a browser for a file's tests. The pages that one test opens share a room. */
export function usePlayground(): (visit?: Visit) => Promise<Page> {
  let server: ChildProcess;
  let browser: Browser;
  let address: string;
  let room = 0;
  const errors: string[] = [];

  beforeAll(async () => {
    const started = spawn(AMBLE, ["play", "--listen", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "inherit"] });
    server = started;
    const [line] = await once(createInterface(started.stdout), "line");
    address = line.match(/http:\S+/)[0];
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    room++;
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    server?.kill();
  });

  return async ({ paint, prepare, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 720, height: 400 }, ...options });
    page.setDefaultTimeout(45_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    if (!paint) await page.addInitScript(skipDrawCalls);
    await prepare?.(page);
    // The buffer lets inputs arrive in time even when the machine is busy.
    await page.goto(`${address}?room=test${room}&graphics=low&buffer=0.25`);
    await expect.poll(() => page.evaluate(() => globalThis.playground?.blob !== undefined)).toBe(true);
    return page;
  };
}

function skipDrawCalls(): void {
  for (const call of ["drawArrays", "drawElements", "drawElementsInstanced"] as const) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
}

/** Returns the state of a page's own character. */
export function state(page: Page) {
  return page.evaluate(() => {
    if (!playground.character) throw new Error("the page has no character");
    return playground.character.state;
  });
}

/** Polls a number or a flag of the character's state. */
export function eventually<T>(page: Page, read: (now: Awaited<ReturnType<typeof state>>) => T) {
  return expect.poll(async () => read(await state(page)));
}

/** Holds a key until something has happened, and waits for the character to stop. */
export async function holdUntil(page: Page, key: string, done: () => Promise<unknown>): Promise<void> {
  await page.keyboard.down(key);
  await done();
  await page.keyboard.up(key);
  await eventually(page, ({ velocity: { x, y, z } }) => Math.hypot(x, y, z)).toBe(0);
}
