import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { jsonLines, launch, lockball, scratch } from "../scripts/browser.ts";
import { inPort } from "../scripts/page.ts";
import {
  assertApart,
  colourAt,
  drawn,
  figure,
  follow,
  loseContext,
  open,
  SCREENS,
  screenshot,
  untilAbove,
  WITHOUT_WEBGL,
} from "./support.ts";

const browser = await launch();
after(() => browser.close());

const urlOf = (name: string) => pathToFileURL(join(scratch, name)).href;
const tickBecomes = (page: Page, tick: number) => page.waitForSelector(`#tick:text-is("${tick}")`);

/** The sum of red, green and blue in the middle of the picture. */
const brightness = async (page: Page) => (await colourAt(page)).reduce((sum, part) => sum + part);

lockball("match --seconds 120 --seed 1 --json --out match.lockball");
lockball("replay view match.lockball --force");
const { goals, score, last_tick } = JSON.parse(lockball("replay info match.lockball --json"));

test("a match plays, pauses, steps and seeks, with no error and no request", async (t) => {
  const { page, errors, requests } = await open(t, browser, urlOf("match.html"));

  await untilAbove(page, "tick", 30);
  await page.keyboard.press("Space");
  await page.waitForSelector('#play:text-is("Play")');
  const paused = await figure(page, "tick");
  await page.keyboard.press(".");
  await tickBecomes(page, paused + 1);

  assert.ok(goals.length > 0);
  assert.equal(await page.locator("#marks .goal").count(), goals.length);
  assert.ok((await page.locator("#marks .hit").count()) > goals.length);
  await page.fill("#seek", String(goals[0].tick - 60));
  await tickBecomes(page, goals[0].tick - 60);
  const broadcast = await screenshot(page, "viewer-broadcast");
  await page.keyboard.press("1");
  await page.keyboard.press("h");
  assert.equal(await page.inputValue("#camera"), "ball");
  assert.notDeepEqual(await screenshot(page, "viewer-hitboxes"), broadcast);

  await page.fill("#seek", String(last_tick));
  await tickBecomes(page, last_tick);
  assert.deepEqual((await page.locator(".score").allTextContents()).map(Number), score);
  assert.deepEqual(errors, []);
  assert.deepEqual(requests, [urlOf("match.html")]);
});

