import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { COMMAND, lockball, scratch } from "../scripts/browser.ts";
import { inPort } from "../scripts/page.ts";
import type { Triple } from "../src/render/model.ts";

/** A `lockball` that keeps running, and is stopped when its test ends. */
export class Running {
  readonly process: ChildProcess;
  readonly firstLine: Promise<string>;
  private readonly lines: string[] = [];
  private readonly closed: Promise<unknown[]>;

  constructor(test: TestContext, line: string) {
    const child = spawn(COMMAND, line.split(" "), { cwd: scratch, stdio: ["ignore", "pipe", "inherit"] });
    const output = createInterface(child.stdout).on("line", (text) => this.lines.push(text));
    this.process = child;
    this.closed = once(child, "close");
    this.firstLine = Promise.race([once(output, "line"), this.closed]).then(([first]) => String(first));
    test.after(() => child.kill("SIGKILL"));
  }

  /** The JSON of its last line, once it has ended with status 0. */
  async summary(): Promise<{ desyncs: number; agreed_ticks: number | null }> {
    assert.equal((await this.closed)[0], 0);
    return JSON.parse(this.lines.at(-1) ?? "");
  }
}

interface Options {
  width?: number;
  height?: number;
  hasTouch?: boolean;
  /** It runs before the page's own. */
  script?: string;
}

export const SCREENS = [
  { width: 320, height: 568 },
  { width: 390, height: 844 },
  { width: 640, height: 360 },
  { width: 1280, height: 720 },
];

export const MODES = {
  soccar: "Soccer",
  heatseeker: "Heatseeker",
  hoops: "Hoops",
  snowday: "Snow Day",
  dropshot: "Dropshot",
};

/** A page, with every error that it logs and every address that it asks for. */
export async function open(test: TestContext, browser: Browser, url: string, options: Options = {}) {
  const { width = 640, height = (width * 9) / 16, hasTouch, script } = options;
  const page = await browser.newPage({ viewport: { width, height }, hasTouch });
  if (script) await page.addInitScript(script);
  // Without a graphics card, compiling the shaders alone can take many seconds.
  page.setDefaultTimeout(90_000);
  test.after(() => page.close());
  const [errors, requests]: string[][] = [[], []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  return { page, errors, requests };
}

export const urlOf = (name: string) => pathToFileURL(join(scratch, name)).href;
export const tickBecomes = (page: Page, tick: number) => page.waitForSelector(`#tick:text-is("${tick}")`);

/** The page that `lockball sim --view` writes for a scenario, paused on its first tick. */
export async function view(
  test: TestContext,
  browser: Browser,
  scenario: { name: string; [field: string]: unknown },
  options = "",
) {
  writeFileSync(join(scratch, `${scenario.name}.jsonl`), JSON.stringify(scenario));
  lockball(`sim ${scenario.name}.jsonl --view${options}`);
  const opened = await open(test, browser, `${urlOf(`${scenario.name}.html`)}#tick=0`);
  await tickBecomes(opened.page, 0);
  return opened;
}

export async function figure(page: Page, id: string): Promise<number> {
  return Number.parseFloat((await page.textContent(`#${id}`)) ?? "");
}

export async function untilAbove(page: Page, id: string, least: number): Promise<void> {
  const isAbove = ([id, least]: [string, number]) =>
    Number.parseFloat(document.getElementById(id)?.textContent ?? "") > least;
  await page.waitForFunction(isAbove, [id, least] as [string, number], { polling: 100 });
}

/** Saves a screenshot to look at, and checks that there is a scene in it: a blank page compresses to almost nothing. */
export async function screenshot(page: Page, name: string): Promise<Buffer> {
  const png = await page.screenshot({ path: inPort(`screenshots/${name}.png`) });
  const { width, height } = page.viewportSize() ?? { width: 0, height: 0 };
  assert.ok(png.length > (width * height) / 5, `${name}.png is nearly blank`);
  return png;
}

/** Waits until the page has drawn what it was just asked to. */
export async function drawn(page: Page): Promise<void> {
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
}

/** Goes to what follows the `#` of a viewer's address. */
export async function follow(page: Page, hash: string): Promise<void> {
  await page.goto(`${page.url().split("#")[0]}#${hash}`);
  await drawn(page);
}

/** The red, green and blue of a pixel, by default the middle one. */
export async function colourAt(page: Page, x = 320, y = 180): Promise<Triple> {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(`(async () => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(await createImageBitmap(new Blob([new Uint8Array([${[...png]}])])), 0, 0);
    return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  })()`);
}

/** Checks that all that the selector finds is on the screen, and that none of it covers any other. */
export async function assertApart(page: Page, selector: string): Promise<void> {
  const boxes = await page.$$eval(selector, (all) =>
    all.map((one) => ({ name: one.id || one.className, ...one.getBoundingClientRect().toJSON() })),
  );
  const { width, height } = page.viewportSize() ?? { width: 0, height: 0 };
  const shown = boxes.filter((box) => box.width > 0);
  for (const [index, a] of shown.entries()) {
    assert.ok(a.left >= 0 && a.top >= 0 && a.right <= width && a.bottom <= height, `${a.name} is cut off at ${width}`);
    for (const b of shown.slice(0, index)) {
      const overlaps = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.ok(!overlaps, `${a.name} covers ${b.name} at ${width}×${height}`);
    }
  }
}

/** Takes the page's WebGL context away, and gives it back. */
export async function loseContext(page: Page): Promise<void> {
  await page.evaluate(`new Promise((done) => {
    const canvas = document.querySelector("canvas");
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => control.restoreContext(), 200));
    canvas.addEventListener("webglcontextrestored", () => done());
    control.loseContext();
  })`);
  await drawn(page);
}

export const WITHOUT_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null";
