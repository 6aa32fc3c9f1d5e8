import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { jsonLines, launch, lockball, scratch } from "../scripts/browser.ts";
import { inPort } from "../scripts/page.ts";
import { figure, open, screenshot, untilAbove } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const urlOf = (name: string) => pathToFileURL(join(scratch, name)).href;

test("a match plays, pauses, steps and seeks, with no error and no request", async (t) => {
  lockball("match --seconds 120 --seed 1 --json --out match.lockball");
  lockball("replay view match.lockball --force");
  const { goals, score, last_tick } = JSON.parse(lockball("replay info match.lockball --json"));
  const { page, errors, requests } = await open(t, browser, urlOf("match.html"));
  const tickBecomes = (tick: number) => page.waitForSelector(`#tick:text-is("${tick}")`);

  await untilAbove(page, "tick", 30);
  await page.keyboard.press("Space");
  await page.waitForSelector('#play:text-is("Play")');
  const paused = await figure(page, "tick");
  await page.keyboard.press(".");
  await tickBecomes(paused + 1);

  assert.ok(goals.length > 0);
  assert.equal(await page.locator("#marks .goal").count(), goals.length);
  assert.ok((await page.locator("#marks .hit").count()) > goals.length);
  await page.fill("#seek", String(goals[0].tick - 60));
  await tickBecomes(goals[0].tick - 60);
  const broadcast = await screenshot(page, "viewer-broadcast");
  await page.keyboard.press("1");
  await page.keyboard.press("h");
  assert.equal(await page.inputValue("#camera"), "ball");
  assert.notDeepEqual(await screenshot(page, "viewer-hitboxes"), broadcast);

  await page.fill("#seek", String(last_tick));
  await tickBecomes(last_tick);
  assert.deepEqual((await page.locator(".score").allTextContents()).map(Number), score);
  assert.deepEqual(errors, []);
  assert.deepEqual(requests, [urlOf("match.html")]);
});

test("each mode's page is drawn", async (t) => {
  for (const mode of ["heatseeker", "hoops"]) {
    lockball(
      `match --rule mode=${mode} --team-size 1 --seconds 10 --rule overtime-seconds=0 --json --out ${mode}.lockball`,
    );
    lockball(`replay view ${mode}.lockball`);
    const { page, errors } = await open(t, browser, urlOf(`${mode}.html`));
    await untilAbove(page, "tick", 1);
    await page.keyboard.press("Space");
    await page.fill("#seek", "400");
    await page.keyboard.press("1");
    await screenshot(page, `viewer-${mode}`);
    assert.deepEqual(errors, []);
    await page.close();
  }
});

test("names stay text, and a file that is cut short says so", async (t) => {
  const sample = readFileSync(inPort("../../std-shim/tests/samples/release-1/labelled.lockball"));
  writeFileSync(join(scratch, "cut.lockball"), sample.subarray(0, -1));
  lockball("replay view cut.lockball");
  const { page, errors } = await open(t, browser, `${urlOf("cut.html")}#tick=240`);
  await page.waitForSelector('#tick:text-is("240")');

  assert.deepEqual(await page.locator(".player").allTextContents(), ["</script><b>", "=1+1"]);
  assert.equal(await page.locator("b").count(), 0);
  assert.match((await page.textContent("#notes")) ?? "", /cut short/);
  // The page and the exporter each have their own reader of the track.
  const poses = jsonLines<{ tick: number; car?: number; boost?: number }>(lockball("replay export cut.lockball"));
  const boost = poses.find(({ tick, car }) => tick === 240 && car === 1)?.boost;
  assert.equal(await page.locator(".player").nth(1).getAttribute("style"), `--boost: ${boost}%;`);
  await screenshot(page, "viewer-names");
  assert.deepEqual(errors, []);
});

test("a scenario with no cars is shown the same way", async (t) => {
  const scenario = { name: "<i>drop</i>", ticks: 90, ball: { pos: [0, 0, 500], vel: [0, 0, -1] } };
  writeFileSync(join(scratch, "drop.jsonl"), JSON.stringify(scenario));
  lockball("sim drop.jsonl --view");
  const { page, errors } = await open(t, browser, urlOf("drop.html"));
  await page.waitForSelector('#tick:text-is("90")');
  assert.equal(await page.textContent("#title"), scenario.name);
  await screenshot(page, "viewer-scenario");
  assert.deepEqual(errors, []);
});
