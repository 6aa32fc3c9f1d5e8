// What the modes add to the pictures.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { jsonLines, launch, lockball } from "../scripts/browser.ts";
import type { Triple } from "../src/render/model.ts";
import { look, play } from "./playing.ts";
import { colourAt, drawn, follow, screenshot, view } from "./support.ts";

const browser = await launch();
after(() => browser.close());

/** Cracked, open and whole: three of orange's tiles in a row, and an open one that the strip cuts. */
const ORANGE = [..."0".repeat(70)].with(17, "1").with(18, "2").with(6, "2").join("");
const [CRACKED, OPEN, WHOLE] = [-1150, -383, 383];
const ROW = 791;

const hueOf = ([red, , blue]: Triple) => (red > blue + 30 ? "orange" : blue > red + 30 ? "blue" : "grey");
const isDark = (colour: Triple) => Math.max(...colour) < 45;

async function fromAbove(page: Page, [x, y, z]: Triple, tick = 0): Promise<Triple> {
  await follow(page, `tick=${tick}&camera=free&view=${[x, y - 1, z + 900, x, y, z, 40]}`);
  return colourAt(page);
}

test("a puck is drawn with its size and its orientation", async (t) => {
  const ball = { pos: [2000, 2000, 300], quat: [1, 0, 0, 1] };
  const { page, errors } = await view(
    t,
    browser,
    { name: "puck", mode: "snowday", ticks: 1, ball },
    " --rule ball-radius=200",
  );
  // It stands on its rim, so from above it is 400 uu long and 107 wide.
  const covers = async (x: number, y: number) => (await fromAbove(page, [2000 + x, 2000 + y, 300]))[2] < 70;
  assert.deepEqual([await covers(180, 35), await covers(0, 90), await covers(270, 35)], [true, false, false]);
  await screenshot(page, "viewer-puck");
  assert.deepEqual(errors, []);
});

test("tiles are drawn as they are, over any mesh, and a ball is seen to fall through an open one", async (t) => {
  lockball("arena export --rule mode=dropshot --out hexagon.obj");
  const tiles = { blue: ORANGE, orange: ORANGE };
  const ball = { pos: [OPEN, ROW, 1500], vel: [0, 0, -1000], charge: { team: "orange", amount: 0 } };
  for (const [name, options] of Object.entries({
    tiles: "",
    "mesh-tiles": " --arena hexagon.obj --rule mode=dropshot",
  })) {
    const { page, errors } = await view(t, browser, { name, mode: "dropshot", ticks: 180, tiles, ball }, options);
    // Each place is off its tile's middle, where the cracks meet.
    const floor = (x: number, y: number) => fromAbove(page, [x + Math.sign(y) * 250, y, 0]);
    for (const [team, side] of Object.entries({ orange: 1, blue: -1 })) {
      const [cracked, whole] = [await floor(side * CRACKED, side * ROW), await floor(side * WHOLE, side * ROW)];
      assert.deepEqual([hueOf(cracked), hueOf(whole)], [team, team]);
      assert.ok(Math.max(...cracked) > Math.max(...whole) + 50, `${cracked} is no brighter than ${whole}`);
      assert.ok(isDark(await floor(side * OPEN, side * ROW)));
    }
    assert.deepEqual([isDark(await floor(0, 200)), isDark(await floor(0, 70))], [true, false]);

    // On tick 144 all of the ball is under the floor, and the goal has not yet exploded.
    assert.ok(isDark(await fromAbove(page, [OPEN, ROW, 0])));
    assert.equal(hueOf(await fromAbove(page, [OPEN + 75, ROW, -150], 144)), "orange");
    await screenshot(page, `viewer-${name}`);
    assert.deepEqual(errors, []);
    await page.close();
  }
});

test("the ball shows its charge, and damage shows on the floor, the timeline and in the export", async (t) => {
  const ball = { pos: [OPEN, ROW, 600], vel: [0, 0, -500], charge: { team: "blue", amount: 11_000 } };
  const { page, errors } = await view(t, browser, { name: "charge", mode: "dropshot", ticks: 100, ball });
  // The second level's ring is 1.7 radii from the centre.
  const ring = await fromAbove(page, [OPEN + 170, ROW, 600]);
  await screenshot(page, "viewer-charge");
  assert.deepEqual([hueOf(ring), hueOf(await fromAbove(page, [OPEN + 230, ROW, 600]))], ["blue", "orange"]);
  const twoTilesOn: Triple = [OPEN + 2 * 766 + 250, ROW, 0];
  assert.ok((await fromAbove(page, twoTilesOn, 100))[0] > (await fromAbove(page, twoTilesOn))[0] + 50);
  assert.match((await page.getAttribute("#marks .damage", "title")) ?? "", /^Damage to orange's tiles/);
  assert.deepEqual(errors, []);

  lockball("match --rule mode=dropshot --seconds 60 --rule overtime-seconds=0 --seed 1 --json --out drop.lockball");
  const events = jsonLines<{ event: string; team: string; tile: number }>(
    lockball("replay export drop.lockball --table events"),
  );
  const damage = events.filter(({ event }) => event === "damage");
  assert.ok(damage.length > 0 && damage.every(({ team, tile }) => /^(blue|orange)$/.test(team) && tile < 70));
});

test("a Heatseeker ball shows the goal that it seeks, from the tick of the touch", async (t) => {
  const [ball, cars] = [{ pos: [0, 0, 300], vel: [0, 0, -300] }, [{ pos: [0, 0, 17], team: "orange" }]];
  const { page, errors } = await view(t, browser, { name: "seek", mode: "heatseeker", ticks: 90, ball, cars });
  assert.equal(await page.innerText(".mode"), "Heatseeker");
  const idle = await fromAbove(page, [0, 0, 300]);
  await page.keyboard.press("n");
  await page.waitForSelector(`.mode:has-text("Heatseeker · seeks blue's goal")`);
  assert.deepEqual([hueOf(idle), hueOf(await colourAt(page))], ["grey", "orange"]);
  await page.keyboard.press(",");
  await drawn(page);
  assert.deepEqual([await page.innerText(".mode"), errors], ["Heatseeker", []]);
});

test("the game draws the tiles as they break", async (t) => {
  const { page, errors } = await play(
    t,
    browser,
    "--team-size 1 --seed 1 --rule mode=dropshot --rule countdown-seconds=60",
  );
  await page.waitForSelector(".player");
  await look(page);
  const besideCar = async (digit: number) => {
    await page.evaluate(
      `match.game.setMatch(match.world, { tiles: { blue: "${digit}".repeat(70), orange: "0".repeat(70) } })`,
    );
    await drawn(page);
    await screenshot(page, `game-tiles-${digit}`);
    return colourAt(page, 200, 300);
  };
  assert.deepEqual([hueOf(await besideCar(1)), isDark(await besideCar(2))], ["blue", true]);
  assert.deepEqual(errors, []);
});
