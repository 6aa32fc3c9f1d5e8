import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import type { Browser, Page } from "playwright-core";
import { COMMAND, scratch } from "../scripts/browser.ts";
import { inPort } from "../scripts/page.ts";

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

/** A page, with every error that it logs and every address that it asks for. */
export async function open(test: TestContext, browser: Browser, url: string, width = 960) {
  const page = await browser.newPage({ viewport: { width, height: (width * 9) / 16 } });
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
