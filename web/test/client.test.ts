import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Button, Client, type ClientOptions, type ClientStatus, Data, init, Level, memoryUsage, Tracker } from "amble";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { buildGo } from "./support/programs.js";
import { device, FLOOR } from "./support/worlds.js";

let server: ChildProcess;
let address: string;
let clients: Client[] = [];

beforeAll(async () => {
  const child = spawn(await buildGo("server"));
  server = child;
  address = String(await once(child.stdout, "data")).trim();
  await init();
});

afterEach(() => {
  for (const client of clients) client.dispose();
  clients = [];
});

afterAll(() => server.kill());

async function join(room: string, options: ClientOptions = {}): Promise<Client> {
  // The largest buffer rides out a busy machine's stalls.
  const client = await Client.connect(`ws://${address}/rooms/${room}`, { buffer: 0.25, ...options });
  clients.push(client);
  return client;
}

/** Draws frames in real time until something holds. */
async function playUntil(holds: () => unknown): Promise<void> {
  const deadline = performance.now() + 30_000;
  for (let last = performance.now(); !holds(); ) {
    if (last > deadline) throw new Error(`it never came to pass that ${holds}`);
    await sleep(10);
    const now = performance.now();
    for (const client of clients) if (!client.disposed) client.frame((now - last) / 1000);
    last = now;
  }
}

const forward = device((sample) => {
  sample.move.y += 1;
});

const zOf = (client: Client, id?: number) => client.figure(id)?.body.position.z ?? 0;

test("two clients see each other move, with no corrections", async () => {
  const [walker, watcher] = await Promise.all([join("pair", { devices: [forward] }), join("pair")]);
  await playUntil(() => zOf(watcher, walker.id) < -4 && walker.others.length > 0);
  expect([walker.others, watcher.others]).toEqual([[watcher.id], [walker.id]]);
  expect([walker.stats.corrections, watcher.stats.corrections]).toEqual([0, 0]);
  expect(walker.eyes.position.z).toBeLessThan(zOf(watcher, walker.id));

  const seen = watcher.figure(walker.id);
  expect(seen && new Tracker().update(seen, 0)).toMatchObject({ gait: "move", dots: { y: expect.closeTo(1, 1) } });
  expect(watcher.seen.raycast([0, 1, -1], [0, 0, -100], { characters: true })?.id).toBe(walker.id);
});

test("a client takes the level and the platforms from the server, and cannot change them", async () => {
  const client = await join("scenery");
  const level = client.world.getLevel();
  expect(level.bounds.max).toEqual({ x: 500, y: 0, z: 500 });
  const [sky] = client.world.getPlatforms();
  expect(sky.getShape().hash()).toBe(level.hash());
  await playUntil(() => (client.platform(sky)?.position.y ?? 0) > 100.5);
  expect(() => client.character?.teleport([0, 9, 0])).toThrow("the server's to change");
  expect(() => client.world.step()).toThrow("the server's to change");
  expect((await join("scenery", { level })).status).toBe("joined");
});

test("messages arrive in order over a bad link, and events come once", async () => {
  const heard: string[] = [];
  const client = await join("echo", { onMessage: (message) => heard.push(new TextDecoder().decode(message)) });
  Object.assign(client.link, { delay: 0.1, jitter: 0.03, loss: 0.2 });
  const said = Array.from({ length: 20 }, (_, i) => `héllo ${i}`);
  for (const message of said) client.send(message);
  await playUntil(() => heard.length === said.length && client.stats.roundTrip > 0.09 && client.stats.loss > 0);
  expect(heard).toEqual(said);

  const events: string[] = [];
  client.world.on("jump", ({ kind }) => events.push(kind));
  client.world.on("land", ({ kind }) => events.push(kind));
  client.link.loss = 0;
  client.queueLocomotion({ action: "jump" });
  await playUntil(() => events.includes("land"));
  expect(events).toEqual(["jump", "land"]);
});

