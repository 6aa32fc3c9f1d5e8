import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, lockball, scratch } from "../../scripts/browser.ts";
import { TICK_RATE } from "../../src/render/model.ts";
import { message, play } from "../playing.ts";
import { figure, Running, untilAbove } from "../support.ts";

process.env.LOCKBALL_TOKEN = "a-token-for-tests";
const shell = (line: string) => execFileSync("sh", ["-c", line], { cwd: scratch, encoding: "utf8", stdio: "pipe" });

interface Room {
  id: string;
  link: string;
  state: string;
  ticks: number;
  desyncs: number;
  seats: { connected: boolean; ticket: string }[];
}

/** Starts a host, and gives a way to ask it things. */
async function host(t: TestContext, options = "") {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const address = `127.0.0.1:${(probe.address() as { port: number }).port}`;
  await once(probe.close(), "close");
  new Running(t, `host --http ${address} ${options}`.trim());
  const headers = { Authorization: `Bearer ${process.env.LOCKBALL_TOKEN}` };
  const ask = async (method: string, path: string, body?: object): Promise<Room> =>
    (await fetch(`http://${address}${path}`, { method, headers, body: JSON.stringify(body) })).json();
  while (!(await ask("GET", "/health").catch(() => undefined))) await sleep(100);
  return ask;
}

test("the page joins one room of a host, in the seat that is kept for it", { timeout: 240_000 }, async (t) => {
  const browser = await launch();
  after(() => browser.close());
  const ask = await host(t);
  const other = await ask("POST", "/rooms");
  const room = await ask("POST", "/rooms", { reserve: [1], game: { team_size: 1, rules: { gravity: 325 } } });
  const { page, errors } = await play(t, browser, `${room.link} --ticket ${room.seats[1].ticket}`);
  await untilAbove(page, "agreed-tick", 5 * TICK_RATE);
  const { seats, desyncs } = await ask("GET", `/rooms/${room.id}`);
  assert.deepEqual([seats[0].connected, seats[1].connected, desyncs], [false, true, 0]);
  assert.equal((await ask("GET", `/rooms/${other.id}`)).state, "waiting");

  await ask("DELETE", `/rooms/${room.id}`);
  await message(page, /stopped/);
  while ((await ask("GET", `/rooms/${room.id}`)).state !== "ended") await sleep(100);
  lockball(`replay verify replays/${room.id}.lockball`);
  assert.deepEqual(errors, []);
});

test("the page joins a host whose certificate is from files", { timeout: 240_000 }, async (t) => {
  shell(
    "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out chain.pem",
  );
  const key = shell("openssl pkey -in key.pem -pubout -outform der | openssl dgst -sha256 -binary | base64").trim();
  const ask = await host(t, "--host 127.0.0.1 --certificate chain.pem --certificate-key key.pem");
  const { link } = await ask("POST", "/rooms");
  const [, authority] = /^lockball:\/\/(127.0.0.1:\d+)\/\w{32}$/.exec(link) ?? assert.fail(link);
  // These stand in for an authority that the browser knows.
  const browser = await launch([
    `--ignore-certificate-errors-spki-list=${key}`,
    `--origin-to-force-quic-on=${authority}`,
  ]);
  after(() => browser.close());
  const { page } = await play(t, browser, link);
  await untilAbove(page, "agreed-tick", 2 * TICK_RATE);
  assert.equal(await figure(page, "desyncs"), 0);
});
