import { Connection, type LinkConditions, type Socket } from "./connection.js";
import { AmbleError, joined } from "./error.js";
import { type EventKind, Listeners, type WorldListener } from "./events.js";
import { engine } from "./init.js";
import type { Device, Sample } from "./input.js";
import { Level } from "./level.js";
import { aFunction, aNumber, between, checkOptions, type Rules, someDevices } from "./options.js";
import { Player } from "./player.js";
import { startPulse } from "./pulse.js";
import { Querier } from "./query.js";
import { openSocket, transportOf } from "./transport.js";
import * as calls from "./wasm/calls.js";
import type { Handle } from "./wasm/engine.js";
import { World } from "./world.js";

export interface ClientOptions {
  devices?: readonly Device[];
  /** For the server's join hook. */
  token?: string | Uint8Array;
  /** Must be the server's, and spares its download. */
  level?: Level;
  /** Are spared their download too, whenever the server comes to use one. */
  levels?: readonly Level[];
  /** Seconds for inputs to arrive early, up to 0.25, beyond what the link is measured to need. */
  buffer?: number;
  /** Makes the connection worse on purpose. */
  link?: Partial<LinkConditions>;
  /** Opens each connection in place of WebTransport or a WebSocket. */
  openSocket?: (url: string) => Socket;
  /** Takes the game's own messages, once each and in order. Some may come before the client has joined. */
  onMessage?: (message: Uint8Array) => void;
  /** Hears each change of status. After "reconnecting", the world may be a new one. */
  onStatus?: (status: ClientStatus) => void;
  /** Hears the share, up to 1, that has come of the level and the shapes that are being downloaded. */
  onProgress?: (progress: number) => void;
  /** Hears that `world` has become another, as when the server changes map. */
  onWorld?: () => void;
}

const RULES: Rules<ClientOptions> = {
  devices: someDevices,
  token: { want: "text or a Uint8Array", holds: (token) => typeof token === "string" || token instanceof Uint8Array },
  level: { want: "a Level", holds: (level) => level instanceof Level },
  levels: { want: "a list of Levels", holds: (all) => Array.isArray(all) && all.every((one) => one instanceof Level) },
  buffer: aNumber,
  link: { want: "an object", holds: (link) => typeof link === "object" },
  openSocket: aFunction,
  onMessage: aFunction,
  onStatus: aFunction,
  onProgress: aFunction,
  onWorld: aFunction,
};

const LINK_RULES: Rules<LinkConditions> = { delay: between(0, 10), jitter: between(0, 10), loss: between(0, 1) };

/** A client whose connection is lost keeps trying. "closed" is for good: see `Client.error`. */
export type ClientStatus = "connecting" | "joined" | "reconnecting" | "closed";

export type ClientStats = calls.ClientStats;

// Seconds.
/** Without a frame for this long, a timer keeps the game going... */
const LATE_FRAME = 0.04;
/** ...and after this long, as in a hidden tab, lets go of the controls. */
const STOPPED_DRAWING = 0.5;
const TIMER_INTERVAL = 0.015;
/** The most by which the frames' lengths, which are smoother than the clock, may stray from it. */
const MAX_DRIFT = 0.03;
const FIRST_RETRY = 0.25;
const LAST_RETRY = 4;

/** A browser does not say why a socket failed to open. */
const UNEXPLAINED = "is the server up, and does it allow this page's origin (--origin or Config.Origins)?";

const encoder = new TextEncoder();
const asBytes = (data: string | Uint8Array) => (typeof data === "string" ? encoder.encode(data) : data);
const now = () => performance.now() / 1000;

class Seen extends Querier {}

/** A player on a server. It predicts its own character with the server's code, and draws the others a little late. */
export class Client extends Player {
  /** For reading: the level, the platforms and the player's own character. */
  readonly world: World;
  /** The world as it is drawn, others included, which is how the server judges this player's shots. */
  readonly seen: Querier;
  /** The IDs of the other characters in range, for `figure`. Refreshed in place on each frame. */
  readonly others: readonly number[] = [];
  onMessage: ClientOptions["onMessage"];
  onStatus: ClientOptions["onStatus"];
  onProgress: ClientOptions["onProgress"];
  onWorld: ClientOptions["onWorld"];

