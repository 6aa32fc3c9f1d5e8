import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchFirefox, lockball, scratch } from "../scripts/browser.ts";
import { TICK_RATE } from "../src/render/model.ts";
import { message, play } from "./playing.ts";
import { figure, open, Running, screenshot, untilAbove } from "./support.ts";

const browser = await launchFirefox();
after(() => browser.close());

test("Firefox plays a replay", async (t) => {
  lockball("match --seconds 5 --rule overtime-seconds=0 --json --out match.lockball");
  lockball("replay view match.lockball");
  const { page, errors } = await open(t, browser, pathToFileURL(join(scratch, "match.html")).href);
  await untilAbove(page, "tick", 60);
  await screenshot(page, "firefox-viewer");
  assert.deepEqual(errors, []);
});

test("Firefox plays a match beside a native client, and agrees on every hash", { timeout: 180_000 }, async (t) => {
  const brisk = "--seconds 10 --rule countdown-seconds=1 --rule overtime-seconds=0";
  const server = new Running(t, `serve --listen 127.0.0.1:0 --team-size 1 --wait-for 2 ${brisk} --json`);
  const link = await server.firstLine;
  const { page, errors } = await play(t, browser, link);
  await message(page, /Waiting for the other players/);
  await page.keyboard.down("w");
  const native = new Running(t, `join ${link} --json`);
  await message(page, /^The match is over.$/);
  await screenshot(page, "firefox-game");

  const agreed = await figure(page, "agreed-tick");
  t.diagnostic(`agreed to tick ${agreed}`);
  const desyncs = [await figure(page, "desyncs"), (await server.summary()).desyncs, (await native.summary()).desyncs];
  assert.deepEqual(desyncs, [0, 0, 0]);
  assert.ok(agreed >= 11 * TICK_RATE);
  assert.deepEqual(errors, []);
});