test("a link holds the whole moment, and says what is wrong with it", async (t) => {
  const { page, errors } = await open(t, browser, `${urlOf("match.html")}#tick=900&camera=chase&car=2`);
  await tickBecomes(page, 900);
  assert.equal(await page.getAttribute(".player.followed", "data-number"), "3");
  await page.waitForURL(/#tick=900&camera=chase&player=3$/);

  await page.keyboard.press("h");
  await page.mouse.move(300, 150);
  await page.mouse.down();
  await page.mouse.move(360, 170, { steps: 2 });
  await page.mouse.up();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click("#copy");
  await page.waitForSelector('#caption:text-is("Link copied")');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /#tick=900&camera=free&view=(-?\d+,){6}\d+&hitboxes=1$/);

  await follow(page, "tick=abc&player=9&camera=drone");
  assert.deepEqual(await page.locator("#notes p").allTextContents(), [
    `The link's player is "9", but must be from 1 to 6.`,
    `The link's camera is "drone", but must be one of broadcast, ball, chase, free.`,
    `The link's tick is "abc", but must be from 0 to ${last_tick}.`,
  ]);
  await follow(page, link.split("#")[1]);
  await page.click("#copy");
  assert.deepEqual([page.url(), await page.isChecked("#hitboxes"), await page.textContent("#notes")], [link, true, ""]);
  assert.deepEqual(errors, []);
});

test("keys leave a focused control alone, and marks tell and find their moments", async (t) => {
  const { page, errors } = await open(t, browser, `${urlOf("match.html")}#tick=600`);
  await tickBecomes(page, 600);
  await page.press("#hitboxes", "Space");
  await page.press("#camera", "ArrowDown");
  await page.press("#forward", "Space");
  await tickBecomes(page, 601);
  const controls = [page.isChecked("#hitboxes"), page.inputValue("#camera"), page.inputValue("#speed")];
  assert.deepEqual(await Promise.all([...controls, page.textContent("#play")]), [true, "ball", "1", "Play"]);
  await page.keyboard.press("?");
  assert.match(await page.innerText("#keys"), /Follow that player/);
  await page.keyboard.press("Escape");

  for (const [mark, words, buildUp] of [
    [".hit", /^Hit by \S.* at \d:\d\d, tick (\d+)$/, 120],
    [".goal", /^Goal for \w+ by .* at \d:\d\d, tick (\d+)$/, 480],
  ] as const) {
    const box = await page.locator(mark).first().boundingBox();
    await page.mouse.click((box?.x ?? 0) + (box?.width ?? 0) / 2, box?.y ?? 0);
    await tickBecomes(page, Number(words.exec(await page.innerText("#caption"))?.[1]) - buildUp);
  }
  const between = goals.findIndex(({ tick }: { tick: number }) => tick % 4 > 0);
  for (const late of [0, 1]) {
    await page.fill("#seek", String(goals[between].tick - 1 + late));
    await drawn(page);
    const [blue, orange] = (await page.locator(".score").allTextContents()).map(Number);
    assert.equal(blue + orange, between + late);
  }
  assert.deepEqual(errors, []);
});

test("a paused picture is sharp after slow play, and comes back after a lost context", async (t) => {
  const slowFrames = "requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 50)";
  const { page, errors } = await open(t, browser, `${urlOf("match.html")}#player=1`, { script: slowFrames });
  await page.waitForSelector("canvas[width='480']");
  await page.keyboard.press("Space");
  await page.waitForSelector("canvas[width='640']");
  await drawn(page);
  const before = await screenshot(page, "viewer-paused");
  await loseContext(page);
  assert.ok(before.equals(await screenshot(page, "viewer-restored")));
  assert.deepEqual(errors, []);
});

test("without WebGL it says so", async (t) => {
  const { page } = await open(t, browser, urlOf("match.html"), { script: WITHOUT_WEBGL });
  await page.waitForSelector("#notes p:has-text('needs WebGL 2')");
});

test("each mode fits each screen, and a finger can work it", async (t) => {
  const short = "--team-size 4 --seconds 5 --rule overtime-seconds=0 --json";
  for (const mode of ["soccar", "heatseeker", "hoops", "snowday", "dropshot"]) {
    lockball(`match --rule mode=${mode} ${short} --out ${mode}.lockball`);
    lockball(`replay view ${mode}.lockball`);
    const { page, errors } = await open(t, browser, `${urlOf(`${mode}.html`)}#tick=560&player=1`, { hasTouch: true });
    await tickBecomes(page, 560);
    for (const screen of SCREENS) {
      await page.setViewportSize(screen);
      await drawn(page);
      await screenshot(page, `viewer-${mode}-${screen.width}`);
      await assertApart(page, ".player, .scoreboard, .gauge, #marks, #seek, nav > *");
      assert.ok(await page.$$eval(".player", (rows) => rows.every((row) => row.scrollWidth <= row.clientWidth)));
      assert.ok(((await page.locator("#marks").boundingBox())?.height ?? 0) >= 36);
    }
    await page.touchscreen.tap(640, 300);
    assert.equal(await page.inputValue("#camera"), "ball");
    assert.deepEqual(errors, []);
    await page.close();
  }
});

test("the goal line follows its rule, and the posts the arena", async (t) => {
  const standard = lockball("arena export");
  const spots =
    "kickoff-spots = [{ x = 0, y = -900, heading = 0 }]\nrespawn-spots = [{ x = 0, y = -900, heading = 0 }]";
  writeFileSync(join(scratch, "near.toml"), spots);
  for (const [scale, line] of [
    [1, 3000],
    [0.7, 3587],
    [1.3, 5124],
  ]) {
    const scaled = (row: string) => row.replace(/-?[\d.]+/g, (uu) => (Number(uu) * scale).toFixed(2));
    writeFileSync(join(scratch, "scaled.obj"), standard.replace(/^v .*/gm, scaled));
    writeFileSync(
      join(scratch, `goal-${line}.jsonl`),
      JSON.stringify({ name: `goal-${line}`, ticks: 1, ball: { pos: [0, 0, 500] } }),
    );
    const arena = scale === 1 ? "" : " --arena scaled.obj";
    lockball(`sim goal-${line}.jsonl --view --rules near.toml --rule goal-line=${line}${arena}`);
    const { page, errors } = await open(t, browser, `${urlOf(`goal-${line}.html`)}#tick=0`);
    await tickBecomes(page, 0);
    const lookAt = async (x: number, y: number, z: number) => {
      await follow(page, `tick=0&camera=free&view=${[x - 200, y - 400, z + 300, x, y, z, 30]}`);
      return brightness(page);
    };
    const [post, wall] = [896 * scale + 6, 5120 * scale];
    const lit = [await lookAt(300, line, 0), await lookAt(post, wall, 400 * scale)];
    const dark = [await lookAt(300, line - 150, 0), await lookAt(post + 500, wall, 120)];
    assert.ok(Math.min(...lit) > Math.max(...dark) + 100, `${lit} and ${dark} at a scale of ${scale}`);
    await follow(page, `tick=0&camera=free&view=${[2000, Math.min(line, wall) - 2800, 900, 0, wall, 0, 60]}`);
    await screenshot(page, `viewer-goal-${line}`);
    assert.deepEqual(errors, []);
    await page.close();
  }
});

test("the broadcast camera keeps a car in sight under a high ball", async (t) => {
  const cars = [{ pos: [900, 600, 17] }];
  writeFileSync(
    join(scratch, "high.jsonl"),
    JSON.stringify({ name: "high", ticks: 1, ball: { pos: [0, 0, 1900] }, cars }),
  );
  lockball("sim high.jsonl --view");
  const { page } = await open(t, browser, urlOf("high.html"));
  await tickBecomes(page, 1);
  await screenshot(page, "viewer-high-ball");
  assert.ok(await page.isVisible(".tag"));
});

test("a damaged replay marks and skips its gap, says whose it is, and pauses on its desync", async (t) => {
  const sample = readFileSync(inPort("../../std-shim/tests/samples/release-1/faulty.lockball"));
  writeFileSync(join(scratch, "faulty.lockball"), sample);
  lockball("replay view faulty.lockball");
  const { machine, desyncs } = JSON.parse(lockball("replay info faulty.lockball --json"));
  const { page, errors } = await open(t, browser, urlOf("faulty.html"));
  await page.press(".desync", "Enter");
  await tickBecomes(page, desyncs[0]);
  assert.equal(await page.textContent("#play"), "Play");
  assert.ok(machine && (await page.title()).includes(machine) && (await page.innerText("#title")).includes(machine));

  const damaged = readFileSync(join(scratch, "match.lockball"));
  damaged[damaged.length >> 1] ^= 1;
  writeFileSync(join(scratch, "damaged.lockball"), damaged);
  lockball("replay view damaged.lockball");
  const ticks = jsonLines<{ tick: number }>(lockball("replay export damaged.lockball --table hashes"));
  const before = ticks.findIndex(({ tick }, index) => ticks[index + 1].tick > tick + 1);
  await page.goto(`${urlOf("damaged.html")}#tick=${before}`);
  await tickBecomes(page, before);
  assert.equal(await page.locator(".gap").count(), 1);
  await page.keyboard.press(".");
  await tickBecomes(page, ticks[before + 1].tick);
  await page.keyboard.press(",");
  await tickBecomes(page, before);
  await screenshot(page, "viewer-damaged");
  assert.deepEqual(errors, []);
});

test("names stay text, and a file that is cut short says so", async (t) => {
  const sample = readFileSync(inPort("../../std-shim/tests/samples/release-1/labelled.lockball"));
  writeFileSync(join(scratch, "cut.lockball"), sample.subarray(0, -1));
  lockball("replay view cut.lockball");
  const { page, errors } = await open(t, browser, `${urlOf("cut.html")}#tick=240`);
  await tickBecomes(page, 240);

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
  await tickBecomes(page, 90);
  assert.equal(await page.textContent("#title"), scenario.name);
  await screenshot(page, "viewer-scenario");
  assert.deepEqual(errors, []);
});
