import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { jsonLines, launch, lockball } from "../scripts/browser.ts";
import { inPort } from "../scripts/page.ts";
import type { Match } from "../src/game/match.ts";
import { TICK_RATE } from "../src/render/model.ts";
import { figure, open, Running, screenshot, untilAbove } from "./support.ts";

declare const match: Match;

const browser = await launch();
after(() => browser.close());

/** Runs `lockball play`, and opens the address that it prints. */
async function play(t: TestContext, options: string) {
  const command = new Running(t, `play ${options} --port 0 --web-dir ${inPort("dist")}`);
  return open(t, browser, await command.firstLine, 800);
}

async function look(page: Page) {
  await page.waitForFunction(() => "match" in globalThis, undefined, { polling: 100 });
  const { frame, slot } = await page.evaluate(() => ({ frame: match.advance(), slot: match.slot ?? -1 }));
  return { frame, slot, car: frame.cars[slot] };
}

/** Holds the keys that turn the car towards the ball, for a moment. */
async function chaseBall(page: Page): Promise<void> {
  const { frame, car } = await look(page);
  const [[x, y, z, w], from, to] = [car.pose.orientation, car.pose.position, frame.ball.position];
  const heading = Math.atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z));
  const off = Math.atan2(to[1] - from[1], to[0] - from[0]) - heading;
  const turn = Math.atan2(Math.sin(off), Math.cos(off));
  const keys = { KeyW: true, KeyD: turn > 0.1, KeyA: turn < -0.1, ShiftLeft: Math.abs(turn) < 0.3 };
  await Promise.all(
    Object.entries(keys).map(([key, down]) => (down ? page.keyboard.down(key) : page.keyboard.up(key))),
  );
  await sleep(20);
}

async function message(page: Page, pattern: RegExp): Promise<void> {
  await page.locator("#message-text").filter({ hasText: pattern }).waitFor();
}

test("the page plays 30 s on a native server, beside a native client", { timeout: 240_000 }, async (t) => {
  const server = new Running(t, "serve --listen 127.0.0.1:0 --team-size 1 --wait-for 2 --json --out served.lockball");
  const link = await server.firstLine;
  const { page, errors } = await play(t, link);
  const { slot } = await look(page);
  await screenshot(page, "game-waiting");
  const native = new Running(t, `join ${link} --json`);

  const hasHitTheBall = () =>
    jsonLines<{ event: string; car?: number }>(lockball("replay export served.lockball --table events")).some(
      ({ event, car }) => event === "ball-hit" && car === slot,
    );
  const driveUntil = async (tick: number) => {
    while (!((await figure(page, "agreed-tick")) >= tick)) await chaseBall(page);
  };
  let seconds = 30;
  do await driveUntil(seconds++ * TICK_RATE);
  while (!hasHitTheBall());
  assert.ok((await figure(page, "rollbacks")) > 0);

  await page.fill("#added-latency", "200");
  await page.fill("#added-loss", "10");
  await untilAbove(page, "round-trip", 190);
  await driveUntil((await figure(page, "agreed-tick")) + 2 * TICK_RATE);
  await screenshot(page, "game-online");

  // A tab in the background may get no time at all for a while.
  const before = await figure(page, "agreed-tick");
  await page.evaluate("for (const end = performance.now() + 4000; performance.now() < end; );");
  await untilAbove(page, "agreed-tick", before + 5 * TICK_RATE);
  assert.equal(await figure(page, "desyncs"), 0);

  server.process.kill("SIGINT");
  await message(page, /stopped/);
  t.diagnostic(`agreed to tick ${await figure(page, "agreed-tick")}, ${await figure(page, "rollbacks")} rollbacks`);
  assert.equal((await server.summary()).desyncs, 0);
  const { desyncs, agreed_ticks } = await native.summary();
  assert.ok(desyncs === 0 && Number(agreed_ticks) >= 30 * TICK_RATE);
  lockball("replay verify served.lockball");
  assert.deepEqual(errors, []);
});

test("a refusal and a lost connection say why", async (t) => {
  const server = new Running(t, "serve --listen 127.0.0.1:0 --team-size 1 --json");
  const link = await server.firstLine;
  const { page } = await play(t, `${link.slice(0, -32)}${"0".repeat(32)}`);
  await message(page, /key is wrong/);
  const address = page.url().split("#")[0];

  await page.goto(`${address}#${link.slice(0, -1)}`);
  await message(page, /not a whole join link/);
  await page.goto(`${address}#${link.replace(/\w{64}/, "0".repeat(64))}`);
  await message(page, /link is from an earlier run/);

  await page.fill("#link", link);
  await page.keyboard.press("Enter");
  await untilAbove(page, "agreed-tick", 0);
  server.process.kill("SIGKILL");
  await message(page, /does not answer|connection was lost/);
  await screenshot(page, "game-lost");
});

test("alone against bots, a gamepad drives the car", async (t) => {
  const { page, errors } = await play(t, "--seed 1 --rule countdown-seconds=0");
  const parked = await look(page);
  assert.equal(parked.frame.cars.length, 6);
  // Chromium cannot be given a real one: this stands in for a pad with B and the right trigger held.
  await page.evaluate(`navigator.getGamepads = () => [
    { mapping: "standard", axes: [0, 0], buttons: Array.from({ length: 16 }, (_, i) => ({ value: +(i === 1 || i === 7) })) },
  ]`);
  await page.waitForFunction(() => match.advance().cars[0].forwardSpeed > 900, undefined, { polling: 50 });
  assert.ok((await look(page)).car.boost < parked.car.boost);
  await screenshot(page, "game-local");
  assert.deepEqual(errors, []);
});
