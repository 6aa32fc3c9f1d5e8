// What the tests and the README's picture share: the native command, and headless Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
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

export function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install `chromium`, or set CHROMIUM to the path of a Chromium or Chrome.");
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
}
