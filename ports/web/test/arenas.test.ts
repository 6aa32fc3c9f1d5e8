// How the pages draw arenas and goals that are not the standard ones.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { launch, lockball, scratch } from "../scripts/browser.ts";
import type { Triple } from "../src/render/model.ts";
import { colourAt, follow, screenshot, view } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const FIELD = lockball("arena export");
const SPOT = "[{ x = 0, y = -900, heading = 0 }]";
writeFileSync(join(scratch, "near.toml"), `kickoff-spots = ${SPOT}\nrespawn-spots = ${SPOT}`);

const scaled = (obj: string, scale: Triple) =>
  obj.replace(/^v (\S+) (\S+) (\S+)/gm, (_, ...point) => `v ${scale.map((by, axis) => by * point[axis]).join(" ")}`);

/** Its faces look outwards, or in a room inwards. */
function box(least: Triple, most: Triple, isRoom = false): string {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
    least.map((at, axis) => ((bits >> axis) & 1 ? most[axis] : at)),
  );
  const faces = ["0231", "4576", "0154", "2673", "0462", "1375"].map((face) => [...face].map((at) => Number(at) - 8));
  const lines = faces.map((face) => `f ${(isRoom ? face.toReversed() : face).join(" ")}`);
  return ["", ...corners.map((corner) => `v ${corner.join(" ")}`), ...lines, ""].join("\n");
}

async function viewIn(t: TestContext, name: string, obj: string, options = "") {
  writeFileSync(join(scratch, `${name}.obj`), obj);
  const scenario = { name, ticks: 1, ball: { pos: [0, -500, 500] } };
  return view(t, browser, scenario, ` --arena ${name}.obj --rules near.toml${options}`);
}

/** The sum of red, green and blue at a point, as seen from `away` of it. */
async function brightness(page: Page, point: Triple, away: Triple = [-200, -400, 300]): Promise<number> {
  await follow(page, `tick=0&view=${[...point.map((at, axis) => at + away[axis]), ...point, 30]}`);
  return (await colourAt(page)).reduce((sum, part) => sum + part);
}

async function overview(page: Page, name: string, eye: Triple, focus: Triple): Promise<void> {
  await follow(page, `tick=0&view=${[...eye, ...focus, 60]}`);
  await screenshot(page, `viewer-${name}`);
}

test("a goal is drawn where its rule puts it, whatever else is in the arena", async (t) => {
  const hanging = [1, -1].map((side) => box([-400, 1900 * side - 100, 1000], [400, 1900 * side + 100, 1400]));
  const pillar = box([-150, 3500, 0], [150, 3800, 2048]);
  // It runs on through the back wall, as pieces of the game's meshes do.
  const fin = box([2000, 5000, 0], [2010, 5300, 1500]);
  for (const [name, obj, line, post] of [
    ["cluttered", FIELD + hanging.join("") + pillar + fin, 5124, 896],
    ["high", scaled(FIELD, [0.7, 0.7, 3]), 3587, 627],
    ["early", FIELD, 3000, 4096],
  ] as const) {
    const { page, errors } = await viewIn(t, name, obj, ` --rule goal-line=${line}`);
    const lit = [await brightness(page, [300, line, 0]), await brightness(page, [post, line, 400])];
    const dark = [await brightness(page, [300, line - 150, 0]), await brightness(page, [post - 300, line, 400])];
    dark.push(await brightness(page, [1995, line, 1000]));
    dark.push(await brightness(page, [2400, 1800, 0]), await brightness(page, [2400, 2300, 0]));
    assert.ok(Math.min(...lit) > Math.max(...dark) + 100, `${lit} and ${dark} in the ${name} arena`);
    await overview(page, name, [2000, line - 5200, 900], [0, line, 500]);
    assert.deepEqual(errors, []);
    await page.close();
  }
});

test("what stands or hangs in an arena is solid, but does not hide the ball", async (t) => {
  const [hanging, crate] = [box([-400, 1800, 1000], [400, 2000, 1400]), box([1000, 0, 0], [1600, 600, 500])];
  const { page, errors } = await viewIn(t, "solids", FIELD + hanging + crate.replace(/^f .*/m, ""));
  for (const [point, away] of [
    [
      [30, 1800, 1230],
      [0, -500, -300],
    ],
    [
      [1330, 330, 500],
      [-300, 0, 300],
    ],
  ] as Triple[][]) {
    const [on, beside] = [
      await brightness(page, point, away),
      await brightness(page, [point[0] - 700, point[1], point[2]], away),
    ];
    assert.ok(on > beside + 100, `${on} and ${beside} at ${point}`);
  }
  // The crate is between this camera and the ball, whose white is brighter than it.
  await follow(page, "tick=0&view=2600,1100,100,0,-500,500,10");
  const pixels = [];
  for (const corner of [0, 1, 2, 3]) pixels.push(await colourAt(page, 346 + (corner & 1), 164 + (corner >> 1)));
  await screenshot(page, "viewer-window");
  assert.equal(pixels.filter((colour) => Math.min(...colour) > 170).length, 3, String(pixels));
  await overview(page, "solids", [-1200, -1800, 900], [500, 1500, 600]);
  assert.deepEqual(errors, []);
});

test("the rims of a larger hall are seen, and the floor shows where the rule's goal is", async (t) => {
  const hall = scaled(lockball("arena export --rule mode=hoops"), [1.25, 1.25, 1.25]);
  const { page, errors } = await viewIn(t, "hall", hall, " --rule mode=hoops");
  const [rim, beside] = [await brightness(page, [0, 2830, 442]), await brightness(page, [0, 2830, 700])];
  const [line, turf] = [await brightness(page, [0, 2282, 0]), await brightness(page, [0, 2200, 0])];
  assert.ok(rim > beside + 100 && line > turf + 100, String([rim, beside, line, turf]));
  await overview(page, "hall", [1500, 0, 1200], [0, 3500, 300]);
  assert.deepEqual(errors, []);
});

test("the stands keep out of a square room's corners", async (t) => {
  const { page, errors } = await viewIn(
    t,
    "room",
    box([-7000, -7000, 0], [7000, 7000, 2000], true),
    " --rule goal-line=6990",
  );
  for (const side of [1, -1]) {
    await brightness(page, [6900 * side, 6900 * side, 0], [0, -1, 1500]);
    const [red, green, blue] = await colourAt(page);
    assert.ok(green > red + 20 && green > blue + 20, `the turf is ${[red, green, blue]}`);
  }
  await overview(page, "room", [3000, 3000, 1500], [7000, 7000, 300]);
  assert.deepEqual(errors, []);
});
