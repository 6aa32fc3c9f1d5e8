import type { Transmit } from "../../pkg/lockball.js";
import type { Link } from "./link.ts";

/** Datagrams that may wait in each direction: half a second of them. */
const QUEUED_DATAGRAMS = 64;
/** An input that has waited this many milliseconds to be sent is too old to matter. */
const OUTGOING_MAX_AGE = 100;

type Datagrams = Pick<WebTransportDatagramDuplexStream, "writable"> & { createWritable?(): WritableStream };

/** How much worse to make the link, on purpose. */
export interface Impairment {
  /** Added to the round trip, in milliseconds. */
  latency: number;
  /** The share of datagrams to drop in each direction. */
  loss: number;
}

export interface Listener {
  /** Takes a message, for `Session.handleMessage`. The server's address is 0. */
  receive(bytes: Uint8Array): void;
  /** Called once, when either side has closed the connection or it has failed. */
  lose(reason: string): void;
}

async function drain<Item>(stream: ReadableStream<Item>, take: (item: Item) => void): Promise<void> {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) take(next.value);
}

/** Messages over WebTransport: each is one datagram or one stream. It can make the link worse, on purpose. */
export class Connection {
  impairment: Impairment = { latency: 0, loss: 0 };
  private readonly transport: WebTransport;
  private readonly datagrams: WritableStreamDefaultWriter;
  private unsent = 0;

  /** Connects to the server of a link. If it cannot, the error has words for the player. */
  static async open(link: Link): Promise<Connection> {
    if (!("WebTransport" in globalThis)) throw new Error("This browser has no WebTransport, which joining needs.");
    const serverCertificateHashes = link.certificateHashes.map((value) => ({ algorithm: "sha-256", value }));
    try {
      const transport = new WebTransport(
        link.url,
        serverCertificateHashes.length > 0 ? { serverCertificateHashes } : {},
      );
      await Promise.race([transport.ready, transport.closed]);
      return new Connection(transport);
    } catch (cause) {
      // Browsers do not tell a page which of these it was.
      const causes = "The server has stopped, the link has expired or is from an earlier run of it, or UDP is blocked";
      throw new Error(`No connection to ${link.host}. ${causes}.`, { cause });
    }
  }

  private constructor(transport: WebTransport) {
    const datagrams: Datagrams = transport.datagrams;
    // Where a browser has only the names of an earlier draft, those are used.
    const limit = "incomingMaxBufferedDatagrams" in datagrams ? "MaxBufferedDatagrams" : "HighWaterMark";
    Object.assign(datagrams, {
      [`incoming${limit}`]: QUEUED_DATAGRAMS,
      [`outgoing${limit}`]: QUEUED_DATAGRAMS,
      outgoingMaxAge: OUTGOING_MAX_AGE,
    });
    this.transport = transport;
    this.datagrams = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
  }

  /** Starts to deliver what arrives. Call it once. */
  listen(listener: Listener): void {
    const { datagrams, incomingUnidirectionalStreams, closed } = this.transport;
    const arrive = (reliable: boolean, bytes: Uint8Array) => this.impair(reliable, () => listener.receive(bytes));
    const readWhole = async (stream: ReadableStream) => arrive(true, await new Response(stream).bytes());
    // A stream fails only with its connection, whose own failure is the one to report.
    void Promise.allSettled([
      drain<Uint8Array>(datagrams.readable, (bytes) => arrive(false, bytes)),
      drain<ReadableStream>(incomingUnidirectionalStreams, (stream) => Promise.allSettled([readWhole(stream)])),
    ]);
    void closed
      .then(
        ({ reason }) => reason || "the server closed it.",
        () => "the server or the network has gone.",
      )
      .then((reason) => this.impair(true, () => listener.lose(reason)));
  }

  /** Sends what `Session.pollTransmit` gave. It never waits or throws: a failure reaches the listener. */
  send({ reliable, bytes }: Transmit): void {
    this.impair(reliable, () => Promise.allSettled([reliable ? this.sendStream(bytes) : this.sendDatagram(bytes)]));
  }

  /** Closes at once, so messages that are under way may be lost. */
  close(): void {
    this.transport.close();
  }

  private async sendDatagram(bytes: Uint8Array): Promise<void> {
    // A writer queues without limit, and everything behind a backlog would be late. Its `desiredSize` is no guide:
    // by the specification it is 0 as soon as one write is under way.
    if (this.unsent >= QUEUED_DATAGRAMS) return;
    this.unsent++;
    await this.datagrams.write(bytes).finally(() => this.unsent--);
  }

  private async sendStream(bytes: Uint8Array): Promise<void> {
    const writer = (await this.transport.createUnidirectionalStream()).getWriter();
    await writer.write(bytes);
    await writer.close();
  }

  private impair(reliable: boolean, deliver: () => void): void {
    const { latency, loss } = this.impairment;
    if (!reliable && Math.random() < loss) return;
    if (latency > 0) setTimeout(deliver, latency / 2);
    else deliver();
  }
}
