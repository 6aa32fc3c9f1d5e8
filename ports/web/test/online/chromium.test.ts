import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { jsonLines, launch, lockball, scratch } from "../../scripts/browser.ts";
import { inPort } from "../../scripts/page.ts";
import { TICK_RATE } from "../../src/render/model.ts";
import { freeze, GAMEPADS, look, message, PAD, play, tapPad } from "../playing.ts";
import { assertApart, figure, Running, SCREENS, screenshot, untilAbove, WITHOUT_WEBGL } from "../support.ts";

const browser = await launch();
after(() => browser.close());

// Only a server is told that the cars start facing the ball, so the page must take its rules from there.
const spots = [0, 500].map((x) => `{ x = ${x}, y = -900, heading = 1.5708 }`);
writeFileSync(join(scratch, "near.toml"), `kickoff-spots = [${spots}]`);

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

test("the page plays 30 s on a native server, beside a native client", { timeout: 240_000 }, async (t) => {
  const options = "--team-size 1 --wait-for 2 --rules near.toml --json --out served.lockball";
  const server = new Running(t, `serve --listen 127.0.0.1:0 ${options}`);
  const link = await server.firstLine;
  const { page, errors } = await play(t, browser, link, { script: GAMEPADS });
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
  await page.keyboard.press("h");
  await page.fill("#added-latency", "180");
  await page.keyboard.press("ArrowRight");
  await tapPad(page, PAD.right, PAD.down, PAD.right);
  const sliders = await Promise.all(["latency", "loss"].map((name) => page.textContent(`#added-${name}-text`)));
  assert.deepEqual(sliders, ["200 ms", "1%"]);
  await page.fill("#added-loss", "10");
  await page.keyboard.press("Escape");
  await untilAbove(page, "round-trip", 190);
  await driveUntil((await figure(page, "agreed-tick")) + 2 * TICK_RATE);
  await screenshot(page, "game-online");

  // A tab in the background may be frozen, for a moment or for longer than the server waits for it.
  for (const seconds of [1, 7]) {
    const before = await figure(page, "agreed-tick");
    assert.equal(await figure(page, "desyncs"), 0);
    await freeze(page, seconds);
    await untilAbove(page, "agreed-tick", before + (seconds + 2) * TICK_RATE);
    assert.equal((await look(page)).slot, slot);
  }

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

test("a refusal and a lost connection say why, and lead on to the bots", async (t) => {
  const server = new Running(t, "serve --listen 127.0.0.1:0 --team-size 1 --wait-for 2 --json");
  const link = await server.firstLine;
  const blind = await play(t, browser, link, { script: WITHOUT_WEBGL });
  await message(blind.page, /needs WebGL 2/);
  assert.deepEqual(blind.page.workers(), []);

  const { page } = await play(t, browser, `${link.slice(0, -32)}${"0".repeat(32)}`);
  await message(page, /key is wrong/);
  const address = page.url().split("#")[0];
  for (const [hash, words] of [
    [link.slice(0, -1), /not a whole join link/],
    [link.replace(/:\d+/, ":99999"), /127.0.0.1:99999 is not a host and a port/],
    ["%E0%A4%A", /not a whole join link/],
    [link.replace(/\w{64}/, "0".repeat(64)), /is from an earlier run of it, or UDP is blocked.$/],
    [link.replace("lockball", "lockball+https"), /through a relay/],
  ] as const) {
    await page.goto(`${address}#${hash}`);
    await message(page, words);
  }

  await page.fill("#link", `${address}#${link}`);
  await page.keyboard.press("Enter");
  await message(page, /Waiting for the other players/);
  server.process.kill("SIGSTOP");
  await message(page, /Out of touch/);
  await message(page, /Joining again/);
  server.process.kill("SIGCONT");
  await message(page, /Waiting for the other players/);
  server.process.kill("SIGKILL");
  await message(page, /connection was lost/);
  for (const screen of SCREENS.slice(0, 3).reverse()) {
    await page.setViewportSize(screen);
    await assertApart(page, ".player, .scoreboard, .gauge, .panel, #menu-switch");
    await page.screenshot({ path: inPort(`screenshots/game-lost-${screen.width}.png`) });
  }
  await page.click("#bots");
  assert.deepEqual([(await look(page)).frame.cars.length, page.url()], [6, address]);
});

test("a ticket gets its car, in an arena that only the server's rules fit", async (t) => {
  lockball("arena export --rule mode=hoops --out hall.obj");
  const ticket = "ab".repeat(16);
  const options = `--arena hall.obj --rule mode=hoops --team-size 1 --wait-for 2 --reserve 1=${ticket} --json`;
  const link = await new Running(t, `serve ${options}`).firstLine;
  const { page, errors } = await play(t, browser, `${link} --ticket ${ticket} --arena hall.obj`);
  const { slot, field } = await look(page);
  assert.deepEqual([slot, field.mode, errors], [1, "hoops", []]);
  await page.click("#menu-switch");
  await page.click("#bots");
  await page.click("#bots");
  await message(page, /bots cannot play here/, "join-status");
});

test("the page stays for the rematch in the server's mode, and shows names as text", {
  timeout: 180_000,
}, async (t) => {
  const brisk = "--seconds 3 --rule countdown-seconds=0 --rule overtime-seconds=0 --rule mode=hoops";
  const server = new Running(
    t,
    `serve --listen 127.0.0.1:0 --team-size 1 --wait-for 2 --matches 2 --interval 5 ${brisk} --json`,
  );
  const link = await server.firstLine;
  const { page, errors, requests } = await play(t, browser, "--team-size 2");
  await look(page);
  await page.click("#menu-switch");
  await page.fill("#name", `<i>${"Я".repeat(20)}`);
  await page.fill("#link", link);
  await page.keyboard.press("Enter");
  await message(page, /Waiting for the other players/);
  new Running(t, `join ${link} --name <b>Grace --json`);
  await message(page, /Waiting for the next/);
  assert.deepEqual((await page.locator(".player").allTextContents()).sort(), ["<b>Grace", `<i>${"Я".repeat(14)}`]);
  assert.ok(requests.some((request) => request.endsWith("/scenery/hoops")));
  await page.waitForSelector("#message", { state: "hidden" });
  await message(page, /^The match is over.$/);
  await page.click("#again");
  assert.equal((await look(page)).field.mode, "soccar");
  assert.deepEqual(errors, []);
});

test("under rollback each sound plays once", { timeout: 180_000 }, async (t) => {
  const brisk = "--seconds 12 --rule countdown-seconds=1 --rule overtime-seconds=0 --rules near.toml";
  const server = new Running(
    t,
    `serve --listen 127.0.0.1:0 --team-size 2 --wait-for 2 ${brisk} --json --out sounds.lockball`,
  );
  const link = await server.firstLine;
  // Each sound's volume is set as it starts, and so are its pitches, which are above 1.
  const script = `const set = AudioParam.prototype.setValueAtTime;
    globalThis.volumes = [];
    AudioParam.prototype.setValueAtTime = function (value, time) {
      if (value <= 1) volumes.push(value);
      return set.call(this, value, time);
    };`;
  const { page, errors } = await play(t, browser, link, { script });
  await message(page, /Waiting for the other players/);
  await page.keyboard.press("h");
  await page.fill("#added-latency", "150");
  new Running(t, `join ${link} --json`);
  await message(page, /^The match is over.$/);
  await server.summary();

  const heard = ["ball-hit", "ball-bounce", "bump", "demolition", "goal"];
  const events = jsonLines<{ event: string }>(lockball("replay export sounds.lockball --table events"));
  const [played, withdrawn, rollbacks] = await Promise.all(
    ["sounds-played", "sounds-withdrawn", "rollbacks"].map((id) => figure(page, id)),
  );
  t.diagnostic(`${played} sounds played and ${withdrawn} withdrawn, in ${rollbacks} rollbacks`);
  const volumes = await page.evaluate<number[]>("volumes");
  assert.ok(volumes.length === played && new Set(volumes).size > heard.length && rollbacks > played, String(volumes));
  assert.equal(played - withdrawn, events.filter(({ event }) => heard.includes(event)).length);
  assert.deepEqual(errors, []);
});
