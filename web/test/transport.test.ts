import { type ChildProcess, spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import type { Client } from "amble";
import type { Browser, Page } from "playwright-core";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import type { Game } from "./page/main.js";
import { launchChromium } from "./support/browser.js";
import { buildGo, scratchFolder, WEB } from "./support/programs.js";

/** In the page, where the functions given to `evaluate` run. */
declare const game: Game;
declare const client: Client;
declare const heard: Uint8Array[];

let host: ChildProcess;
let address: string;
let site: PreviewServer;
let browser: Browser;
let page: Page;
let thrown: Error[];

beforeAll(async () => {
  const child = spawn(await buildGo("server"));
  host = child;
  address = String(await once(child.stdout, "data")).trim();
  const config = { root: join(WEB, "test/page"), logLevel: "error", build: { outDir: await scratchFolder() } } as const;
  await build(config);
  site = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  browser = await launchChromium();
});

afterAll(() => Promise.all([browser?.close(), site?.close(), host?.kill()]));

beforeEach(async () => {
  page = await browser.newPage();
  thrown = [];
  page.on("pageerror", (error) => thrown.push(error));
  await visit(site.resolvedUrls?.local[0] ?? "");
});

afterEach(async () => {
  await page.close();
  expect(thrown).toEqual([]);
});

async function visit(url: string): Promise<void> {
  await page.goto(url);
  await page.waitForFunction(() => "game" in window);
}

/** Joins a room as the page's `client`, and returns its transport. */
const joinRoom = (url: string) =>
  page.evaluate(async (to) => {
    const messages: Uint8Array[] = [];
    const joined = await game.amble.Client.connect(to, { onMessage: (message) => messages.push(message) });
    Object.assign(window, { client: joined, heard: messages });
    return joined.transport;
  }, url);

async function ask(question: string): Promise<string> {
  await page.evaluate((text) => client.send(text), question);
  await expect.poll(() => page.evaluate(() => heard.length), { timeout: 30_000 }).toBe(1);
  return page.evaluate(() => new TextDecoder().decode(heard.pop()));
}

test.each([
  ["udp", "webtransport"],
  ["tcp-only", "websocket"],
])("room %s is played over %s, up to each end's last words", async (room, transport) => {
  const url = `ws://${address}/rooms/${room}`;
  expect(await joinRoom(url)).toBe(transport);
  const long = "full packets ".repeat(4000);
  expect(await ask(long)).toBe(long);

  await page.evaluate(() => client.dispose());
  await joinRoom(url);
  await expect.poll(() => ask("count us"), { timeout: 20_000 }).toBe("1");

  await page.evaluate(() => client.send("kick me"));
  await page.waitForFunction(() => client.status === "closed");
  expect(await page.evaluate(() => client.error?.message)).toContain("as you wish");
});

test("a refusal's reason reaches the page", async () => {
  await expect(joinRoom(`ws://${address}/rooms/attic`)).rejects.toThrow("the attic is locked");
  await expect(joinRoom(`ws://${address}/rooms/one#certificate=abc`)).rejects.toThrow("SHA-256");
});

test("packets too large for the path take the stream", async () => {
  await page.evaluate(() => {
    Object.defineProperty(WebTransportDatagramDuplexStream.prototype, "maxDatagramSize", { get: () => 0 });
  });
  expect(await joinRoom(`ws://${address}/rooms/narrow`)).toBe("webtransport");
  expect(await ask("hello")).toBe("hello");
});

test("where UDP goes nowhere, a WebSocket takes over", async () => {
  const relay = createServer((near) => {
    const far = connect(Number(address.split(":")[1]), "127.0.0.1");
    for (const end of [near, far]) end.on("error", () => end.destroy());
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  const { port } = relay.address() as AddressInfo;
  const deaf = createSocket("udp4").bind(port, "127.0.0.1");
  const knocked = once(deaf, "message");
  onTestFinished(() => void [relay.close(), deaf.close()]);
  expect(await joinRoom(`ws://127.0.0.1:${port}/rooms/walled`)).toBe("websocket");
  await knocked;
});

test("an HTTPS page reaches a bare address by its certificates' hashes", async () => {
  const { certificates } = await (await fetch(`http://${address}/rooms/any`)).json();
  await page.route("https://game.test/**", async (route) => {
    const url = new URL(new URL(route.request().url()).pathname, site.resolvedUrls?.local[0]);
    await route.fulfill({ response: await route.fetch({ url: url.href }) });
  });
  await page.context().grantPermissions(["local-network-access"]);
  await visit("https://game.test/");
  expect(await joinRoom(`ws://${address}/rooms/fleet#certificate=${certificates}`)).toBe("webtransport");
  expect(await ask("hello")).toBe("hello");
});

test("packets keep a client going when its timers have stopped, as in a hidden tab", async () => {
  await joinRoom(`ws://${address}/rooms/hidden`);
  await page.evaluate(() => Object.assign(window, { setTimeout() {}, setInterval() {} }));
  for (const word of ["still", "here", "later"]) expect(await ask(word)).toBe(word);
});
