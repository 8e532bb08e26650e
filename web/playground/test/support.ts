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
  /** Errors in the console that the test itself causes. */
  harmless?: RegExp;
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

/** The real server. */
export class Server {
  address = "http://127.0.0.1:0/";
  #process: ChildProcess | undefined;

  /** Once it has run, it comes back at the same address. */
  async start(): Promise<void> {
    const started = spawn(AMBLE, ["play", "--listen", new URL(this.address).host], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#process = started;
    const [line] = await once(createInterface(started.stdout), "line");
    this.address = line.match(/http:\S+/)[0];
  }

  async stop(signal: "SIGINT" | "SIGKILL"): Promise<void> {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }
}

/** Starts a server and a browser for a file's tests. The pages that one test opens share a room. */
export function usePlayground(server = new Server()): (visit?: Visit) => Promise<Page> {
  let browser: Browser;
  let room = 0;
  const errors: string[] = [];

  beforeAll(async () => {
    await server.start();
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    room++;
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server.stop("SIGKILL");
  });

  return async ({ paint, prepare, harmless, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 720, height: 400 }, ...options });
    page.setDefaultTimeout(45_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "console",
      (message) => message.type() === "error" && !harmless?.test(message.text()) && errors.push(message.text()),
    );
    if (!paint) await page.addInitScript(skipDrawCalls);
    await prepare?.(page);
    // The buffer lets inputs arrive in time even when the machine is busy.
    await page.goto(`${server.address}?room=test${room}&graphics=low&buffer=0.25`);
    await ready(page);
    return page;
  };
}

export async function ready(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(() => globalThis.playground?.blob !== undefined)).toBe(true);
}

/** Pages of a test are small, so their stations are in the list that drops down. */
export async function goTo(page: Page, station: string): Promise<void> {
  await page.getByLabel("Go to a station").selectOption(station);
  await expect.poll(() => page.textContent("#hint b")).toBe(station);
}

/** Polls a setting of the character, as the simulation has it. */
export function setting(page: Page, key: "walk_speed" | "run_speed" | "step_height") {
  return expect.poll(() => page.evaluate((key) => playground.character?.getConfig()[key], key));
}

export async function drop(page: Page, files: Record<string, Buffer | string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, data]) => ({ name, bytes: [...Buffer.from(data)] })),
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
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
