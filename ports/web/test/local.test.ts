import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { launch } from "../scripts/browser.ts";
import { GAMEPADS, look, message, PAD, play, tapPad } from "./playing.ts";
import { assertApart, drawn, loseContext, MODES, Running, SCREENS, screenshot } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const DUEL = "--team-size 1 --seed 1 --rule countdown-seconds=0";
/** Keeps the page's audio context, and the loudest sample of all that it has played since `peak` was zeroed. */
const MICROPHONE = `
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
      const [meter, samples] = [connect.call(this, new AnalyserNode(to.context)), new Float32Array(2048)];
      Object.assign(globalThis, { audio: to.context, peak: 0 });
      setInterval(() => (meter.getFloatTimeDomainData(samples), (peak = Math.max(peak, ...samples))), 20);
    }
    return connect.call(this, to);
  };`;

async function until(page: Page, holds: (seen: Awaited<ReturnType<typeof look>>) => boolean): Promise<void> {
  for (let seen = await look(page); !holds(seen); seen = await look(page)) {
    assert.ok(seen.frame.tick < 1800, `it never came to ${holds}`);
    await sleep(20);
  }
}

test("a tap within one frame jumps, any gamepad drives, and it is heard", { timeout: 120_000 }, async (t) => {
  const { page, errors } = await play(t, browser, DUEL, { script: GAMEPADS + MICROPHONE });
  await until(page, ({ frame }) => frame.phase === "playing");
  const parked = await look(page);
  const highest = await page.evaluate(`(async () => {
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "Space" }));
    for (const end = performance.now() + 40; performance.now() < end; );
    const heights = [];
    for (const end = performance.now() + 200; performance.now() < end; ) {
      heights.push((await match.advance()).frame.cars[0].pose.position[2]);
    }
    return heights.reduce((most, height) => Math.max(most, height));
  })()`);
  assert.ok(Number(highest) > 30, `the car rose to ${highest}`);

  await page.keyboard.press("c");
  await page.waitForFunction("globalThis.peak > 0.01");
  await page.evaluate(`hold(${PAD.b}, 1), hold(${PAD.rightTrigger}, 1)`);
  await until(page, ({ car }) => car.forwardSpeed > 900 && car.boost < parked.car.boost);
  await page.waitForFunction("peak > 0.06");
  await page.keyboard.press("m");
  await page.waitForFunction("audio.state === 'suspended'");

  await loseContext(page);
  await screenshot(page, "game-restored");
  assert.deepEqual(errors, []);
});

test("a mistyped link keeps the match, and a name and a changed key are remembered", {
  timeout: 120_000,
}, async (t) => {
  const { page, errors, requests } = await play(t, browser, DUEL);
  await until(page, ({ frame }) => frame.tick > 60);
  await page.keyboard.press("h");
  assert.deepEqual(await page.locator("thead th").allTextContents(), ["Keyboard", "Gamepad"]);
  await page.fill("#link", "lockball://oops");
  await page.keyboard.press("Enter");
  await message(page, /not a whole join link/, "join-status");
  assert.ok((await look(page)).frame.tick > 60 && requests.filter((url) => url.endsWith("setup.json")).length === 1);
  await page.keyboard.press("Escape");
  assert.ok(await page.evaluate(() => document.activeElement === document.body));

  await page.click("#key-jump");
  await page.click("#name");
  await page.keyboard.press("a");
  assert.deepEqual([await page.inputValue("#name"), await page.textContent("#key-jump")], ["a", "Space"]);
  await page.click("#key-boost");
  await page.keyboard.press("x");
  await page.goto(await new Running(t, `play ${DUEL}`).firstLine);
  await look(page);
  assert.deepEqual([await page.textContent("#key-boost"), await page.textContent("#key-handbrake")], ["X", "none"]);
  await page.keyboard.down("x");
  await until(page, ({ car }) => car.boosting);
  assert.equal(await page.inputValue("#name"), "a");
  assert.deepEqual(errors, []);
});

