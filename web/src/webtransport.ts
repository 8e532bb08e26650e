// One packet in each datagram. Each end also opens one stream of its own when it first has a packet too large for
// the path, or a goodbye. There a packet follows its length in two little-endian bytes. A length of 0 starts the
// goodbye: its code in two more, and its reason up to the stream's end.

type Bytes = Uint8Array<ArrayBuffer>;

const LENGTH_SIZE = 2;
const CODE_SIZE = 2;
const NORMAL_CLOSE = 1000;
const GOODBYE_MS = 2000;

const twoBytes = (value: number) => [value & 0xff, value >> 8];
const framed = (packet: Bytes) => [...twoBytes(packet.length), ...packet];
const ignore = () => {};

/** @internal A WebTransport session that is ready. A failure to write shows when `listen` ends. */
export class Session {
  readonly #transport: WebTransport;
  readonly #datagrams: WritableStreamDefaultWriter<Bytes>;
  #stream: Promise<WritableStreamDefaultWriter<Bytes>> | undefined;
  /** The datagrams of this task. If a close follows, nothing else would make up for their loss. */
  #latest: Bytes[] = [];

  constructor(transport: WebTransport) {
    const datagrams: WebTransportDatagramDuplexStream & { createWritable?(): WritableStream } = transport.datagrams;
    // Room for a level's download during a long frame. An input that has waited half a second is of no use.
    const limit = "incomingMaxBufferedDatagrams" in datagrams ? "MaxBufferedDatagrams" : "HighWaterMark";
    Object.assign(datagrams, { [`incoming${limit}`]: 1024, [`outgoing${limit}`]: 64, outgoingMaxAge: 500 });
    this.#transport = transport;
    this.#datagrams = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
  }

  /** Hands over packets until the session ends, and returns the server's reason, if it gave one. */
  async listen(take: (packet: Bytes) => void): Promise<string> {
    readEach(this.#transport.datagrams.readable, take).catch(ignore);
    const reason = await this.#readStream(take).catch(() => "");
    this.#transport.close();
    return reason;
  }

  send(packet: Bytes): void {
    if (packet.length > this.#transport.datagrams.maxDatagramSize) {
      this.#write(framed(packet)).catch(ignore);
      return;
    }
    this.#datagrams.write(packet).catch(ignore);
    if (this.#latest.push(packet) === 1) queueMicrotask(() => this.#latest.splice(0));
  }

  /** The server closes the session once it has read the goodbye. */
  close(): void {
    this.#write([...this.#latest.flatMap(framed), ...twoBytes(0), ...twoBytes(NORMAL_CLOSE)])
      .then((stream) => stream.close())
      .catch(ignore);
    setTimeout(() => this.#transport.close(), GOODBYE_MS);
  }

  async #write(bytes: number[]): Promise<WritableStreamDefaultWriter<Bytes>> {
    this.#stream ??= this.#transport.createUnidirectionalStream().then((stream) => stream.getWriter());
    const stream = await this.#stream;
    await stream.write(Uint8Array.from(bytes));
    return stream;
  }

  async #readStream(take: (packet: Bytes) => void): Promise<string> {
    const { value: stream } = await this.#transport.incomingUnidirectionalStreams.getReader().read();
    let rest = new Uint8Array();
    await readEach(stream, (chunk) => {
      const before = rest;
      rest = new Uint8Array(before.length + chunk.length);
      rest.set(before);
      rest.set(chunk, before.length);
      while (rest.length >= LENGTH_SIZE) {
        const end = LENGTH_SIZE + rest[0] + (rest[1] << 8);
        if (end === LENGTH_SIZE || end > rest.length) break;
        take(rest.subarray(LENGTH_SIZE, end));
        rest = rest.subarray(end);
      }
    });
    return new TextDecoder().decode(rest.subarray(LENGTH_SIZE + CODE_SIZE));
  }
}

async function readEach(stream: ReadableStream<Bytes>, take: (chunk: Bytes) => void): Promise<void> {
  const reader = stream.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) take(read.value);
}
