// Builds the WebAssembly package into pkg/, and the game's page into dist/.

import { execFileSync } from "node:child_process";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buildPage, inPort } from "./page.ts";

const TARGET = "wasm32-unknown-unknown";

function cargo(command: string, ...rest: string[]): string {
  const options = { cwd: inPort(""), encoding: "utf8", maxBuffer: 1 << 26 } as const;
  return execFileSync("cargo", [command, "--locked", ...rest], { ...options, stdio: ["ignore", "pipe", "inherit"] });
}

// A panic's message holds its file's path, which is to say nothing of the machine that built it.
const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", TARGET));
const homes = new Set<string>(packages.map((crate: { manifest_path: string }) => join(crate.manifest_path, "../..")));
homes.add(execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim());
const flags = [...homes].sort().map((home) => `--remap-path-prefix=${home}=`);

const config = `target.${TARGET}.rustflags=${JSON.stringify(flags)}`;
cargo("build", "--target-dir", "target", "--release", "--target", TARGET, "--config", config);
cargo(
  "run",
  "--target-dir",
  "target",
  "--package",
  "lockball-bindgen",
  `target/${TARGET}/release/lockball_wasm.wasm`,
  "pkg",
);

for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) await copyFile(inPort(`../../${name}`), inPort(`pkg/${name}`));

await mkdir(inPort("dist"), { recursive: true });
await writeFile(inPort("dist/index.html"), await buildPage("game"));