test("Tab stops the car only in an open menu, which says so", { timeout: 120_000 }, async (t) => {
  const { page } = await play(t, browser, DUEL);
  await until(page, ({ frame }) => frame.tick > 0);
  await page.keyboard.press("Tab");
  assert.ok(await page.isVisible("#menu-switch:focus"));
  await page.keyboard.down("Shift");
  await until(page, ({ car }) => car.boosting);
  await page.keyboard.up("Shift");
  assert.ok(await page.isHidden("#focus-hint"));
  await page.press("#menu-switch", "Enter");
  assert.ok((await page.isVisible("#menu")) && (await page.isVisible("#focus-hint")));
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("#focus-hint"));
});

test("keys have the names of the player's layout, and a change says what it costs", async (t) => {
  const azerty = `navigator.keyboard.getLayoutMap = async () => new Map([["KeyW", "z"], ["KeyA", "q"]])`;
  const { page, errors } = await play(t, browser, DUEL, { script: azerty });
  await page.click("#menu-switch");
  const keys = (...actions: string[]) => Promise.all(actions.map((action) => page.textContent(`#key-${action}`)));
  const bind = async (action: string, code: string, key: string) => {
    await page.click(`#key-${action}`);
    await page.evaluate((press) => dispatchEvent(new KeyboardEvent("keydown", press)), { code, key });
    return (await page.isVisible("#key-status")) ? page.innerText("#key-status") : "";
  };
  assert.deepEqual(await keys("forward", "left", "boost"), ["Z or ↑", "Q or ←", "Shift"]);
  assert.match(await bind("jump", "ControlLeft", "Control"), /^Left Control cannot be used/);
  assert.match(await bind("mute", "Space", " "), /^Space was the only key for “Jump; dodge”/);
  assert.equal(await bind("jump", "ShiftRight", "Shift"), "");
  // The layout left this one out, as a browser that has none leaves all.
  await bind("camera", "Semicolon", "m");
  await page.reload();
  await look(page);
  assert.deepEqual(await keys("jump", "boost", "camera"), ["Right Shift", "Left Shift", "M"]);
  assert.deepEqual(errors, []);
});

test("on a small screen nothing covers the result, and a new match closes the menu", async (t) => {
  const { page } = await play(t, browser, "--team-size 4 --seconds 1 --rule overtime-seconds=0");
  await page.waitForSelector("#again");
  // As wide as the widest result.
  await page.addStyleTag({ content: `.banner::before { content: "Orange " }` });
  assert.ok(await page.isHidden("#menu"));
  await page.click("#menu-switch");
  for (const screen of SCREENS.toReversed()) {
    await page.setViewportSize(screen);
    await drawn(page);
    assert.equal(await page.textContent(".banner"), "Draw");
    await assertApart(page, ".player, .scoreboard, .banner, .panel");
    await screenshot(page, `game-result-${screen.width}`);
  }
  await page.click("#again");
  assert.ok(await page.isHidden("#menu"));
});

test("the keyboard and a gamepad can each play again", { timeout: 120_000 }, async (t) => {
  const brief = `${DUEL} --seconds 1 --rule overtime-seconds=0`;
  const { page, errors } = await play(t, browser, brief, { script: GAMEPADS });
  for (const press of [() => page.keyboard.press("Space"), () => tapPad(page, PAD.a)]) {
    await page.waitForSelector("#again:focus");
    await page.evaluate("void (globalThis.ended = match)");
    await press();
    await page.waitForFunction("match !== ended");
  }
  await page.waitForSelector("#again:focus");
  await tapPad(page, PAD.b, PAD.start, PAD.down, PAD.down);
  assert.equal(await page.evaluate(() => document.activeElement?.id), "link");
  assert.deepEqual(errors, []);
});

test("each mode fits each screen", async (t) => {
  for (const [mode, name] of Object.entries(MODES)) {
    const { page, errors } = await play(t, browser, `--team-size 4 --seed 1 --rule mode=${mode}`);
    await page.waitForSelector(`.mode:has-text("${name}")`);
    await page.keyboard.press("h");
    for (const screen of SCREENS) {
      await page.setViewportSize(screen);
      await drawn(page);
      await assertApart(page, ".player, .scoreboard, .banner, .gauge, .panel, #menu-switch");
      await screenshot(page, `game-${mode}-${screen.width}`);
    }
    assert.deepEqual(errors, []);
    await page.close();
  }
});
