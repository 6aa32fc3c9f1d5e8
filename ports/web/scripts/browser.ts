// What the tests and the README's picture share: the native command, and the browsers.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";
import { inPort } from "./page.ts";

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

export function launch(...args: string[]): Promise<Browser> {
  const executablePath = find("chromium", "CHROMIUM");
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", ...args] });
}

/** It has WebGL only on a display, which `xvfb-run` can lend it. */
export function launchFirefox(): Promise<Browser> {
  const [executablePath, firefoxUserPrefs] = [find("firefox-esr", "FIREFOX"), { "webgl.force-enabled": true }];
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs, headless: false });
}
