/** The part of a WebSocket that a client uses. Another transport can take its place, even one that loses packets. */
export interface Socket {
  binaryType: string;
  /** 1 while it is open. */
  readonly readyState: number;
  send(packet: Uint8Array<ArrayBuffer>): void;
  close(): void;
  /** `data` is one packet, as an `ArrayBuffer`. */
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "close", listener: (event: { reason?: string }) => void): void;
  addEventListener(type: "error", listener: () => void): void;
}

/** Makes a connection worse on purpose, to see how a game feels on a bad one. */
export interface LinkConditions {
  /** Seconds added to the round trip. */
  delay: number;
  /** Each packet takes up to this many seconds more or less, at random. */
  jitter: number;
  /** The share of packets that are dropped, each way. */
  loss: number;
}

/** @internal */
export const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];

/** @internal */
export interface Endpoint {
  receive(packet: Uint8Array): void;
  lost(reason?: string): void;
}

/** @internal One socket, behind some link conditions. */
export class Connection {
  readonly socket: Socket;
  readonly #link: LinkConditions;
  readonly #endpoint: Endpoint;
  #closed = false;

  constructor(socket: Socket, link: LinkConditions, endpoint: Endpoint) {
    this.socket = socket;
    this.#link = link;
    this.#endpoint = endpoint;
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => {
      if (data instanceof ArrayBuffer) this.#carry(new Uint8Array(data), this.#arrive);
    });
    socket.addEventListener("close", ({ reason }) => this.#end(reason));
    socket.addEventListener("error", () => this.#end());
  }

  get open(): boolean {
    return this.socket.readyState === OPEN;
  }

  send(packet: Uint8Array<ArrayBuffer>): void {
    this.#carry(packet, this.#depart);
  }

  /** Sends some last packets, whatever the conditions, and closes. */
  close(farewell: readonly Uint8Array<ArrayBuffer>[] = []): void {
    for (const packet of farewell) this.#depart(packet);
    this.#closed = true;
    this.socket.close();
  }

  readonly #depart = (packet: Uint8Array<ArrayBuffer>) => {
    if (this.open && !this.#closed) this.socket.send(packet);
  };

  readonly #arrive = (packet: Uint8Array<ArrayBuffer>) => {
    if (!this.#closed) this.#endpoint.receive(packet);
  };

  #carry(packet: Uint8Array<ArrayBuffer>, deliver: (packet: Uint8Array<ArrayBuffer>) => void): void {
    const { delay, jitter, loss } = this.#link;
    if (Math.random() < loss) return;
    const seconds = delay / 2 + jitter * (2 * Math.random() - 1);
    if (seconds > 0) setTimeout(deliver, 1000 * seconds, packet);
    else deliver(packet);
  }

  /** Waits for delayed packets, since the last of them may say why the server hung up. */
  #end(reason?: string): void {
    const { delay, jitter } = this.#link;
    setTimeout(() => this.#closed || this.#endpoint.lost(reason), 1000 * (delay + jitter));
  }
}