test("clients follow a change of map, with its data, a pickup, the others' events and the time", async () => {
  const worlds: number[] = [];
  const progress: number[] = [];
  const watcher = await join("maps", { onProgress: (share) => progress.push(share) });
  const walker = await join("maps", { levels: [new Level(FLOOR)] });
  watcher.onWorld = () => worlds.push(watcher.world.getLevel().bounds.max.x);
  walker.onWorld = () => walker.devices.push(forward);
  const claims: string[] = [];
  walker.world.on("claim", ({ name }) => claims.push(`own ${name}`));
  walker.onLostClaim(({ name }) => claims.push(`lost ${name}`));
  watcher.onOthers("claim", ({ name }) => claims.push(`other's ${name}`));
  walker.send("next map");
  await playUntil(() => claims.length === 2);
  expect([worlds, claims, progress.at(-1), watcher.waiting]).toEqual([[99], ["own coin", "other's coin"], 1, false]);

  const [coin] = watcher.world.getPickups();
  expect([coin.getConfig().name, coin.state.ready, coin.state.claimedBy]).toEqual(["coin", false, walker.id]);
  const racers = new Data<{ name: string; best_lap: number }>("racer", "everyone");
  expect(racers.get(watcher.world, walker.id)).toEqual({ name: "Ada", best_lap: 61.5 });
  const { others, predicted } = watcher.times;
  expect(coin.state.claimedAt <= others && others < predicted).toBe(true);
});

test("a shove from the server is a correction", async () => {
  const client = await join("shove");
  client.send("shove me");
  await playUntil(() => client.stats.corrections > 0 && (client.figure()?.body.position.x ?? 0) > 0.1);
  expect(client.status).toBe("joined");
});

test("a lost connection comes back with the same character", async () => {
  const statuses: ClientStatus[] = [];
  const sockets: WebSocket[] = [];
  const openSocket = (url: string) => sockets[sockets.push(new WebSocket(url)) - 1];
  const client = await join("lost", { openSocket, onStatus: (status) => statuses.push(status) });
  const { id } = client;
  sockets[0].close();
  await playUntil(() => statuses.length === 3);
  expect([statuses, client.id, client.error]).toEqual([["joined", "reconnecting", "joined"], id, undefined]);
  client.devices.push(forward);
  await playUntil(() => zOf(client) < -1);
});

test("a client that stops drawing stays in the game, and lets go of its controls", async () => {
  const client = await join("hidden", { devices: [forward, device((sample) => (sample.held |= Button.run))] });
  await playUntil(() => zOf(client) < -1);
  await expect.poll(() => client.character?.state.velocity.z, { timeout: 30_000 }).toBeCloseTo(0);
  expect(client.status).toBe("joined");
});

test("a kick closes it with the reason, and leaving is seen at once", async () => {
  const [kicked, leaver, stayer] = await Promise.all([join("exits"), join("exits"), join("exits")]);
  await playUntil(() => stayer.others.length === 2);
  kicked.send("kick me");
  leaver.dispose();
  await playUntil(() => kicked.status === "closed" && stayer.others.length === 0);
  expect(kicked.error?.message).toMatch("as you wish");
});

test("a failure to join says why, and leaves nothing behind", async () => {
  const level = new Level(FLOOR);
  const { objects } = memoryUsage();
  await expect(join("door", { token: "forged" })).rejects.toThrow("that token is forged");
  await expect(join("attic")).rejects.toThrow("the attic is locked");
  await expect(join("door", { level })).rejects.toThrow(/level/);
  await expect(join("door", { buffer: 9 })).rejects.toThrow(/buffer/);
  await expect(Client.connect(`ws://${address}/nowhere`)).rejects.toThrow(/cannot connect to ws:.*this page's origin/);
  await expect(join("door", { onmessage() {} } as never)).rejects.toThrow('options: unknown key "onmessage"');
  await expect(join("door", { link: { lag: 1 } } as never)).rejects.toThrow('options.link: unknown key "lag"');
  await expect(join("door", { link: { loss: 5 } })).rejects.toThrow("options.link.loss: is 5; want 0 to 1");
  await expect(join("door", { devices: [{}] } as never)).rejects.toThrow("want a list of devices");
  await expect(Client.connect("no address")).rejects.toThrow(/cannot connect to no address/);
  expect(memoryUsage().objects).toBe(objects);
});
