import { execFileSync } from "node:child_process";
import { inPort } from "./page.ts";

export const TARGET = "wasm32-unknown-unknown";

/** Runs cargo in `ports/web`, and gives its standard output. */
export function cargo(command: string, ...rest: string[]): string {
  const options = { cwd: inPort(""), encoding: "utf8", maxBuffer: 1 << 26 } as const;
  return execFileSync("cargo", [command, "--locked", ...rest], { ...options, stdio: ["ignore", "pipe", "inherit"] });
}

export function bindgen(...line: string[]): string {
  return cargo("run", "--quiet", "--target-dir", "target", "--package", "lockball-bindgen", ...line);
}
