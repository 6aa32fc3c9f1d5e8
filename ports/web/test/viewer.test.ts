import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { jsonLines, launch, lockball, scratch } from "../scripts/browser.ts";
import { inPort } from "../scripts/page.ts";
import {
  assertApart,
  drawn,
  figure,
  follow,
  loseContext,
  MODES,
  open,
  SCREENS,
  screenshot,
  tickBecomes,
  untilAbove,
  urlOf,
  view,
  WITHOUT_WEBGL,
} from "./support.ts";

const browser = await launch();
after(() => browser.close());

const summary = lockball("match --seconds 120 --seed 1 --out match.lockball");
lockball("replay view match.lockball --force");
const { goals, score, last_tick } = JSON.parse(lockball("replay info match.lockball --json"));
const events = jsonLines<{ tick: number; event: string; name: string }>(
  lockball("replay export match.lockball --table events"),
);
const lastTouch = events.findLast(({ event, tick }) => event === "ball-hit" && tick < goals[0].tick);

const captionBecomes = (page: Page, pattern: RegExp) =>
  page.locator("#caption").filter({ hasText: pattern }).waitFor({ state: "attached" });
const boxesOf = (page: Page, selector: string) =>
  page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON() as DOMRect));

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
  assert.deepEqual(
    [page.url(), await page.isChecked("#hitboxes"), await page.isVisible("#notes")],
    [link, true, false],
  );
  for (const key of [".", "c"]) {
    await page.click("#copy");
    await captionBecomes(page, /Link copied/);
    await page.keyboard.press(key);
    await captionBecomes(page, /^$/);
  }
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
    await page.mouse.click((box?.x ?? 0) + (box?.width ?? 0) / 2, (box?.y ?? 0) + 2);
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

test("the last touch before a goal can be clicked and stepped to, and is named on its tick", async (t) => {
  const { page, errors } = await open(t, browser, `${urlOf("match.html")}#tick=${goals[0].tick}`, { width: 1280 });
  const [goal, touch] = [goals[0].tick, Number(lastTouch?.tick)];
  const [isGoal, isTouch] = [/^Goal for /, new RegExp(`^Hit by ${lastTouch?.name} at .*, tick ${touch}$`)];
  await captionBecomes(page, isGoal);
  for (const [act, tick, words] of [
    [() => page.keyboard.press("p"), touch, isTouch],
    [() => page.keyboard.press("."), touch + 1, /^$/],
    [() => page.keyboard.press(","), touch, isTouch],
    [() => page.keyboard.press("n"), goal, isGoal],
    [() => page.click("#previous"), touch, isTouch],
    [() => page.click("#next"), goal, isGoal],
  ] as const) {
    await act();
    await tickBecomes(page, tick);
    assert.match(await page.innerText("#caption"), words);
  }
  const [mark] = await boxesOf(page, `.hit[title$="tick ${touch}"]`);
  await page.mouse.click(mark.x + mark.width / 2, mark.y + mark.height / 2);
  await tickBecomes(page, touch - 120);
  assert.match(await page.innerText("#caption"), isTouch);
  await page.keyboard.press("ArrowLeft");
  await captionBecomes(page, /^$/);
  assert.deepEqual(errors, []);
});

test("the command and the page call each player the same", async (t) => {
  const { page } = await open(t, browser, `${urlOf("match.html")}#tick=${goals[0].tick}`);
  await captionBecomes(page, new RegExp(` by ${/^goal .*, by (.*)$/m.exec(summary)?.[1]} at `));
  const inTable = [...summary.matchAll(/^(\w+ \d)( +\d+){5}$/gm)].map(([, name]) => name);
  assert.deepEqual(inTable.sort(), await page.locator(".player").allTextContents());
});

test("the keyboard reaches every mark and moves the free camera, and its focus shows", async (t) => {
  const { page, errors } = await open(t, browser, `${urlOf("match.html")}#tick=600&player=1`);
  await tickBecomes(page, 600);
  const outline = () => page.evaluate("getComputedStyle(document.activeElement).outline");
  await page.keyboard.press("Tab");
  assert.ok(await page.isVisible(".player.followed:focus"));
  assert.equal(await outline(), "rgb(255, 181, 46) solid 2px");
  for (let row = 0; row < 6; row++) await page.keyboard.press("Tab");
  const titles = await page.$$eval("#marks button", (all) => all.map(({ title }) => title));
  const reached = [];
  for (const _ of titles) {
    reached.push(await page.innerText("#caption"));
    await page.keyboard.press("ArrowRight");
  }
  assert.deepEqual([reached, await outline()], [titles, "rgb(255, 181, 46) solid 2px"]);
  await page.keyboard.press("Enter");
  await tickBecomes(page, Number(/\d+$/.exec(titles.at(-1) ?? "")) - (/^Goal/.test(titles.at(-1) ?? "") ? 480 : 120));

  // It looks along y from 1,000 uu away, and with the game's axes its right is then -x.
  for (const [key, view] of Object.entries({
    w: "0,-920,500,0,80,500",
    s: "0,-1080,500,0,-80,500",
    a: "80,-1000,500,80,0,500",
    d: "-80,-1000,500,-80,0,500",
    q: "80,-997,500,0,0,500",
    e: "-80,-997,500,0,0,500",
    r: "0,-997,580,0,0,500",
    f: "0,-997,420,0,0,500",
    "+": "0,-923,500,0,0,500",
    "-": "0,-1083,500,0,0,500",
  })) {
    await page.evaluate(`location.hash = "tick=600&view=0,-1000,500,0,0,500,50"`);
    await drawn(page);
    await page.keyboard.press(key);
    await page.waitForURL((url) => !url.hash.includes("view=0,-1000,500,"));
    assert.equal(new URL(page.url()).hash, `#tick=600&camera=free&view=${view},50`, key);
  }
  assert.deepEqual(errors, []);
});