  readonly #url: string;
  readonly #link: LinkConditions;
  readonly #openSocket: (url: string) => Socket;
  readonly #stopPulse: () => void;
  readonly #stats = new calls.ClientStats();
  readonly #times = new calls.ClientTimes();
  readonly #loading = new calls.ClientLoading();
  readonly #heard = { progress: 0, worlds: 1 };
  readonly #othersListeners = new Listeners();
  readonly #lostClaimListeners = new Listeners();
  #connection: Connection | undefined;
  #status: ClientStatus = "connecting";
  #error: AmbleError | undefined;
  #settle: ((error?: Error) => void) | undefined;

  #advancedTo = now();
  #lastFrame = now();
  #retryAt = 0;
  #retryAfter = FIRST_RETRY;
  #receivedWhenLost = 0;

  /** Joins a room, such as "ws://127.0.0.1:7777/rooms/lobby", and resolves once the level has arrived. */
  static connect(url: string | URL, options: ClientOptions = {}): Promise<Client> {
    return new Promise((resolve, reject) => {
      const client = new Client(String(url), checkOptions("options", options, RULES));
      client.#settle = (error) => {
        client.#settle = undefined;
        if (!error) return resolve(client);
        client.dispose();
        reject(error);
      };
      client.#open();
    });
  }

  private constructor(url: string, options: ClientOptions) {
    const link = checkOptions("options.link", options.link ?? {}, LINK_RULES);
    super("client", make(options), options.devices ?? []);
    this.world = World.adopt(calls.clientWorld(this.handle));
    this.seen = new Seen("client", calls.clientSeen(this.handle));
    this.#link = Object.seal({ delay: 0, jitter: 0, loss: 0, ...link });
    this.onMessage = options.onMessage;
    this.onStatus = options.onStatus;
    this.onProgress = options.onProgress;
    this.onWorld = options.onWorld;
    this.#url = url;
    this.#openSocket = options.openSocket ?? openSocket;
    this.#stopPulse = startPulse(() => this.#keepGoing(), TIMER_INTERVAL);
  }

  /** Its fields may change at any time. */
  get link(): LinkConditions {
    return this.#link;
  }

  get status(): ClientStatus {
    return this.#status;
  }

  /** What carries the packets, unless the client has no connection or the game has opened that. */
  get transport(): "webtransport" | "websocket" | undefined {
    return this.#connection?.open && this.#openSocket === openSocket ? transportOf(this.#connection.socket) : undefined;
  }

  /** Why it is closed or reconnecting. */
  get error(): AmbleError | undefined {
    return this.#error;
  }

  /** Each read refreshes and returns the same object. */
  get stats(): Readonly<ClientStats> {
    return calls.clientMeasure(this.handle, this.#stats);
  }

  /** The ticks of the server and of what is drawn. Each read refreshes and returns the same object. */
  get times(): Readonly<calls.ClientTimes> {
    return calls.clientReadTimes(this.handle, this.#times);
  }

  /** Whether the player stands still for want of the next world, or of ground that is yet to be downloaded. */
  get waiting(): boolean {
    return calls.clientReadLoading(this.handle, this.#loading).waiting;
  }

  /** `world.on` for the other characters. Each event comes once, on the frame that draws it. */
  onOthers(kind: EventKind | "any", listener: WorldListener): () => void {
    return this.#othersListeners.add(kind, listener);
  }

  /** Hears of each "claim" of the player's that has been undone, since another got there first. */
  onLostClaim(listener: WorldListener): () => void {
    return this.#lostClaimListeners.add("claim", listener);
  }

  /** Sends a message to the server's game code. Messages arrive once each and in order. Text goes as UTF-8. */
  send(message: string | Uint8Array): void {
    calls.clientSend(this.handle, asBytes(message));
  }

  /** Leaves the game, and frees the client and its world. */
  override dispose(): void {
    if (this.disposed) return;
    this.#stopPulse();
    calls.clientClose(this.handle);
    this.#hangUp();
    this.#status = "closed";
    this.seen.dispose();
    this.world.dispose();
    super.dispose();
  }

  /** @internal */
  advance(seconds: number, sample: Sample): void {
    calls.clientSample(this.handle, sample);
    this.#lastFrame = now();
    const behind = this.#lastFrame - this.#advancedTo;
    this.#step(Math.abs(behind - seconds) < MAX_DRIFT ? seconds : behind);
  }

  #keepGoing(): void {
    if (this.#status === "reconnecting" && !this.#connection && now() >= this.#retryAt) this.#open();
    if (this.disposed || now() - this.#lastFrame < LATE_FRAME) return;
    if (now() - this.#lastFrame > STOPPED_DRAWING) calls.clientRest(this.handle);
    this.#step(now() - this.#advancedTo);
  }

  #step(seconds: number): void {
    this.#advancedTo += Math.max(seconds, 0);
    calls.clientAdvance(this.handle, seconds);
    const others = this.others as number[];
    others.length = calls.clientOthers(this.handle, others);
    this.#checkLoading();
    if (!this.disposed) this.world.listeners.emit(calls.clientEvents, this.handle);
    if (!this.disposed) this.#lostClaimListeners.emit(calls.clientLostClaims, this.handle);
    if (!this.disposed) this.#othersListeners.emit(calls.clientOthersEvents, this.handle);
    if (this.disposed || !this.#connection) return;
    if (this.#connection.open) for (const packet of this.#flush()) this.#connection?.send(packet);
    this.#checkStatus();
  }

  #checkLoading(): void {
    const { progress, worlds } = calls.clientReadLoading(this.handle, this.#loading);
    const heard = this.#heard;
    const progressed = progress !== heard.progress;
    const moved = worlds > heard.worlds;
    heard.progress = progress;
    if (moved) heard.worlds = worlds;
    if (progressed) this.onProgress?.(progress);
    if (moved && !this.disposed) this.onWorld?.();
  }

  #open(): void {
    calls.clientReconnect(this.handle);
    try {
      this.#connection = new Connection(this.#openSocket(this.#url), this.#link, {
        receive: (packet) => this.#receive(packet),
        lost: (reason) => this.#lost(reason),
      });
    } catch (cause) {
      this.#lost((cause as Error).message);
    }
  }

  #lost(reason?: string): void {
    if (this.#status === "connecting") this.#end(`cannot connect to ${this.#url}: ${reason || UNEXPLAINED}`, true);
    else this.#end(reason ? `connection lost: ${reason}` : "connection lost", true);
  }

  #receive(packet: Uint8Array): void {
    const count = calls.clientReceive(this.handle, packet);
    // The server sends each message once, so one that the game chokes on must not cost it the rest.
    const thrown = [];
    for (const message of copies(calls.clientMessage, this.handle, count)) {
      try {
        this.onMessage?.(message);
      } catch (error) {
        thrown.push(error);
      }
    }
    if (!this.disposed) this.#checkStatus();
    if (thrown.length > 0) throw joined(thrown);
    // A hidden tab's timers are slow, but its packets are not.
    if (this.#connection && now() - this.#advancedTo > LATE_FRAME) this.#keepGoing();
  }

  #checkStatus(): void {
    const phase = calls.clientPhase(this.handle);
    if (phase === "lost" || phase === "ended") {
      this.#end(calls.clientReason(this.handle), phase === "lost");
    } else if (this.#status !== "joined" && phase === "joined" && this.stats.received !== this.#receivedWhenLost) {
      this.#error = undefined;
      this.#retryAfter = FIRST_RETRY;
      this.#setStatus("joined");
    }
  }

  #end(reason: string, mayRetry: boolean): void {
    this.#hangUp();
    this.#error = new AmbleError(reason);
    this.#receivedWhenLost = this.stats.received;
    this.#retryAt = now() + this.#retryAfter;
    this.#retryAfter = Math.min(2 * this.#retryAfter, LAST_RETRY);
    const retry = mayRetry && this.#status !== "connecting";
    if (!retry) this.#stopPulse();
    this.#setStatus(retry ? "reconnecting" : "closed");
  }

  #flush(): Uint8Array<ArrayBuffer>[] {
    return copies(calls.clientPacket, this.handle, calls.clientFlush(this.handle));
  }

  #hangUp(): void {
    this.#connection?.close(this.#flush());
    this.#connection = undefined;
  }

  #setStatus(status: ClientStatus): void {
    if (status === this.#status) return;
    this.#status = status;
    this.#settle?.(this.#error);
    this.onStatus?.(status);
  }
}

function make({ token = "", buffer = 0, level, levels = [] }: ClientOptions): Handle {
  const kept = levels.map((one) => engine().own(one.handle, "levels"));
  const client = calls.clientNew(engine(), asBytes(token), buffer, level?.handle);
  for (const one of kept) calls.clientKeepLevel(client, one);
  return client;
}

/** Copies out every packet or message, since whatever takes one may call amble and so replace the rest. */
function copies(read: typeof calls.clientPacket, client: Handle, count: number): Uint8Array<ArrayBuffer>[] {
  const all = [];
  for (let i = 0; i < count; i++) all.push(read(client, i));
  return all;
}
