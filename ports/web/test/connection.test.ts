import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Connection, parseLink } from "../src/connect/index.ts";

test("datagrams are sent by the W3C's present WebTransport, which is all that Safari has", async () => {
  const sent: number[] = [];
  // Sealed, so that setting a name of an earlier draft throws.
  const datagrams = Object.seal({
    readable: new ReadableStream(),
    createWritable: () => new WritableStream<Uint8Array>({ write: (bytes) => void sent.push(bytes[0]) }),
    incomingMaxAge: null,
    outgoingMaxAge: null,
    incomingMaxBufferedDatagrams: 1,
    outgoingMaxBufferedDatagrams: 1,
  });
  class WebTransport {
    ready = Promise.resolve();
    closed = new Promise(() => {});
    datagrams = datagrams;
  }
  Object.assign(globalThis, { WebTransport });

  const connection = await Connection.open(parseLink(`lockball://127.0.0.1:1/${"0".repeat(64)}/${"0".repeat(32)}`));
  for (const byte of [1, 2, 3]) connection.send({ to: 0, reliable: false, bytes: Uint8Array.of(byte) });
  await settled();
  assert.deepEqual(sent, [1, 2, 3]);
  assert.ok(datagrams.incomingMaxBufferedDatagrams > 1 && datagrams.outgoingMaxBufferedDatagrams > 1);
});
