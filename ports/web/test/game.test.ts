import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { jsonLines, launch, lockball, scratch } from "../scripts/browser.ts";
import { inPort } from "../scripts/page.ts";
import type { Match } from "../src/game/match.ts";
import { TICK_RATE } from "../src/render/model.ts";
import { figure, open, Running, screenshot, untilAbove } from "./support.ts";

declare const match: Match;

const browser = await launch();
after(() => browser.close());

/** Runs `lockball play`, and opens the address that it prints. */
async function play(t: TestContext, options: string) {
  const command = new Running(t, `play --port 0 --web-dir ${inPort("dist")} ${options}`.trim());
  return open(t, browser, await command.firstLine, 800);
}

async function look(page: Page) {
  await page.waitForFunction(() => "match" in globalThis, undefined, { polling: 100 });
  const { frame, slot } = await page.evaluate(async () => ({ frame: await match.advance(), slot: match.slot ?? -1 }));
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
  // Only the server is told that the cars start facing the ball, so the page must take its rules from there.
  writeFileSync(join(scratch, "near.toml"), "kickoff-spots = [{ x = 0, y = -900, heading = 1.5708 }]");
  const options = "--team-size 1 --wait-for 2 --rules near.toml --json --out served.lockball";
  const server = new Running(t, `serve --listen 127.0.0.1:0 ${options}`);
  const link = await server.firstLine;
  const { page, errors } = await play(t, link);
  const { slot } = await look(page);
  await message(page, /Waiting for the other players/);
  await screenshot(page, "game-waiting");
  await page.keyboard.down("KeyW");
  await page.keyboard.down("ShiftLeft");
  const native = new Running(t, `join ${link} --json`);
  await untilAbove(page, "agreed-tick", 5 * TICK_RATE);
  assert.ok(await page.isHidden("#message"));

  const driveUntil = async (tick: number) => {
    while ((await figure(page, "agreed-tick")) < tick) await chaseBall(page);
  };
  await driveUntil(30 * TICK_RATE);
  assert.ok((await figure(page, "rollbacks")) > 0);

  t.diagnostic(`round trip ${await figure(page, "round-trip")} ms`);
  await page.fill("#added-latency", "200");
  await page.fill("#added-loss", "10");
  await untilAbove(page, "round-trip", 190);
  await driveUntil((await figure(page, "agreed-tick")) + 2 * TICK_RATE);
  await screenshot(page, "game-online");

  // A tab in the background may be frozen, for longer than the server waits for it.
  const before = await figure(page, "agreed-tick");
  await page.workers()[0].evaluate("for (const end = performance.now() + 7000; performance.now() < end; );");
  await untilAbove(page, "agreed-tick", before + 9 * TICK_RATE);
  assert.equal(await figure(page, "desyncs"), 0);

  server.process.kill("SIGINT");
  await message(page, /stopped/);
  t.diagnostic(`agreed to tick ${await figure(page, "agreed-tick")}, ${await figure(page, "rollbacks")} rollbacks`);
  assert.equal((await server.summary()).desyncs, 0);
  const { desyncs, agreed_ticks } = await native.summary();
  assert.ok(desyncs === 0 && Number(agreed_ticks) >= 30 * TICK_RATE);
  lockball("replay verify served.lockball");

  const own = (table: string) =>
    jsonLines<Record<string, unknown>>(lockball(`replay export served.lockball --table ${table}`)).filter(
      ({ car, tick }) => car === slot && Number(tick) < 30 * TICK_RATE,
    );
  assert.ok(own("events").some(({ event }) => event === "ball-hit"));
  // A bot would jump, and would not keep to what keys can give.
  assert.ok(own("inputs").every(({ steer, jump }) => [-128, 0, 127].includes(Number(steer)) && !jump));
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

test("the page stays for the next match, and shows names as text", { timeout: 120_000 }, async (t) => {
  const brisk = "--seconds 1 --rule countdown-seconds=0 --rule overtime-seconds=0";
  const server = new Running(t, `serve --team-size 1 --wait-for 2 --matches 2 --interval 5 ${brisk} --json`);
  const link = await server.firstLine;
  const { page, errors } = await play(t, "");
  await page.fill("#name", "<i>Ada</i>");
  await page.fill("#link", link);
  await page.keyboard.press("Enter");
  new Running(t, `join ${link} --name <b>Grace --json`);
  await message(page, /Waiting for the next/);
  assert.deepEqual((await page.locator(".player").allTextContents()).sort(), ["<b>Grace", "<i>Ada</i>"]);
  await message(page, /^The match is over.$/);
  assert.deepEqual(errors, []);
});

test("alone against bots, a gamepad drives the car", { timeout: 120_000 }, async (t) => {
  const { page, errors } = await play(t, "--seed 1 --rule countdown-seconds=0");
  const parked = await look(page);
  assert.equal(parked.frame.cars.length, 6);
  // Chromium cannot be given a real one: this stands in for a pad with B and the right trigger held.
  await page.evaluate(`navigator.getGamepads = () => [
    { mapping: "standard", axes: [0, 0], buttons: Array.from({ length: 16 }, (_, i) => ({ value: +(i === 1 || i === 7) })) },
  ]`);
  while ((await look(page)).car.forwardSpeed < 900) await sleep(20);
  assert.ok((await look(page)).car.boost < parked.car.boost);
  await screenshot(page, "game-local");
  assert.deepEqual(errors, []);
});
