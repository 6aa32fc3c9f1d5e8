import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { COMMAND, launch, scratch } from "../scripts/browser.ts";
import { assertApart, drawn, open, SCREENS, screenshot } from "./support.ts";

const browser = await launch();
after(() => browser.close());

// `cargo test` builds the example beside the command.
execFileSync(join(dirname(COMMAND), "examples", "films"), [scratch]);

async function watch(t: TestContext, name: string, tick: number) {
  const opened = await open(t, browser, `${pathToFileURL(join(scratch, name))}.html#tick=${tick}`);
  await opened.page.waitForSelector(`#tick:text-is("${tick}")`);
  return opened;
}

async function follow(page: Page, hash: string): Promise<void> {
  await page.goto(`${page.url().split("#")[0]}#${hash}`);
  await drawn(page);
}

const HUES = {
  dynamic: "r > 100 && r > 1.15 * b",
  kinematic: "b > 150 && b > 2.2 * r",
  sensor: "g > 80 && g > 1.1 * b && g > 1.3 * r",
};
const [MIDDLE, PICTURE] = [
  { x: 310, y: 170, width: 20, height: 20 },
  { x: 0, y: 80, width: 640, height: 190 },
];

/** The share of a part of the screen that has a hue. */
async function share(page: Page, hue: keyof typeof HUES, clip = MIDDLE): Promise<number> {
  const png = await page.screenshot({ clip });
  return page.evaluate(`(async () => {
    const pen = new OffscreenCanvas(${clip.width}, ${clip.height}).getContext("2d");
    const bytes = Uint8Array.from(atob("${png.toString("base64")}"), (character) => character.charCodeAt(0));
    pen.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
    const { data } = pen.getImageData(0, 0, ${clip.width}, ${clip.height});
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      const [r, g, b] = data.subarray(at, at + 3);
      count += ${HUES[hue]};
    }
    return (4 * count) / data.length;
  })()`);
}

/** Looks at a point from close by. */
function lookAt(page: Page, tick: number, [x, y, z]: number[]): Promise<void> {
  return follow(page, `tick=${tick}&view=${[x + 60, y + 250, z + 300, x, y, z, 40]}`);
}

test("a scene has its own controls, and keeps time at its own tick rate", async (t) => {
  const { page, errors, requests } = await watch(t, "shapes", 720);
  assert.equal(await page.textContent("#time"), "0:03 / 0:04");
  assert.equal(await page.textContent("#title"), "<b>Shapes</b>");
  assert.deepEqual(await page.locator("#camera option").allTextContents(), ["Action", "Free"]);
  assert.equal(await page.locator(".scoreboard, .gauge, #hitboxes:visible, b").count(), 0);
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await drawn(page);
    await screenshot(page, `film-shapes-${screen.width}`);
    await assertApart(page, ".legend, #marks, #seek, nav > *");
  }
  assert.deepEqual([errors, requests.length], [[], 1]);

  // It plays from the start for 11 pictures, each 0.1 s after the last.
  await page.evaluate(`{
    let now = 0;
    requestAnimationFrame = (draw) => now <= 1000 && setTimeout(() => draw((now += 100)));
    location.hash = "camera=broadcast";
  }`);
  await page.waitForSelector('#tick:text-is("240")');
});

test("each kind of body is where it was, for just as long as it was there", async (t) => {
  const { page, errors } = await watch(t, "shapes", 0);
  const seen = async (hue: keyof typeof HUES, tick: number, point: number[]) => {
    await lookAt(page, tick, point);
    return (await share(page, hue)) > 0.5;
  };
  const [sphere, hull, capsule, farWeight] = [
    [-700, 200, 300],
    [-650, 20, 280],
    [-600, -240, 260],
    [160, 0, 300],
  ];
  for (const point of [sphere, hull, capsule, farWeight]) {
    assert.deepEqual([await seen("dynamic", 0, point), await seen("dynamic", 480, point)], [true, false], `${point}`);
  }
  assert.ok(await seen("sensor", 0, [400, 300, 80]));
  const pillar = [];
  for (const tick of [240, 241, 480, 481]) pillar.push(await seen("kinematic", tick, [0, -600, 110]));
  assert.deepEqual(pillar, [false, true, true, false]);
  // The paddle turns from x towards y, by 0.8 rad in these ticks.
  assert.deepEqual(
    [await seen("kinematic", 96, [485, -13, 70]), await seen("kinematic", 96, [485, -187, 70])],
    [true, false],
  );
  assert.deepEqual(errors, []);
});

test("the camera finds 1,000 small bodies far from the origin", async (t) => {
  const { page, errors } = await watch(t, "heap", 30);
  assert.equal(await page.textContent("#time"), "0:01 / 0:02");
  await screenshot(page, "film-heap");
  const filled = await share(page, "dynamic", PICTURE);
  assert.ok(filled > 0.03 && filled < 0.6, `${filled}`);
  assert.deepEqual(errors, []);
});

test("bodies are drawn among cars", async (t) => {
  const { page, errors } = await watch(t, "crates", 600);
  assert.deepEqual(await page.locator(".player").allTextContents(), ["Blue 1", "Orange 1"]);
  await screenshot(page, "film-crates");
  await lookAt(page, 0, [-600, 400, 700]);
  assert.ok((await share(page, "dynamic")) > 0.9);
  await lookAt(page, 600, [-600, 400, 700]);
  assert.ok((await share(page, "dynamic")) < 0.1);
  assert.deepEqual(errors, []);
});

test("with no ball, the cameras follow a car", async (t) => {
  const withoutBall = (_: string, start: string, packed: string) => {
    const data = JSON.parse(inflateSync(Buffer.from(packed, "base64")).toString());
    data.soccer.layout.ballRadius = 0;
    return start + deflateSync(JSON.stringify(data)).toString("base64");
  };
  const html = readFileSync(join(scratch, "crates.html"), "utf8");
  writeFileSync(join(scratch, "no-ball.html"), html.replace(/(<script id="match"[^>]*>)([^<]*)/, withoutBall));
  const { page, errors } = await watch(t, "no-ball", 0);
  await screenshot(page, "film-no-ball");
  const tag = await page.locator(".tag.blue").boundingBox();
  assert.ok(tag && Math.abs(tag.x + tag.width / 2 - 320) < 10 && Math.abs(tag.y - 180) < 40, JSON.stringify(tag));
  await page.keyboard.press("2");
  assert.equal(await page.inputValue("#camera"), "chase");
  assert.deepEqual(await page.locator("#camera option").allTextContents(), ["Broadcast", "Chase", "Free"]);
  assert.deepEqual(errors, []);
});
