// What the tests and the README's picture share: the native command, and the browsers.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { inPort } from "./page.ts";

mkdirSync(inPort("screenshots"), { recursive: true });

export const COMMAND = process.env.LOCKBALL ?? inPort("../../target/debug/lockball");

/** The working directory of every command, removed at exit. */
export const scratch = mkdtempSync(join(tmpdir(), "lockball-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Runs `lockball` with these space-separated arguments, and gives its standard output. */
export function lockball(line: string): string {
  return execFileSync(COMMAND, line.split(" "), { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

export function jsonLines<Row>(text: string): Row[] {
  return text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
}

function find(program: string, variable: string): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`Install \`${program}\`, or set ${variable} to its path.`);
  return path;
}

export function launch(args: string[] = []): Promise<Browser> {
  const executablePath = find("chromium", "CHROMIUM");
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", ...args] });
}

/** Playwright drives only its own build of Firefox. There is WebGL only on a display, which `xvfb-run` can lend. */
export function launchFirefox() {
  const [executablePath, extraPrefsFirefox] = [find("firefox-esr", "FIREFOX"), { "webgl.force-enabled": true }];
  const defaultViewport = { width: 640, height: 360 };
  return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, defaultViewport, headless: false });
}
