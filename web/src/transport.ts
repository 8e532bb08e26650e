import { CLOSED, CONNECTING, OPEN, type Socket } from "./connection.js";
import { AmbleError } from "./error.js";
import { Session } from "./webtransport.js";

/** What a plain GET of a room says. */
interface Offer {
  webtransport?: boolean;
  /** SHA-256 in hexadecimal, if no authority has signed them. */
  certificates?: string[];
}

const PATIENCE_MS = 2000;
const MEMORY_MS = 60_000;
const PINS = /^certificate=([0-9a-f]{64}(?:,[0-9a-f]{64})*)?$/i;

/** When each host last answered over TCP alone, so that a reconnection does not wait again. */
const withoutUDP = new Map<string, number>();

/** @internal Opens WebTransport if the host offers it and UDP gets through, and else a WebSocket. */
export function openSocket(address: string): Socket {
  const [room, fragment = ""] = address.split("#");
  const pins = PINS.exec(fragment);
  if (fragment && !pins)
    throw new AmbleError("after # want certificate= and SHA-256 hashes in hexadecimal, with commas between");
  if (typeof WebTransport === "undefined") return new WebSocket(room);
  const url = new URL(room, location.href);
  if (performance.now() - (withoutUDP.get(url.host) ?? -Infinity) < MEMORY_MS) return new WebSocket(room);
  return new EitherSocket(url, pins?.[1]?.split(","));
}

/** @internal */
export function transportOf(socket: Socket): "webtransport" | "websocket" {
  return socket instanceof EitherSocket && socket.carrier instanceof Session ? "webtransport" : "websocket";
}

class EitherSocket implements Socket {
  binaryType = "arraybuffer";
  readyState = CONNECTING;
  carrier: Session | WebSocket | undefined;
  // It reports what a listener throws, which must not end the reading.
  readonly #events = new EventTarget();

  constructor(room: URL, pins?: string[]) {
    this.#open(room, pins).catch((error: Error) => this.#end(error.message));
  }

  addEventListener(type: string, listener: (event: never) => void): void {
    this.#events.addEventListener(type, listener as EventListener);
  }

  send(packet: Uint8Array<ArrayBuffer>): void {
    this.carrier?.send(packet);
  }

  close(): void {
    if (this.readyState !== CLOSED) this.carrier?.close();
    this.readyState = CLOSED;
  }

  async #open(room: URL, pins?: string[]): Promise<void> {
    const secure = room.protocol === "wss:" || room.protocol === "https:";
    const path = room.pathname + room.search;
    const offer: Offer = pins
      ? { webtransport: true, certificates: pins }
      : await askOffer(`${secure ? "https" : "http"}://${room.host}${path}`);
    // An HTTPS page has no plain WebSocket to fall back on, so it waits for as long as the browser does.
    const patient = pins !== undefined && !secure && location.protocol === "https:";
    const address = `https://${room.hostname}:${room.port || (secure ? 443 : 80)}${path}`;
    const session = offer.webtransport ? await dial(address, offer.certificates, patient) : "refused";

    if (this.readyState === CLOSED) {
      if (session instanceof Session) session.close();
    } else if (session instanceof Session) {
      this.carrier = session;
      this.readyState = OPEN;
      this.#end(await session.listen((packet) => this.#take(packet.slice().buffer)));
    } else {
      this.#fallBack(room, session === "silent");
    }
  }

  #fallBack(room: URL, silent: boolean): void {
    const socket = new WebSocket(room.href.replace(/^http/, "ws"));
    this.carrier = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.readyState = OPEN;
      if (silent) withoutUDP.set(room.host, performance.now());
    };
    socket.onmessage = ({ data }) => this.#take(data);
    socket.onclose = ({ reason }) => this.#end(reason);
  }

  #take(data: unknown): void {
    this.#events.dispatchEvent(new MessageEvent("message", { data }));
  }

  #end(reason: string): void {
    this.readyState = CLOSED;
    this.#events.dispatchEvent(new CloseEvent("close", { reason }));
  }
}

/** Gives none after any failure, which the WebSocket will meet too and report. */
function askOffer(url: string): Promise<Offer> {
  return fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then(async (answer) => (await answer.json()) ?? {})
    .catch(() => ({}));
}

async function dial(url: string, hashes: string[] | undefined, patient: boolean) {
  const serverCertificateHashes = hashes?.map((hash) => ({
    algorithm: "sha-256",
    value: Uint8Array.from(hash.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16)),
  }));
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failure: "refused" | "silent" = "refused";
  try {
    const transport = new WebTransport(url, { serverCertificateHashes, requireUnreliable: true });
    transport.closed.catch(() => {}); // `ready` and the streams fail too.
    const giveUp = () => {
      failure = "silent";
      transport.close();
    };
    if (!patient) timer = setTimeout(giveUp, PATIENCE_MS);
    await transport.ready;
    return new Session(transport);
  } catch {
    return failure as "refused" | "silent";
  } finally {
    clearTimeout(timer);
  }
}
