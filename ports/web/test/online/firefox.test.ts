import assert from "node:assert/strict";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchFirefox, lockball, scratch } from "../../scripts/browser.ts";
import { inPort } from "../../scripts/page.ts";
import { TICK_RATE } from "../../src/render/model.ts";
import { Running } from "../support.ts";

const browser = await launchFirefox();
after(() => browser.close());

async function open(t: TestContext, url: string) {
  const [page, errors] = [await browser.newPage(), [] as string[]];
  t.after(() => page.close());
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => void (message.type() === "error" && errors.push(message.text())));
  page.on("pageerror", (error) => void errors.push(String(error)));
  await page.goto(url);
  const text = (id: string) => `document.getElementById("${id}").textContent`;
  return {
    page,
    until: (id: string, holds: string) => page.waitForFunction(`${text(id)} ${holds}`, { polling: 100 }),
    figure: async (id: string) => Number(await page.evaluate(text(id))),
    /** A blank page compresses to almost nothing. */
    assertDrawn: async (name: string) => {
      assert.ok((await page.screenshot({ path: `${inPort("screenshots")}/${name}.png` })).length > 50_000);
      assert.deepEqual(errors, []);
    },
  };
}

test("Firefox plays a replay", async (t) => {
  lockball("match --seconds 5 --rule overtime-seconds=0 --json --out match.lockball");
  lockball("replay view match.lockball");
  const { until, assertDrawn } = await open(t, pathToFileURL(join(scratch, "match.html")).href);
  await until("tick", "> 60");
  await assertDrawn("firefox-viewer");
});

test("Firefox plays a match beside a native client, and agrees on every hash", { timeout: 180_000 }, async (t) => {
  const brisk = "--seconds 10 --rule countdown-seconds=1 --rule overtime-seconds=0";
  const server = new Running(t, `serve --listen 127.0.0.1:0 --team-size 1 --wait-for 2 ${brisk} --json`);
  const link = await server.firstLine;
  const { page, until, figure, assertDrawn } = await open(t, await new Running(t, `play ${link}`).firstLine);
  await until("message-text", "=== 'Waiting for the other players…'");
  await page.keyboard.down("w");
  const native = new Running(t, `join ${link} --json`);
  await until("message-text", "=== 'The match is over.'");
  await assertDrawn("firefox-game");

  const agreed = await figure("agreed-tick");
  t.diagnostic(`agreed to tick ${agreed}`);
  const desyncs = [await figure("desyncs"), (await server.summary()).desyncs, (await native.summary()).desyncs];
  assert.deepEqual(desyncs, [0, 0, 0]);
  assert.ok(agreed >= 11 * TICK_RATE);
});