test("after a click on a control, Space and the arrows still work the replay", async (t) => {
  const { page } = await open(t, browser, `${urlOf("match.html")}#tick=600`);
  await tickBecomes(page, 600);
  await page.click("label:has(#hitboxes)");
  await page.keyboard.press("Space");
  await page.waitForSelector('#play:text-is("Pause")');
  await follow(page, "tick=600&hitboxes=1");
  for (const [index, list] of ["#speed", "#camera"].entries()) {
    await page.click(list);
    await page.keyboard.press("Enter");
    await page.keyboard.press("ArrowRight");
    await tickBecomes(page, 1200 + 600 * index);
  }
  const state = [page.isChecked("#hitboxes"), page.inputValue("#speed"), page.inputValue("#camera")];
  assert.deepEqual(await Promise.all(state), [true, "1", "broadcast"]);
});

test("on a phone a caption is whole, the banner covers no player, and the controls keep still", async (t) => {
  const { page } = await open(t, browser, `${urlOf("match.html")}#tick=9`, { hasTouch: true });
  await tickBecomes(page, 9);
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await follow(page, "tick=9");
    const controls = await boxesOf(page, "#seek, nav > *");
    for (const tick of [last_tick, goals[0].tick]) {
      await follow(page, `tick=${tick}&player=1`);
      assert.deepEqual(await boxesOf(page, "#seek, nav > *"), controls);
      await assertApart(page, ".player, .scoreboard, .banner, .gauge, #caption, #footer p > *, #marks");
    }
    assert.match(await page.innerText("#caption"), /^Goal for \w+ by .*, tick \d+$/);
    assert.ok(await page.$eval("#caption", (line) => line.scrollWidth <= line.clientWidth));
    await screenshot(page, `viewer-goal-caption-${screen.width}`);
  }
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
  for (const [mode, name] of Object.entries(MODES)) {
    lockball(`match --rule mode=${mode} ${short} --out ${mode}.lockball`);
    lockball(`replay view ${mode}.lockball`);
    const { page, errors } = await open(t, browser, `${urlOf(`${mode}.html`)}#tick=560&player=1`, { hasTouch: true });
    await tickBecomes(page, 560);
    for (const screen of SCREENS) {
      await page.setViewportSize(screen);
      await drawn(page);
      await screenshot(page, `viewer-${mode}-${screen.width}`);
      await assertApart(page, ".player, .scoreboard, .gauge, #marks, #seek, nav > *");
      assert.match(await page.innerText(".mode"), new RegExp(`^${name}`));
      assert.ok(await page.$$eval(".player", (rows) => rows.every((row) => row.scrollWidth <= row.clientWidth)));
      assert.ok(((await page.locator("#marks").boundingBox())?.height ?? 0) >= 36);
    }
    await page.touchscreen.tap(640, 300);
    assert.equal(await page.inputValue("#camera"), "ball");
    assert.deepEqual(errors, []);
    await page.close();
  }
});

test("the broadcast camera keeps a car in sight under a high ball", async (t) => {
  const cars = [{ pos: [900, 600, 17] }];
  const { page } = await view(t, browser, { name: "high", ticks: 1, ball: { pos: [0, 0, 1900] }, cars });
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
  await page.setViewportSize(SCREENS[0]);
  await drawn(page);
  await screenshot(page, "viewer-damaged");
  for (const close of [() => page.click("#notes summary"), () => page.keyboard.press("Escape")]) {
    assert.ok(await page.isVisible("#notes p"));
    await close();
    assert.ok(await page.isHidden("#notes p"));
    await page.click("#notes summary");
  }
  await page.goto(urlOf("damaged.html"));
  await page.waitForSelector("#notes p");
  await page.waitForSelector("#notes p", { state: "hidden" });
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

test("a scenario with no cars is shown the same way, and follows each link that it makes", async (t) => {
  const scenario = { name: "<i>drop</i>", ticks: 90, ball: { pos: [0, 0, 500], vel: [0, 0, -1] } };
  writeFileSync(join(scratch, "drop.jsonl"), JSON.stringify(scenario));
  lockball("sim drop.jsonl --view");
  const { page, errors } = await open(t, browser, urlOf("drop.html"));
  await tickBecomes(page, 90);
  assert.equal(await page.textContent("#title"), scenario.name);
  await screenshot(page, "viewer-scenario");
  // The last takes the free camera as far away as it can go.
  for (const keys of ["c", "c", "c", "c", "-".repeat(40) + "w".repeat(200)]) {
    await page.evaluate(`for (const key of "${keys}") dispatchEvent(new KeyboardEvent("keydown", { key }))`);
    await page.click("#copy");
    await page.evaluate(`dispatchEvent(new HashChangeEvent("hashchange", { newURL: location.href }))`);
    assert.deepEqual(await page.locator("#notes p").allTextContents(), [], page.url());
  }
  assert.deepEqual(errors, []);
});
